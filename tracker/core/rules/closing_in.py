"""The penalty for covering a distance and striking in the same round."""

from fractions import Fraction
from math import floor

from tracker.core.rules.ruleset import ClosingRules, Pace

FULL_MANOEUVRE = 100


def walk_penalty(rules: ClosingRules, move: int, feet: int) -> int | None:
    """Return the OB penalty for walking this far, or None if the distance cannot simply be walked."""
    if not rules.walk or feet > move:
        return None
    return (-feet // rules.round_to) * rules.round_to * rules.per_foot


def reach(pace: Pace, move: int, manoeuvre: int) -> Fraction:
    """Return how many feet a combatant covers at this pace. `manoeuvre` is the result in percent."""
    return Fraction(str(pace.pace)) * move * manoeuvre / 100


def pace_penalty(pace: Pace, move: int, manoeuvre: int, feet: int) -> int:
    """Return the OB penalty at this pace. It keeps growing beyond the reach, which a GM may allow."""
    share = 100 * feet / max(reach(pace, move, manoeuvre), Fraction(1))
    return -(floor(share + Fraction(1, 2)) + pace.cost)


def cheapest_pace(rules: ClosingRules, move: int, manoeuvre: int, feet: int) -> Pace:
    """Return the pace with the smallest penalty that covers the distance, or else the fastest."""
    reaching = [pace for pace in rules.paces if feet <= reach(pace, move, manoeuvre)]
    if not reaching:
        return max(rules.paces, key=lambda pace: pace.pace)
    return max(reaching, key=lambda pace: pace_penalty(pace, move, manoeuvre, feet))
