"""Which criticals an attack causes, and on which line of its table each is read."""

from collections.abc import Sequence
from typing import NamedTuple

from tracker.core.rules.dice import Roll
from tracker.core.rules.ruleset import CriticalRules, Ruleset, SizeRules
from tracker.core.rules.sums import Sum, nonzero, parts_for, total
from tracker.core.rules.terms import SEVERITIES

LAST_LINE = 100


class Due(NamedTuple):
    """A critical to be rolled. One that is `shared` uses the first critical's roll."""

    severity: str
    table: str
    shared: bool = False


def lowered(severity: str, steps: int = 1) -> str:
    """Return the severity that is so many steps lower, or an empty string below A."""
    index = SEVERITIES.index(severity) - steps if severity else -1
    return SEVERITIES[index] if index >= 0 else ""


def from_readings(rules: Ruleset, readings: Sequence[Sequence[tuple[str, str]]], highest: str) -> list[Due]:
    """Return the criticals that an attack causes, none above the severity `highest`.

    `readings` has the (severity, table) pairs of the first table lookup, and then those of each overroll.
    """
    due = [Due(min(severity, highest), table) for severity, table in readings[0]]
    first = max((critical.severity for critical in due), default="")
    for overroll, criticals in enumerate(readings[1:], 1):
        cap = lowered(first, overroll) if rules.overrolls.step_down else highest
        counted = criticals[:1] if rules.overrolls.step_down else criticals
        due += [
            Due(min(severity, cap), table, rules.overrolls.one_roll) for severity, table in counted if cap
        ]
    return due


def reduced(due: Sequence[Due], steps: int) -> list[Due]:
    """Return the criticals so many steps lower. One that falls below A is none."""
    if not steps:
        return list(due)
    lower = (critical._replace(severity=lowered(critical.severity, steps)) for critical in due)
    return [critical for critical in lower if critical.severity]


def against_size(rules: SizeRules, due: Sequence[Due], larger_by: int) -> list[Due]:
    """Return the criticals that count against a target that is so many sizes larger, on its table."""
    if larger_by <= 0:
        return list(due)
    if larger_by > len(rules.tables):
        return []
    table, least = rules.tables[larger_by - 1], rules.least_severity[larger_by - 1]
    return [critical._replace(table=table) for critical in due if critical.severity >= least]


def hits_against_size(rules: SizeRules, hits: int, larger_by: int) -> int:
    """Return the hits that a target takes that is so many sizes larger than the attacker."""
    if larger_by <= 0 or not rules.reduce_hits:
        return hits
    return hits * rules.hit_shares[min(larger_by, len(rules.hit_shares)) - 1] // 100


def after_push(due: Sequence[Due]) -> list[Due]:
    """Return the criticals with the highest one step lower. An A is dropped altogether."""
    criticals = list(due)
    highest = max(criticals, key=lambda critical: critical.severity)
    criticals[criticals.index(highest)] = highest._replace(severity=lowered(highest.severity))
    return [critical for critical in criticals if critical.severity]


def aim_bonus(rules: CriticalRules, given_up: int) -> int:
    """Return the bonus on the critical roll for giving up this much OB."""
    return given_up // rules.aim if rules.aim else 0


def over_top_bonus(rules: Ruleset, attack_total: int, ambush: bool) -> int:
    """Return the bonus on the critical roll for a total above the top of the attack table."""
    if not rules.criticals.over_top:
        return 0
    bonus = max(0, attack_total - rules.attack.top) // rules.criticals.over_top
    return bonus if ambush else min(bonus, rules.criticals.over_top_most)


def normal_line(rules: CriticalRules, roll: Roll, bonuses: Sum) -> tuple[int, Sum]:
    """Return the line to read on a normal table, and the modifiers that counted."""
    if roll.natural in rules.naturals:
        return rules.grave_line, ()
    parts = parts_for(ruleset=rules.modifier) + nonzero(bonuses)
    line = max(1, min(LAST_LINE, roll.total + total(parts)))
    if line == rules.grave_line:  # only a natural roll reaches it
        line += 1
    return line, parts


def large_line(rules: Ruleset, roll: Roll, aim: int, ambush: int) -> tuple[int, Sum]:
    """Return the line to read on a table for large creatures, and the modifiers that counted."""
    unaimed = roll.total + ambush
    line = unaimed + aim
    grave = rules.criticals.grave_line
    for first, last in (rules.size.aim_skips, (grave, grave)):
        if first <= line <= last and unaimed < first:
            line = last + 1 if rules.size.aim_skips_up else first - 1
    return max(1, line), parts_for(aim=aim, ambush=ambush)
