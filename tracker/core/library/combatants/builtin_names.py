"""The names in the built-in bestiary, which are shown in the reader's language and understood in any."""

from functools import cache

from attrs import evolve

from tracker.core.base.language import N_, _, translations
from tracker.core.base.strings import folded
from tracker.core.fight.sheet import Sheet

CREATURES = (
    N_("Bandit"),
    N_("Bear"),
    N_("Boar"),
    N_("Cultist"),
    N_("Dragon"),
    N_("Ghoul"),
    N_("Giant"),
    N_("Giant rat"),
    N_("Giant spider"),
    N_("Goblin"),
    N_("Guard"),
    N_("Hedge wizard"),
    N_("Imp"),
    N_("Knight"),
    N_("Ogre"),
    N_("Orc"),
    N_("Orc archer"),
    N_("Orc chief"),
    N_("Skeleton"),
    N_("Troll"),
    N_("Wolf"),
    N_("Wyvern"),
)

# Any other weapon is called after its table, and has that label.
WEAPONS_AND_SPELLS = (
    N_("boulder"),
    N_("fiery breath"),
    N_("tail"),
    N_("teeth"),
    N_("tusks"),
    N_("web"),
    N_("Drowse"),
    N_("Spark"),
)


def identity(name: str) -> str:
    """Return a key that is equal for names that mean the same combatant, such as `orc`, `Orc` and `Ork`."""
    return _english().get(folded(name), folded(name))


def translated(sheet: Sheet) -> Sheet:
    """Return a built-in creature's sheet with its names in the current language."""
    return evolve(
        sheet,
        name=_(sheet.name),
        side=_(sheet.side),
        weapons=tuple(evolve(weapon, name=_(weapon.name)) for weapon in sheet.weapons),
        spells=tuple(evolve(spell, name=_(spell.name)) for spell in sheet.spells),
        items=tuple(evolve(item, name=_(item.name)) for item in sheet.items),
    )


@cache
def _english() -> dict[str, str]:
    """Map each creature's name, in every language, to its English name."""
    return {folded(translation): folded(name) for name in CREATURES for translation in translations(name)}
