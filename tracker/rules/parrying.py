"""How much one can parry, and what a point of it is worth."""

from tracker.rules.ruleset import ParryRules
from tracker.rules.terms import Grip, Kind


def parry_limit(rules: ParryRules, ob: int, penalties: int, stunned: bool) -> int:
    left = max(0, ob + penalties)
    return left * rules.stunned_limit // 100 if stunned else left


def one_parry_covers(parried_from: str, struck_from: str, foe_larger: bool) -> bool:
    """Whether the parry against one of a foe's weapons also meets another."""
    return not foe_larger and parried_from == struck_from


def worth(rules: ParryRules, own: Grip, kind: Kind, foes: Grip, *, foe_larger: bool, sheltered: bool) -> int:
    """The share of the points that becomes DB. `sheltered` is having a shield or cover."""
    if kind != "melee":
        shares = {"thrown": rules.thrown, "missile": rules.missile, "elemental": rules.elemental}
        return shares[kind] if sheltered else 0
    if foe_larger and rules.larger_foe != rules.melee:
        return rules.larger_foe
    if own == "two-handed" and foes != "two-handed":
        return rules.two_handed_dagger if foes == "dagger" else rules.two_handed
    return rules.melee


def usable_points(rules: ParryRules, points: int, ob: int, own: Grip, kind: Kind, foes: Grip) -> int:
    """Points beyond a two-handed weapon's limit count for nothing."""
    if kind == "melee" and own == "two-handed" and foes != "two-handed" and rules.two_handed_limit < 100:
        return min(points, max(0, ob) * rules.two_handed_limit // 100)
    return points
