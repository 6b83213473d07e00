"""The example encounters in the reader's language. A fight keeps the names that it began with."""

from tracker.core.base.language import N_, _
from tracker.core.fight.conversion import Raw

# The texts that neither the bestiary nor the attack tables translate. Personal names stay as they are.
WORDS = (
    N_("Ambush at the ford"),
    N_("First blood"),
    N_("The barrow wyrm"),
    N_("orcs"),
    N_("robbers"),
    N_("barrow"),
    N_("Archer"),
    N_("Chief"),
    N_("Dead King"),
    N_("Porter"),
    N_("Rat"),
    N_("Red Wat"),
    N_("Robber"),
    N_("Scorpion"),
    N_("Wyrm"),
    N_("Dawnbrand"),
    N_("Oathkeeper"),
    N_("bronze sword"),
    N_("pincers"),
    N_("tree trunk"),
    N_("Cinder Storm"),
    N_("Clear Head"),
    N_("Ember Lance"),
    N_("Giant's Mantle"),
    N_("Hearth Blessing"),
    N_("Heavy Lids"),
    N_("Mend"),
    N_("Skyfire"),
    N_("Staunch"),
    N_("Word of Thunder"),
    N_("Drank her last draught of haste when the birds went quiet."),
    N_("Gorrash One-Ear. Wants the mule's load, and will bargain for his life with the way to the lair."),
    N_("In the reeds on the far bank, 60 feet away."),
    N_("Sleeps under the old bridge until the noise wakes it."),
    N_("Under the grave goods. Its first attack comes by surprise: surprise=yes."),
)
_TEXT_KEYS = ("title", "name", "side", "notes", "weapon")
_LIST_KEYS = ("combatant", "weapons", "spells")


def translated_example(raw: Raw) -> Raw:
    """Translate the texts of an example encounter, or of one of its combatants, weapons or spells."""
    texts = {key: _(raw[key]) for key in _TEXT_KEYS if key in raw}
    lists = {key: [translated_example(item) for item in raw[key]] for key in _LIST_KEYS if key in raw}
    translated = raw | texts | lists
    if "ob" in raw and translated.get("name") != raw.get("name"):
        translated.setdefault("table", raw["name"])  # a weapon's English name also names its table
    return translated
