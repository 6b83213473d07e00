"""Column charts and tables in letters."""

from collections.abc import Sequence
from itertools import groupby

from tracker.text.statistics import Table
from tracker.ui.kit.ink import Line, Span, cells, padded, short_name, wrapped
from tracker.ui.panes.gauges import hits_tone

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_WIDEST_COLUMN = 10
_GAP = "  "


def columns(series: Sequence[int | None], top: int, width: int, height: int) -> list[Line]:
    """Lines of that width. Nought is a dot, no value is blank, and any more than nought shows."""
    shown = [None if place is None else series[place] for place in _places(len(series), width)]
    lines = []
    for row in reversed(range(height)):
        marks = [_mark(value, top, row, height) for value in shown]
        lines.append([Span(glyph * len(list(run)), tone) for (glyph, tone), run in groupby(marks)])
    return lines


def round_axis(rounds: range, width: int) -> Line:
    """The numbers that there is room for, each where its column begins. 0 stands for the start."""
    text, last = "", None
    for x, place in enumerate(_places(len(rounds) + 1, width)):
        if place is not None and place != last:
            label, last = str(rounds[place - 1] if place else 0), place
            if len(text) <= x <= width - len(label):
                text = text.ljust(x) + label + " "
    return [Span(text[:width].ljust(width), "dim")]


def _places(count: int, width: int) -> list[int | None]:
    """Which value each cell shows: several cells to a value, or else an even pick with both ends."""
    if count > width:
        return [round(x * (count - 1) / max(1, width - 1)) for x in range(width)]
    each = min(_WIDEST_COLUMN, width // count)
    gap = each > 2
    drawn = [None if gap and x == each - 1 else place for place in range(count) for x in range(each)]
    return drawn + [None] * (width - len(drawn))


def _mark(value: int | None, top: int, row: int, height: int) -> tuple[str, str]:
    if not value:
        return "·" if value == 0 and row == 0 else " ", "dim"
    eighths = max(1, round(8 * height * value / top)) - 8 * row
    return _EIGHTHS[max(0, min(8, eighths))], hits_tone(value, top)


def table_lines(table: Table, width: int) -> list[Line]:
    """The widest columns give way, and their cells go on in the next line. Only names are clipped."""
    widths = [
        max(cells(text) for text in (*head.split(), *(row[place] for row in table.rows)))
        for place, head in enumerate(table.head)
    ]
    spare = width - sum(widths) - len(_GAP) * (len(widths) - 1)
    for _cell in range(-spare):
        widths[widths.index(max(widths))] -= 1
    for place, head in enumerate(table.head):
        if 0 < (wanted := cells(head) - widths[place]) <= spare:
            widths[place], spare = cells(head), spare - wanted
    rows = ([short_name(name, widths[0]), *rest] for name, *rest in table.rows)
    return [
        *_row(table.head, widths, table.numeric, "dim"),
        *(line for row in rows for line in _row(row, widths, table.numeric, "")),
    ]


def _row(texts: list[str], widths: list[int], numeric: tuple[int, ...], tone: str) -> list[Line]:
    stacks = [wrapped(text, width) for text, width in zip(texts, widths, strict=True)]
    lines = []
    for depth in range(max(map(len, stacks))):
        parts = (stack[depth] if depth < len(stack) else "" for stack in stacks)
        set_out = (
            text.rjust(width) if place in numeric else padded(text, width)
            for place, (text, width) in enumerate(zip(parts, widths, strict=True))
        )
        lines.append([Span(_GAP.join(set_out), tone)])
    return lines
