"""A combatant's parries: their limit, whom they meet, and the DB that they give."""

from collections.abc import Iterable
from operator import attrgetter

from tracker.core.fight.modifiers import condition_modifiers
from tracker.core.fight.sheet import Weapon
from tracker.core.fight.state import Combatant, Fight, Parry
from tracker.core.fight.targeting import friends
from tracker.core.rules.ruleset import ParryRules
from tracker.core.rules.sums import Part, Sum, parts_for
from tracker.core.rules.terms import Grip, Kind

# A parry that names no foe and no weapon, and so meets the combatant's own target if that is a foe.
MAIN_PARRY = Parry(0)

_points = attrgetter("points")


def parry_limit(fight: Fight, combatant: Combatant) -> int:
    """Return how many points the combatant can put into all its parries together."""
    if (weapon := combatant.weapon) is None:
        return 0
    penalties = sum([part.value for part in condition_modifiers(fight, combatant) if part.value < 0])
    left, stunned = max(0, weapon.ob + penalties), combatant.held.stunned or combatant.held.no_parry
    return left * fight.rules.parry.stunned_limit // 100 if stunned else left


def max_points(fight: Fight, combatant: Combatant, parry: Parry) -> int:
    """Return the most points that this parry can have beside the combatant's other parries."""
    return max(0, parry_limit(fight, combatant) - declared_points(combatant.parries) + parry.points)


def can_parry(combatant: Combatant) -> bool:
    return combatant.fighting and not (
        combatant.helpless or combatant.held.no_parry or combatant.turn.running
    )


def effective_points(fight: Fight, combatant: Combatant, parry: Parry) -> int:
    """Return the parry's points, cut in proportion if wounds have since lowered the limit."""
    declared, limit = declared_points(combatant.parries), parry_limit(fight, combatant)
    if declared <= limit or any(other.forced for other in combatant.parries):
        return parry.points
    return parry.points * limit // declared


def declared_points(parries: Iterable[Parry]) -> int:
    return sum(map(_points, parries))


def parry_points(fight: Fight, combatant: Combatant) -> int:
    """Return the points that all the combatant's parries take from its OB."""
    return sum(effective_points(fight, combatant, parry) for parry in combatant.parries)


def ob_after_parrying(fight: Fight, combatant: Combatant, weapon: Weapon) -> Sum:
    """Return the parts of the OB that hold for every attack with a weapon: skill, parry and condition."""
    parry = parts_for(parry=-parry_points(fight, combatant)) if combatant.parries else ()
    return (Part("weapon", weapon.ob, weapon.name), *parry, *condition_modifiers(fight, combatant))


def parried_foe(fight: Fight, combatant: Combatant, parry: Parry) -> str:
    """Return the id of the foe that the parry meets, or "" until the first foe attacks in melee."""
    if foe_id := parry.against or combatant.turn.parry_foe:
        return foe_id
    target_id = combatant.declaration.target
    return "" if target_id and friends(combatant, fight[target_id]) else target_id


def parried_weapon(fight: Fight, foe_id: str, parry: Parry) -> Weapon | None:
    """Return the foe's weapon that the parry names, or else the one that the foe has in hand."""
    if not foe_id:
        return None
    return fight[foe_id].sheet.weapon(parry.weapon) or fight[foe_id].weapon


def same_parry(fight: Fight, combatant: Combatant, first: Parry, second: Parry) -> bool:
    """Tell whether two parries meet the same weapon of the same foe."""
    foe_id = parried_foe(fight, combatant, first)
    if foe_id != parried_foe(fight, combatant, second):
        return False
    return parried_weapon(fight, foe_id, first) == parried_weapon(fight, foe_id, second)


def points_against(fight: Fight, defender: Combatant, foe: Combatant, weapon: Weapon) -> int:
    """Return the points of the parry against this weapon, or else of the best parry that also covers it."""
    exact, covering = 0, 0
    for parry in defender.parries:
        foe_id = parried_foe(fight, defender, parry)
        meets_foe = foe_id == foe.id if foe_id else weapon.kind == "melee"
        if not meets_foe:
            continue
        parried = parried_weapon(fight, foe.id, parry) or weapon
        if parried.id == weapon.id:
            exact += effective_points(fight, defender, parry)
        elif _one_parry_covers(parried.direction, weapon.direction, foe.size > defender.size):
            covering = max(covering, effective_points(fight, defender, parry))
    return exact or covering


def db_for_points(
    fight: Fight,
    defender: Combatant,
    points: int,
    foe: Combatant,
    weapon: Weapon,
    cover: int,
    share: int | None = None,
) -> int:
    """Return the DB that these points give against a weapon. `share` overrules the percentage that counts."""
    if (own := defender.weapon) is None or not can_parry(defender):
        return 0
    rules = fight.rules.parry
    if share is None:
        sheltered = cover > 0 or defender.sheet.shield != "none"
        share = _worth(
            rules,
            own.grip,
            weapon.kind,
            weapon.grip,
            foe_larger=foe.size > defender.size,
            sheltered=sheltered,
        )
    return _usable_points(rules, points, own.ob, own.grip, weapon.kind, weapon.grip) * share // 100


def sliders(fight: Fight, combatant: Combatant) -> list[Parry]:
    """Return a parry for each slider of a card: first the main one, even with no points, then the others."""
    main = [parry for parry in combatant.parries if same_parry(fight, combatant, parry, MAIN_PARRY)]
    others = [parry for parry in combatant.parries if parry not in main]
    return (main or [MAIN_PARRY]) + others


def _one_parry_covers(parried_from: str, struck_from: str, foe_larger: bool) -> bool:
    """Return whether the parry against one of a foe's weapons also counts against another."""
    return not foe_larger and parried_from == struck_from


def _worth(rules: ParryRules, own: Grip, kind: Kind, foes: Grip, *, foe_larger: bool, sheltered: bool) -> int:
    """Return the percentage of the parry that becomes DB.

    `own` and `foes` are the grips of the defender's and the attacker's weapons. A defender with a shield or
    cover is `sheltered`.
    """
    if kind != "melee":
        shares = {"thrown": rules.thrown, "missile": rules.missile, "elemental": rules.elemental}
        return shares[kind] if sheltered else 0
    if foe_larger and rules.larger_foe != rules.melee:
        return rules.larger_foe
    if own == "two-handed" and foes != "two-handed":
        return rules.two_handed_dagger if foes == "dagger" else rules.two_handed
    return rules.melee


def _usable_points(rules: ParryRules, points: int, ob: int, own: Grip, kind: Kind, foes: Grip) -> int:
    """Return the points of parry that count. Those beyond a two-handed weapon's limit do not."""
    if kind == "melee" and own == "two-handed" and foes != "two-handed" and rules.two_handed_limit < 100:
        return min(points, max(0, ob) * rules.two_handed_limit // 100)
    return points
