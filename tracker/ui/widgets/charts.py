"""Column charts with a column for the start of the fight and one for each round."""

from collections.abc import Sequence
from itertools import groupby

from rich.cells import cell_len
from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

from tracker.core.base.language import _
from tracker.core.text.words import term
from tracker.features.review.progress import CombatantProgress, Progress
from tracker.features.review.words import Measure, first_and_last

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_WIDEST_COLUMN = 14
_WIDEST_NAME = 20
_TALLEST_HITS = 4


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
    span = min(_WIDEST_COLUMN, (width + 1) // count)  # with a gap, which the last column can do without
    if span > 2:
        drawn = [index if x < span - 1 else None for index in range(count) for x in range(span)]
    else:
        drawn = [index for index in range(count) for _x in range(width // count)]
    return (drawn + [None] * width)[:width]


def _cell(value: int | None, top: int, row: int, tallest: int) -> tuple[str, str]:
    if not value:
        return "·" if value == 0 and row == 0 else " ", "$text-muted"
    eighths = max(1, round(tallest * value / top)) - 8 * row
    colour = "$success" if value * 2 > top else "$warning" if value * 4 > top else "$error"
    return _EIGHTHS[max(0, min(8, eighths))], colour


class MeasureChart(Widget):
    """One measure of a side, with its caption above and the rounds below. It fills the space it is given."""

    def __init__(self, measure: Measure, rounds: range) -> None:
        super().__init__()
        self._measure, self._rounds = measure, rounds

    def render(self) -> Content:
        (caption, series, top), (width, height) = self._measure, self.size
        chart = columns(series, top, width, max(1, height - 2))
        return Content("\n").join([Content(caption), *chart, round_axis(self._rounds, width)])


class HitsChart(Widget):
    """Everyone's remaining hits. The rows are as tall as lets all of them be seen at once."""

    def __init__(self, progress: Progress) -> None:
        super().__init__()
        self._progress = progress
        self._endings = [_ending(combatant) for combatant in progress.combatants]
        self._longest_name = max(cell_len(combatant.name) for combatant in progress.combatants)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        count = len(self._progress.combatants)
        return 1 + count * max(1, min(_TALLEST_HITS, (container.height - 1) // count))

    def render(self) -> Content:
        (width, height), (rounds, combatants, _sides) = self.size, self._progress
        row_height = max(1, (height - 1) // len(combatants))
        heading = Content.styled(_("Round"), "$text-muted")
        left = min(_WIDEST_NAME, width // 4, max(self._longest_name, heading.cell_length))
        right = min(width // 3, max(ending.cell_length for ending in self._endings))
        room = max(1, min(width - left - right - 3, _WIDEST_COLUMN * (len(rounds) + 1)))
        if room > len(rounds):
            room -= room % (len(rounds) + 1)  # so that the endings follow the last column
        lines = [Content.assemble(heading.truncate(left, pad=True), "  ", round_axis(rounds, room))]
        for combatant, ending in zip(combatants, self._endings, strict=True):
            *upper, base = columns(combatant.left, combatant.hits, room, row_height)
            name = Content.styled(combatant.name, "bold").truncate(left, ellipsis=True, pad=True)
            lines += [line.pad_left(left + 2) for line in upper]
            lines.append(Content.assemble(name, "  ", base, " ", ending.truncate(right, ellipsis=True)))
        return Content("\n").join(lines)


def _ending(combatant: CombatantProgress) -> Content:
    hits = Content(first_and_last(combatant.left))
    if combatant.status == "active":
        return hits
    return Content.assemble(hits, " ", (term(combatant.status), "$text-muted"))
