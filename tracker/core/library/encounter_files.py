"""Reading an encounter's file. An example is translated, and a fight keeps the names that it began with."""

from pathlib import Path

from tracker.core.base.bundled import is_example
from tracker.core.base.errors import Invalid
from tracker.core.base.files import read_text
from tracker.core.base.language import N_, _
from tracker.core.fight.conversion import Raw, parse_keys
from tracker.core.library.combatants.bestiary import Bestiary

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
    N_("Under the grave goods. Its first attack comes by surprise."),
)
_TEXT_KEYS = ("title", "name", "side", "notes", "weapon")
_LIST_KEYS = ("combatant", "weapons", "spells", "items")


def read_encounter_data(path: Path) -> Raw:
    """Return the unchecked values of an encounter's file. An example is translated."""
    raw = parse_keys(read_text(path), path)
    if "fight" in raw and "format" in raw:
        raise Invalid(
            _("{path} is a save, not an encounter. Continue it with: overroll play {path}", path=path)
        )
    return translated_example(raw) if is_example(path) else raw


def with_the_party(raw: Raw, path: Path, bestiary: Bestiary) -> Raw:
    """Put members of the party in the place of an example's characters of the same names.

    A booking would take those for the members, so they must begin with the members' values and wounds.
    """

    def as_member(combatant: Raw) -> Raw:
        members = bestiary.ever_called(combatant["name"]) if combatant.get("player") else []
        return {"like": members[0].name, "side": combatant["side"]} if members else combatant

    return raw | {"combatant": list(map(as_member, raw["combatant"]))} if is_example(path) else raw


def translated_example(raw: Raw) -> Raw:
    """Translate the texts of an example encounter, or of one of its combatants, weapons, spells or items."""
    texts = {key: _(raw[key]) for key in _TEXT_KEYS if key in raw}
    lists = {key: [translated_example(item) for item in raw[key]] for key in _LIST_KEYS if key in raw}
    translated = raw | texts | lists
    if "ob" in raw and translated.get("name") != raw.get("name"):
        translated.setdefault("table", raw["name"])  # a weapon's English name also names its table
    return translated
