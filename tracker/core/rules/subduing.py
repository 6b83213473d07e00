"""Striking to knock out."""

from attrs import evolve

from tracker.core.rules.dice import Roll
from tracker.core.rules.ruleset import SubduingRules
from tracker.core.rules.wounds import Wound


def can_soften(rules: SubduingRules, table: str, roll: Roll) -> bool:
    """Return whether the attacker may choose a milder result than this critical roll gives."""
    return table in rules.tables and roll.natural != rules.accident


def softened(chosen: Wound, rolled: Wound) -> Wound:
    """Return the chosen wound with no more hits or penalties than the rolled one, and no death."""
    return evolve(
        chosen,
        hits=min(chosen.hits, rolled.hits),
        penalty=max(chosen.penalty, rolled.penalty),
        passing=chosen.passing if chosen.penalties >= rolled.penalties else rolled.passing,
        out=chosen.out or chosen.lethal,
        dead=False,
        dies_in=0,
    )
