"""Leaving a melee by surprise."""

from typing import NamedTuple

from tracker.core.rules.ruleset import FlightRules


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
