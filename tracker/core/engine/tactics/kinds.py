"""Which kind of tactics a combatant has, and what on its sheet they can use."""

import sys

from tracker.core.base.errors import Invalid, excerpt, hint
from tracker.core.base.language import _
from tracker.core.base.strings import folded
from tracker.core.fight import places, targeting
from tracker.core.fight.sheet import Sheet, Spell, Weapon
from tracker.core.fight.state import Combatant, Fight
from tracker.core.rules.ruleset import Ruleset
from tracker.core.rules.tactics import DEFAULT_TACTICS, Tactics
from tracker.core.tables.builtin.registry import weapon_defaults

# The ids of the weapons with which one strikes in the same round.
Arms = tuple[str, ...]

# One with a spell that harms is a caster, unless it has a weapon with a higher OB than this and its bolts.
_OB_OF_A_CASTER = 50


def kind_of(rules: Ruleset, sheet: Sheet) -> str:
    """Return the name of the sheet's own tactics if the ruleset has them, or else of those that fit it."""
    if sheet.tactics and (name := _named(rules, sheet.tactics)):
        return name
    of_spells = {spell.weapon for spell in sheet.spells}
    usable = [weapon for weapon in sheet.weapons if weapon.usable]
    best = max(usable, key=lambda weapon: weapon.ob, default=None)
    if any(harms(rules, spell) or not best for spell in sheet.spells) and (
        not best or best.id in of_spells or best.ob <= _OB_OF_A_CASTER
    ):
        return "caster"
    if best and best.kind != "melee":
        return "skirmisher"
    if sheet.fearless or sheet.size in ("large", "super-large"):
        return "brute"
    melee = [weapon for weapon in usable if weapon.kind == "melee"]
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


def melee_arms(sheet: Sheet) -> tuple[Arms, ...]:
    """Return the sets of weapons for melee. The highest OB comes first, in each set and among them.

    Natural weapons all strike together, and any other by itself, unless the sheet says which go `together`.
    """
    sets: dict[tuple[str, ...], list[str]] = {}
    for weapon in sorted(sheet.weapons, key=lambda weapon: -weapon.ob):
        if weapon.kind == "melee":
            alone = not weapon.together and weapon.grip != "natural"
            sets.setdefault((folded(weapon.together), weapon.id if alone else ""), []).append(weapon.id)
    return tuple(map(tuple, sets.values()))


def ranged_arms(sheet: Sheet) -> tuple[Weapon, ...]:
    """Return what can be shot, thrown or breathed. A spell's weapon is only for casting."""
    return tuple(weapon for weapon in sheet.arms if weapon.kind != "melee")


def good_range(weapon: Weapon) -> int:
    """Return how far off one can stay without a penalty: 0 in melee, and anywhere without range bands."""
    if weapon.kind == "melee":
        return 0
    least = min((band.feet for band in weapon.ranges), default=sys.maxsize)
    return max((band.feet for band in weapon.ranges if band.modifier >= 0), default=least)


def covers_area(weapon: Weapon) -> bool:
    """Tell whether the weapon catches several, as a ball or a breath does."""
    defaults = weapon_defaults(weapon.table)
    return weapon.kind == "elemental" and defaults is not None and not defaults.single_target


def harms(rules: Ruleset, spell: Spell) -> bool:
    """Tell whether the spell is plainly one for foes."""
    has_effect = spell.resistible and bool(spell.effect or spell.influence)
    return bool(spell.weapon or spell.wound or has_effect) and not targeting.helps(rules, spell)


def declared_weapons_reach(fight: Fight, attacker: Combatant, foe: Combatant) -> bool:
    if not attacker.positions and attacker.away == foe.away:
        return True
    return all(places.cost(fight, attacker, foe, weapon) is not None for weapon in attacker.declared_weapons)
