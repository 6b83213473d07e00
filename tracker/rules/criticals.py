"""Which criticals a blow causes, and on which line each is read."""

from collections.abc import Sequence
from typing import NamedTuple

from tracker.rules.dice import Roll
from tracker.rules.ruleset import CriticalRules, Ruleset, SizeRules
from tracker.rules.sums import Part, Sum, nonzero, total
from tracker.rules.terms import SEVERITIES

LAST_LINE = 100


class Due(NamedTuple):
    """A critical to be rolled. One that is `shared` uses the first critical's roll."""

    severity: str
    table: str
    shared: bool = False


def lowered(severity: str, steps: int = 1) -> str:
    """Empty below A."""
    place = SEVERITIES.index(severity) - steps if severity else -1
    return SEVERITIES[place] if place >= 0 else ""


def from_readings(rules: Ruleset, readings: Sequence[Sequence[tuple[str, str]]], highest: str) -> list[Due]:
    """The criticals of a first reading and its overrolls, each given as (severity, table) pairs."""
    due = [Due(min(severity, highest), table) for severity, table in readings[0]]
    first = max((each.severity for each in due), default="")
    for place, criticals in enumerate(readings[1:], 1):
        cap = lowered(first, place) if rules.overrolls.step_down else highest
        kept = criticals[:1] if rules.overrolls.step_down else criticals
        due += [Due(min(severity, cap), table, rules.overrolls.one_roll) for severity, table in kept if cap]
    return due


def against_size(rules: SizeRules, due: Sequence[Due], larger_by: int) -> list[Due]:
    if larger_by <= 0:
        return list(due)
    if larger_by > len(rules.tables):
        return []
    table, least = rules.tables[larger_by - 1], rules.least_severity[larger_by - 1]
    return [each._replace(table=table) for each in due if each.severity >= least]


def hits_against_size(rules: SizeRules, hits: int, larger_by: int) -> int:
    if larger_by <= 0 or not rules.reduce_hits:
        return hits
    return hits * rules.hit_shares[min(larger_by, len(rules.hit_shares)) - 1] // 100


def after_push(due: Sequence[Due]) -> list[Due]:
    """The highest critical is one step lower, and an A goes altogether."""
    kept = list(due)
    place = max(range(len(kept)), key=lambda each: kept[each].severity)
    kept[place] = kept[place]._replace(severity=lowered(kept[place].severity))
    return [each for each in kept if each.severity]


def aim_bonus(rules: CriticalRules, given_up: int) -> int:
    return given_up // rules.aim if rules.aim else 0


def over_top_bonus(rules: Ruleset, attack_total: int, ambush: bool) -> int:
    if not rules.criticals.over_top:
        return 0
    bonus = max(0, attack_total - rules.attack.top) // rules.criticals.over_top
    return bonus if ambush else min(bonus, rules.criticals.over_top_most)


def normal_line(rules: CriticalRules, roll: Roll, bonuses: Sum) -> tuple[int, Sum]:
    """The line on a normal table, and the modifiers that counted."""
    if roll.natural in rules.naturals:
        return rules.grave_line, ()
    parts = nonzero([Part("ruleset", rules.modifier), *bonuses])
    line = max(1, min(LAST_LINE, roll.total + total(parts)))
    return line + (line == rules.grave_line), parts


def large_line(rules: Ruleset, roll: Roll, aim: int, ambush: int) -> tuple[int, Sum]:
    """The line on a table for large creatures, and the modifiers that counted."""
    unaimed = roll.total + ambush
    line = unaimed + aim
    grave = rules.criticals.grave_line
    for first, last in (rules.size.aim_skips, (grave, grave)):
        if first <= line <= last and unaimed < first:
            line = last + 1 if rules.size.aim_skips_up else first - 1
    return max(1, line), nonzero([Part("aim", aim), Part("ambush", ambush)])
