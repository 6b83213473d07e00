"""Manoeuvres, closing in on a foe to strike in the same round, and fleeing from a melee."""

from fractions import Fraction
from math import floor
from typing import NamedTuple

from tracker.core.rules.ruleset import ClosingRules, FlightRules, ManoeuvreRules, Pace
from tracker.core.rules.terms import Difficulty

FULL_MANOEUVRE = 100
FALL = -1  # the result of a manoeuvre that ends on the ground
WALK = 1  # the pace that needs no manoeuvre


def difficulty_of(rules: ManoeuvreRules, pace: float) -> Difficulty:
    """Return the difficulty that a manoeuvre at this pace has, unless the GM gives another."""
    reached = [difficulty for difficulty, least in rules.paces.items() if least <= pace]
    return max(reached, key=rules.paces.__getitem__, default=rules.usual)


def manoeuvre_result(rules: ManoeuvreRules, total: int) -> int:
    """Return the percentage for a total that includes the difficulty, or FALL."""
    return FALL if total < 0 else min(rules.most, total // rules.step * rules.step)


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


def slowest_pace(rules: ClosingRules, move: int, feet: int) -> Pace:
    """Return the slowest pace that covers the distance, or else the fastest. It is that of a plain move."""
    paces = sorted(rules.paces, key=lambda pace: pace.pace)
    return next((pace for pace in paces if feet <= reach(pace, move, FULL_MANOEUVRE)), paces[-1])


class Closing(NamedTuple):
    """A way to a foe, and its penalty on the OB. `pace` is None where it is simply walked."""

    feet: int = 0
    penalty: int = 0
    pace: Pace | None = None
    reaches: bool = True

    @property
    def is_run(self) -> bool:
        """Whether it takes a manoeuvre."""
        return self.pace is not None and self.pace.pace > WALK


_AT_HAND = Closing()


def closing(
    rules: ClosingRules, move: int, feet: int, pace: Pace | None = None, manoeuvre: int = FULL_MANOEUVRE
) -> Closing:
    """Return the way over this distance at the given pace, or else at the cheapest."""
    if not feet:
        return _AT_HAND
    if (penalty := walk_penalty(rules, move, feet)) is not None:
        return Closing(feet, penalty)
    pace = pace or cheapest_pace(rules, move, manoeuvre, feet)
    return Closing(
        feet, pace_penalty(pace, move, manoeuvre, feet), pace, feet <= reach(pace, move, manoeuvre)
    )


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
