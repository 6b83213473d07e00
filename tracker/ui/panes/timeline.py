"""A whole fight in one line, with its criticals, deaths and morale checks."""

from bisect import bisect_right
from collections.abc import Callable, Sequence

from tracker.analysis.timeline import MARKS, Mark, begins_round, mark_of
from tracker.base.language import _
from tracker.fight.events import Record
from tracker.ui.kit.ink import Line, Span

_SIGNS: dict[Mark | None, tuple[str, str]] = {
    "death": ("X", "harm"),
    "morale": ("M", "boon"),
    "critical": ("*", "warn"),
    "round": ("│", "title"),
    None: ("─", "frame"),
}


def legend() -> str:
    return _("On the timeline: │ a new round · * a critical · X a death · M a morale check · ● now")


class Timeline:
    def __init__(self, records: Sequence[Record]) -> None:
        self.numbers = [0, *(each.n for each in records)]
        self._marks = [None, *map(mark_of, records)]
        self.highlights = [
            n for n, mark in zip(self.numbers, self._marks, strict=True) if mark not in (None, "round")
        ]
        self.rounds = [0, *(each.n for each in records if begins_round(each))]
        self._cells: list[tuple[int, Mark | None]] = []

    def line(self, n: int, width: int, jump: Callable[[int], None]) -> Line:
        if len(self._cells) != width:
            self._cells = self._laid_out(width)

        def span(to: int, text: str, tone: str) -> Span:
            return Span(text, tone, lambda _column: jump(to))

        now = self._column(bisect_right(self.numbers, n) - 1, width)
        return [
            span(to, *(("●", "key") if column == now else _SIGNS[mark]))
            for column, (to, mark) in enumerate(self._cells)
        ]

    def _column(self, place: int, width: int) -> int:
        return place * (width - 1) // max(1, len(self.numbers) - 1)

    def _laid_out(self, width: int) -> list[tuple[int, Mark | None]]:
        """Each column has the gravest of its records, and an empty one leads to the record before it."""
        rank = [*MARKS, None].index
        gravest: dict[int, tuple[int, Mark | None]] = {}
        for place, (n, mark) in enumerate(zip(self.numbers, self._marks, strict=True)):
            column = self._column(place, width)
            if column not in gravest or rank(mark) < rank(gravest[column][1]):
                gravest[column] = (n, mark)
        cells = [gravest[0]]
        for column in range(1, width):
            cells.append(gravest.get(column, (cells[-1][0], None)))
        return cells
