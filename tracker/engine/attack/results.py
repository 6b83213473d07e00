"""From a total to the criticals that are due and their lines. The resolver and the odds share this."""

from collections.abc import Callable, Sequence

from tracker.engine.attack.setup import AttackSetup
from tracker.fight.events import Critical, Reading
from tracker.rules import criticals, several_attacks
from tracker.rules.criticals import Due
from tracker.rules.dice import Openness, Roll
from tracker.rules.overrolls import totals_to_read
from tracker.rules.ruleset import Ruleset
from tracker.rules.sums import Part
from tracker.rules.terms import SEVERITIES
from tracker.tables.model import Cell


def openness(rules: Ruleset, stroke: AttackSetup) -> Openness:
    return "high" if several_attacks.may_open(rules.several_attacks, stroke.attacks, stroke.place) else "flat"


def readings(
    rules: Ruleset, stroke: AttackSetup, roll: Roll, total: int, read: Callable[[int, int | None], Reading]
) -> list[Reading]:
    """The first reading, and each overroll that hits. Only the first is read with its natural roll."""
    cap = several_attacks.table_cap(
        rules.several_attacks, stroke.attacks, stroke.weapon.grip, stroke.weapon.cap
    )
    found: list[Reading] = []
    for each in totals_to_read(rules, total, roll.open_ended):
        reading = read(min(each, cap), None if found else roll.natural)
        if reading.cell.hit or not found:
            found.append(reading)
        if not reading.cell.hit:
            break
    return found


def table_hits(rules: Ruleset, stroke: AttackSetup, cells: Sequence[Cell]) -> int:
    return criticals.hits_against_size(rules.size, sum(cell.hits for cell in cells), stroke.larger_by)


def criticals_due(rules: Ruleset, stroke: AttackSetup, cells: Sequence[Cell]) -> list[Due]:
    highest = several_attacks.highest_severity(rules.several_attacks, stroke.attacks, stroke.weapon.grip)
    due = criticals.from_readings(rules, [criticals_in(rules, cell) for cell in cells], highest)
    return criticals.against_size(rules.size, due, stroke.larger_by)


def after_push(rules: Ruleset, stroke: AttackSetup, due: Sequence[Due]) -> list[Due]:
    return criticals.against_size(rules.size, criticals.after_push(due), stroke.larger_by)


def criticals_in(rules: Ruleset, cell: Cell) -> Sequence[tuple[str, str]]:
    if cell.several or not cell.severity:
        return cell.several
    several = {str(severity): each for severity, each in rules.attack.several.items()}
    single = (min(cell.severity, SEVERITIES[-1]),)
    return [(severity, cell.table) for severity in several.get(cell.severity, single)]


def critical_openness(stroke: AttackSetup) -> Openness:
    return "high" if stroke.larger_by else "flat"


def critical_on(rules: Ruleset, stroke: AttackSetup, total: int, due: Due, roll: Roll) -> Critical:
    """Where this roll is read. It has no entry yet."""
    aim, ambush = criticals.aim_bonus(rules.criticals, stroke.aim), stroke.ambush or 0
    if stroke.larger_by:
        column: str = stroke.weapon.quality
        line, parts = criticals.large_line(rules, roll, aim, ambush)
    else:
        over_top = criticals.over_top_bonus(rules, total, stroke.ambush is not None)
        bonuses = (Part("aim", aim), Part("over-top", over_top), Part("ambush", ambush))
        column = due.severity
        line, parts = criticals.normal_line(rules.criticals, roll, bonuses)
    return Critical(due.severity, due.table, roll, line, column, parts, shared=due.shared)
