"""Which kind of tactics a combatant has, and what on its sheet they can use."""

from collections.abc import Iterable
from functools import lru_cache

from tracker.core.base.errors import Invalid, excerpt, hint
from tracker.core.base.language import _
from tracker.core.base.limits import MOST_COMBATANTS
from tracker.core.base.strings import folded
from tracker.core.fight import targeting
from tracker.core.fight.places import out_of_range
from tracker.core.fight.sheet import Sheet, Spell, Weapon
from tracker.core.fight.state import Combatant
from tracker.core.rules.ruleset import Ruleset
from tracker.core.rules.tactics import DEFAULT_TACTICS, Tactics


def kind_of(rules: Ruleset, sheet: Sheet) -> str:
    """Return the name of the sheet's own tactics if the ruleset has them, or else of those that fit it."""
    if sheet.tactics and (name := _named(rules, sheet.tactics)):
        return name
    if sheet.spells and any(spell.heal or harms(rules, spell) for spell in sheet.spells):
        return "caster"
    return _fighters_kind(sheet)


@lru_cache(maxsize=MOST_COMBATANTS)
def _fighters_kind(sheet: Sheet) -> str:
    if sheet.weapons and sheet.weapons[0].kind != "melee":
        return "skirmisher"
    if sheet.fearless or sheet.size in ("large", "super-large"):
        return "brute"
    melee = melee_weapons(sheet)
    return "pack" if melee and all(weapon.grip == "natural" for weapon in melee) else "soldier"


def tactics_of(rules: Ruleset, sheet: Sheet) -> Tactics:
    kind = kind_of(rules, sheet)
    return rules.tactics.get(kind) or DEFAULT_TACTICS[kind]


def check_tactics(rules: Ruleset, sheet: Sheet) -> None:
    """Refuse a sheet that names tactics which the ruleset does not have."""
    if sheet.tactics and not _named(rules, sheet.tactics):
        unknown = _("The ruleset has no tactics “{name}”.", name=excerpt(sheet.tactics))
        raise Invalid(f"{unknown} {hint(sheet.tactics, rules.tactics)}")


def _named(rules: Ruleset, name: str) -> str:
    if name in rules.tactics:
        return name
    return next((kind for kind in rules.tactics if folded(kind) == folded(name)), "")


@lru_cache(maxsize=MOST_COMBATANTS)
def melee_weapons(sheet: Sheet) -> tuple[Weapon, ...]:
    """Return the weapons for melee, the best first."""
    return _best_first(weapon for weapon in sheet.weapons if weapon.kind == "melee")


@lru_cache(maxsize=MOST_COMBATANTS)
def ranged_weapons(sheet: Sheet) -> tuple[Weapon, ...]:
    """Return what can be shot, thrown or breathed, the best first. A spell's weapon is only for casting."""
    of_spells = {spell.weapon for spell in sheet.spells}
    return _best_first(
        weapon for weapon in sheet.weapons if weapon.kind != "melee" and weapon.id not in of_spells
    )


def _best_first(weapons: Iterable[Weapon]) -> tuple[Weapon, ...]:
    return tuple(sorted(weapons, key=lambda weapon: -weapon.ob))


def harms(rules: Ruleset, spell: Spell) -> bool:
    """Tell whether the spell is plainly one for foes."""
    has_effect = spell.resistible and bool(spell.effect or spell.influence)
    return bool(spell.weapon or spell.wound or has_effect) and not targeting.helps(rules, spell)


def reaches(attacker: Combatant, weapon: Weapon, foe: Combatant) -> bool:
    """There is no map, so a foe is in range unless the GM has said how far away it is."""
    return weapon.kind == "melee" or not out_of_range(weapon, attacker.position_against(foe.id))


def declared_weapons_reach(attacker: Combatant, foe: Combatant) -> bool:
    """One who remembers no position has been told no distance."""
    return not attacker.positions or all(
        reaches(attacker, weapon, foe) for weapon in attacker.declared_weapons
    )
