"""From an attack's total to its hits and the lines of its criticals. Resolving and the odds share this."""

from collections.abc import Callable, Sequence

from tracker.core.engine.attack.setup import AttackSetup
from tracker.core.engine.lookups import criticals_in
from tracker.core.fight.events import Critical, Reading
from tracker.core.rules import attacks, criticals
from tracker.core.rules.attacks import totals_to_read
from tracker.core.rules.criticals import Due
from tracker.core.rules.dice import Openness, Roll
from tracker.core.rules.ruleset import Ruleset
from tracker.core.rules.sums import Part
from tracker.core.tables.model import Cell


def openness(rules: Ruleset, attack: AttackSetup) -> Openness:
    """Return whether the attack roll is open-ended upwards or flat."""
    return "high" if attacks.may_open(rules.several_attacks, attack.attacks, attack.place) else "flat"


def readings(
    rules: Ruleset, attack: AttackSetup, roll: Roll, total: int, read: Callable[[int, int | None], Reading]
) -> list[Reading]:
    """Return the first reading of the attack table, and one for each overroll that hits.

    `read` looks up a total. It is given the natural roll too, but only for the first reading.
    """
    weapon = attack.weapon
    cap = attacks.table_cap(rules.several_attacks, attack.attacks, weapon.grip, weapon.cap)
    found: list[Reading] = []
    for table_total in totals_to_read(rules, total, roll.open_ended):
        reading = read(min(table_total, cap), None if found else roll.natural)
        if reading.cell.hit or not found:
            found.append(reading)
        if not reading.cell.hit:
            break
    return found


def table_hits(rules: Ruleset, attack: AttackSetup, cells: Sequence[Cell]) -> int:
    """Return the hits of these cells together, adjusted for the target's size."""
    return criticals.hits_against_size(rules.size, sum(cell.hits for cell in cells), attack.larger_by)


def criticals_due(rules: Ruleset, attack: AttackSetup, cells: Sequence[Cell]) -> list[Due]:
    """Return the criticals to roll for these cells, adjusted for several attacks and for the target.

    Each keeps its own type. `table_for` gives the table on which it is read.
    """
    highest = attacks.highest_severity(rules.several_attacks, attack.attacks, attack.weapon.grip)
    due = criticals.from_readings(rules, [criticals_in(rules, cell) for cell in cells], highest)
    return _counting(rules, attack, criticals.reduced(due, attack.target.sheet.crit_reduction))


def after_push(rules: Ruleset, attack: AttackSetup, due: Sequence[Due]) -> list[Due]:
    """Return the criticals that remain when the attacker pushes the target back."""
    return _counting(rules, attack, criticals.after_push(due))


def _counting(rules: Ruleset, attack: AttackSetup, due: Sequence[Due]) -> list[Due]:
    return [critical for critical in due if criticals.against_size(rules.size, [critical], attack.larger_by)]


def table_for(rules: Ruleset, attack: AttackSetup, due: Due) -> str:
    """Return the table for a critical that counts: that of its type, or the one for a larger target."""
    return criticals.against_size(rules.size, [due], attack.larger_by)[0].table


def softens(rules: Ruleset, attack: AttackSetup, due: Due, roll: Roll) -> bool:
    """Tell whether subduing softens this critical. Its own type counts even on a table for large foes."""
    return attack.subdue and any(
        attacks.can_soften(rules.subduing, table, roll)
        for table in (due.table, table_for(rules, attack, due))
    )


def critical_openness(attack: AttackSetup) -> Openness:
    """Return how a critical is rolled: open-ended only on the tables for larger creatures."""
    return "high" if attack.larger_by else "flat"


def critical_on(
    rules: Ruleset, attack: AttackSetup, total: int, due: Due, roll: Roll, ambush: int
) -> Critical:
    """Return the critical with the line and column at which this roll is read, but with no entry yet."""
    aim = criticals.aim_bonus(rules.criticals, attack.aim)
    if attack.larger_by:
        column: str = attack.weapon.quality
        line, parts = criticals.large_line(rules, roll, aim, ambush)
    else:
        over_top = criticals.over_top_bonus(rules, total, bool(attack.ambush))
        bonuses = (Part("aim", aim), Part("over-top", over_top), Part("ambush", ambush))
        column = due.severity
        line, parts = criticals.normal_line(rules.criticals, roll, bonuses)
    return Critical(due.severity, table_for(rules, attack, due), roll, line, column, parts, shared=due.shared)
