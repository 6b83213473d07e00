"""The penalty for covering a distance and striking in the same round."""

from fractions import Fraction
from math import floor

from tracker.rules.ruleset import ClosingRules, Pace

FULL_MANOEUVRE = 100


def walk_penalty(rules: ClosingRules, move: int, feet: int) -> int | None:
    """None where the distance is not simply walked."""
    if not rules.walk or feet > move:
        return None
    return (-feet // rules.round_to) * rules.round_to * rules.per_foot


def reach(pace: Pace, move: int, manoeuvre: int) -> Fraction:
    return Fraction(str(pace.pace)) * move * manoeuvre / 100


def pace_penalty(pace: Pace, move: int, manoeuvre: int, feet: int) -> int:
    """It grows on beyond the reach, for a GM who allows that attack."""
    share = 100 * feet / max(reach(pace, move, manoeuvre), Fraction(1))
    return -(floor(share + Fraction(1, 2)) + pace.cost)


def cheapest_pace(rules: ClosingRules, move: int, manoeuvre: int, feet: int) -> Pace:
    """The cheapest that reaches, or the fastest if none does."""
    reaching = [pace for pace in rules.paces if feet <= reach(pace, move, manoeuvre)]
    if not reaching:
        return max(rules.paces, key=lambda pace: pace.pace)
    return max(reaching, key=lambda pace: pace_penalty(pace, move, manoeuvre, feet))
