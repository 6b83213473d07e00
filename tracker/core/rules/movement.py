"""Closing in on a foe and striking in the same round, and fleeing from a melee."""

from fractions import Fraction
from math import floor
from typing import NamedTuple

from tracker.core.rules.ruleset import ClosingRules, FlightRules, Pace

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


class Flight(NamedTuple):
    """How far a fleeing combatant gets, and the modifiers on the OB and DB of the foe's free strike."""

    escaped: bool = False
    feet: int = 0
    ob: int = 0
    db: int = 0


def flight(rules: FlightRules, total: int) -> Flight:
    """Return the outcome of an attempt to flee whose manoeuvre roll has this total."""
    excess = total - rules.needs_over
    if excess <= 0:
        return Flight()
    feet = max(rules.least_feet, min(rules.most_feet, total // rules.per_foot))
    if rules.lowers_ob:
        return Flight(True, feet, ob=-excess)
    return Flight(True, feet, db=excess // rules.level * rules.db_per_level)
