"""Column charts with a column for the start of the fight and one for each round."""

from collections.abc import Sequence
from itertools import groupby

from textual.content import Content

from tracker.ui.widgets.gauges import hits_colour

_EIGHTHS = " ▁▂▃▄▅▆▇█"
WIDEST_COLUMN = 14


def columns(series: Sequence[int | None], top: int, width: int, height: int) -> list[Content]:
    """Return a chart's lines. Zero is a dot, a missing value is blank, and anything above zero shows."""
    tallest = 8 * height - (2 if height == 1 else 4)  # in eighths of a row, clear of what stands above
    values = [None if index is None else series[index] for index in _indexes(len(series), width)]
    lines = []
    for row in reversed(range(height)):
        cells = groupby(_cell(value, top, row, tallest) for value in values)
        lines.append(Content.assemble(*((glyph * len(list(run)), style) for (glyph, style), run in cells)))
    return lines


def round_axis(rounds: range, width: int) -> Content:
    """Return the numbers that there is room for, each where its column begins. 0 stands for the start."""
    text, last = "", None
    for x, index in enumerate(_indexes(len(rounds) + 1, width)):
        if index is not None and index != last:
            label, last = str(rounds[index - 1] if index else 0), index
            if len(text) <= x <= width - len(label):
                text = f"{text:<{x}}{label} "
    return Content.styled(text[:width].ljust(width), "$text-muted")


def _indexes(count: int, width: int) -> list[int | None]:
    """Return which value each cell shows: several cells to a value, or else an even pick with both ends."""
    if count > width:
        return [round(x * (count - 1) / max(1, width - 1)) for x in range(width)]
    span = min(WIDEST_COLUMN, (width + 1) // count)  # with a gap, which the last column can do without
    if span > 2:
        drawn = [index if x < span - 1 else None for index in range(count) for x in range(span)]
    else:
        drawn = [index for index in range(count) for _x in range(width // count)]
    return (drawn + [None] * width)[:width]


def _cell(value: int | None, top: int, row: int, tallest: int) -> tuple[str, str]:
    if not value:
        return "·" if value == 0 and row == 0 else " ", "$text-muted"
    eighths = max(1, round(tallest * value / top)) - 8 * row
    return _EIGHTHS[max(0, min(8, eighths))], hits_colour(value, top)
