"""How much a combatant can parry, and what each point of parry is worth."""

from tracker.core.rules.ruleset import ParryRules
from tracker.core.rules.terms import Grip, Kind


def parry_limit(rules: ParryRules, ob: int, penalties: int, stunned: bool) -> int:
    """Return the most points of OB that a combatant can put into a parry."""
    left = max(0, ob + penalties)
    return left * rules.stunned_limit // 100 if stunned else left


def one_parry_covers(parried_from: str, struck_from: str, foe_larger: bool) -> bool:
    """Return whether the parry against one of a foe's weapons also counts against another."""
    return not foe_larger and parried_from == struck_from


def worth(rules: ParryRules, own: Grip, kind: Kind, foes: Grip, *, foe_larger: bool, sheltered: bool) -> int:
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


def usable_points(rules: ParryRules, points: int, ob: int, own: Grip, kind: Kind, foes: Grip) -> int:
    """Return the points of parry that count. Those beyond a two-handed weapon's limit do not."""
    if kind == "melee" and own == "two-handed" and foes != "two-handed" and rules.two_handed_limit < 100:
        return min(points, max(0, ob) * rules.two_handed_limit // 100)
    return points
