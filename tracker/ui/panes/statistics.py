"""The pages of the statistics."""

from tracker.analysis.statistics.dice import BANDS, DiceStatistics
from tracker.analysis.statistics.progress import CombatantProgress, Progress
from tracker.analysis.statistics.tally import Tally
from tracker.base.language import _
from tracker.text import statistics
from tracker.text.words import term
from tracker.ui.kit.boxes import beside, block
from tracker.ui.kit.ink import Line, Span, cells, paragraph, short_name
from tracker.ui.panes.charts import columns, round_axis, table_lines

_TALLEST = 4
_WIDEST_NAME = 20


def hits_page(course: Progress, width: int, height: int) -> list[Line]:
    """The charts grow as tall as lets all of them be seen at once."""
    if not course.combatants:
        return paragraph(_("Nobody has joined this fight."), width)
    tall = max(1, min(_TALLEST, (height - 1) // len(course.combatants)))
    ends = [
        statistics.first_and_last(each.left) + ("" if each.status == "active" else f" {term(each.status)}")
        for each in course.combatants
    ]
    left = min(
        _WIDEST_NAME,
        width // 4,
        max(cells(each) for each in (_("Round"), *(life.name for life in course.combatants))),
    )
    right = min(width // 3, max(map(cells, ends)))
    room = width - left - right - 2
    lines = beside(block([[Span(_("Round"), "dim")]], left + 1, 1), [round_axis(course.rounds, room)])
    above: list[Line] = [[]] * (tall - 1)
    for life, end in zip(course.combatants, ends, strict=True):
        chart = _life_chart(life, room, tall)
        lines += beside(
            block([*above, [Span(short_name(life.name, left), "strong")]], left + 1, tall),
            block(chart, room + 1, tall),
            block([*above, [Span(end)]], right, tall),
        )
    return lines


def _life_chart(life: CombatantProgress, width: int, height: int) -> list[Line]:
    """Air above it, a line or else an eighth of one, keeps it apart from the chart before."""
    if height > 1:
        return [[], *columns(life.left, life.hits, width, height - 1)]
    return columns(life.left, life.hits * 8 // 7 + 1, width, 1)


def sides_page(course: Progress, width: int, height: int) -> list[Line]:
    legend = paragraph(statistics.progress_legend(), width, "dim")
    tall = max(2, min(2 * _TALLEST, (height - len(legend)) // max(1, len(course.sides)) - 4))
    room = width // 3 - 2
    lines: list[Line] = []
    for fortune in course.sides:
        charts = (
            [
                [Span(each.caption)],
                *columns(each.series, each.top, room, tall),
                round_axis(course.rounds, room),
            ]
            for each in statistics.measures(fortune)
        )
        lines += [
            [Span(fortune.side, "title")],
            *beside(*(block(each, room + 2, tall + 2) for each in charts)),
            [],
        ]
    return lines + legend


def dice_page(lucks: list[DiceStatistics], width: int) -> list[Line]:
    if not lucks:
        return paragraph(_("No dice have fallen yet."), width)
    table = statistics.dice_table(lucks)
    spreads = [
        "".join(span.text for span in columns(each.bands, max(each.bands), 2 * BANDS, 1)[0]) for each in lucks
    ]
    table = table._replace(
        head=[*table.head, "1──────100"],
        rows=[[*row, spread] for row, spread in zip(table.rows, spreads, strict=True)],
    )
    return [*table_lines(table, width), [], *paragraph(statistics.dice_legend(), width, "dim")]


def tally_page(tally: Tally, width: int) -> list[Line]:
    """Where one table is too wide, the fighting and the rest each have their own."""
    whole, victims = statistics.tally_table(tally), statistics.victims_table(tally)
    tables = [whole] if width >= 100 else [_part(whole, (0, 1, 2, 3, 4)), _part(whole, (0, 5, 6, 7, 8))]
    lines = [line for table in (*tables, victims) if table.rows for line in (*table_lines(table, width), [])]
    return lines + paragraph(statistics.tally_legend(), width, "dim")


def _part(table: statistics.Table, places: tuple[int, ...]) -> statistics.Table:
    """Without the rows that have nothing in these columns."""
    head, *rows = ([row[place] for place in places] for row in (table.head, *table.rows))
    numeric = tuple(new for new, old in enumerate(places) if old in table.numeric)
    return statistics.Table(head, [row for row in rows if set(row[1:]) != {statistics.NOTHING}], numeric)
