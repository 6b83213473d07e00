"""The morale gauges of the sides, as plain data."""

from typing import NamedTuple

from tracker.core.fight import side_morale
from tracker.core.rules import morale
from tracker.core.rules.morale import Chances
from tracker.core.rules.sums import Sum, total
from tracker.core.session.overview import Overview


class SideGauge(NamedTuple):
    """`chances` are those of the member with the middle score, or None if nobody can check."""

    side: str
    party: bool
    standing: int
    members: int
    checks: int
    most_checks: int
    chances: Chances | None
    modifiers: Sum
    due: tuple[str, ...]


def side_gauges(overview: Overview) -> list[SideGauge]:
    """Return a gauge for each side that has morale, those with a check due first."""
    fight, rules = overview.fight, overview.fight.rules.morale
    gauges = [
        SideGauge(
            side=name,
            party=name in overview.party_sides,
            standing=side.strength.standing,
            members=side.strength.standing + side.strength.out,
            checks=side.checks,
            most_checks=rules.checks,
            chances=morale.chances(rules, side.score, total(side.parts)) if side.checkers else None,
            modifiers=side.parts,
            due=side.due,
        )
        for name, side in overview.morale.items()
        if side.checkers
        or any(member.sheet.side == name and side_morale.has_morale(member) for member in fight.combatants)
    ]
    return sorted(gauges, key=lambda gauge: (not gauge.due, gauge.chances is None))
