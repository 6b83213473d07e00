"""A whole fight in one line, with its rounds, criticals, deaths and morale checks."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from textual import events
from textual.content import Content
from textual.message import Message
from textual.reactive import reactive
from textual.widget import Widget

from tracker.core.base.language import _
from tracker.core.fight.topics import MARKS, Mark
from tracker.features.review.playback import Stop

_SIGNS: dict[Mark, tuple[str, str]] = {
    "death": ("X", "bold $error"),
    "morale": ("M", "bold $boon"),
    "critical": ("*", "bold $warning"),
    "round": ("│", "$foreground"),
}
_NOW = ("●", "bold $accent")
_PAST = ("━", "$primary")
_FUTURE = ("─", "$foreground 30%")


def timeline_legend() -> str:
    return _("On the timeline: │ a new round · * a critical · X a death · M a morale check · ● now")


class Track:
    """The stops laid out in `width` columns. `cells` has the stop that each column shows and leads to.

    A round's bar has a column to itself. Only where the bars would crowd out all else is every second or
    third one drawn. Any other column shows the gravest of its stops, or else leads to the stop before it.
    """

    def __init__(self, stops: Sequence[Stop], width: int) -> None:
        self.stops, self.width = stops, width
        rounds = [index for index, stop in enumerate(stops) if stop.mark == "round"]
        bars = set(rounds[:: ceil(3 * len(rounds) / width) or 1])
        # A bar takes two columns, so that the stops on both sides of it keep clear of it.
        shared = max(0, width - 1 - 2 * len(bars))
        gravity = [*MARKS, None].index
        gravest: dict[int, Stop] = {}
        self._columns: list[int] = []
        bars_before = 0
        for index, stop in enumerate(stops):
            column = index * shared // max(1, len(stops) - 1) + 2 * bars_before
            if index in bars:
                column += 1
                bars_before += 1
            elif stop.mark == "round":
                stop = stop._replace(mark=None)
            self._columns.append(column)
            gravest[column] = min(gravest.get(column, stop), stop, key=lambda rival: gravity(rival.mark))
        self.cells = [gravest[0]]
        for column in range(1, width):
            self.cells.append(gravest.get(column, self.cells[-1]._replace(mark=None)))

    def column_of(self, n: int) -> int:
        return self._columns[bisect_right(self.stops, n, key=lambda stop: stop.n) - 1]

    def round_numbers(self) -> str:
        """Return the number of each round under its bar, as far as there is room."""
        text = ""
        for column, stop in enumerate(self.cells):
            label = str(stop.round)
            if (column == 0 or stop.mark == "round") and len(text) <= column <= self.width - len(label):
                text = f"{text:<{column}}{label} "
        return text[: self.width]


class Timeline(Widget):
    """Shows where record `now` lies in the fight. A second row, if it is given one, numbers the rounds."""

    ALLOW_SELECT = False

    stops: reactive[Sequence[Stop]] = reactive(())
    now = reactive(0)

    @dataclass
    class Clicked(Message):
        """The user wants to see the fight after record `n`."""

        n: int

    def __init__(self, stops: Sequence[Stop]) -> None:
        super().__init__()
        self.set_reactive(Timeline.stops, stops)
        self._track: Track | None = None

    @property
    def track(self) -> Track:
        width = max(1, self.size.width)
        if self._track is None or self._track.stops is not self.stops or self._track.width != width:
            self._track = Track(self.stops, width)
        return self._track

    def render(self) -> Content:
        track = self.track
        now = track.column_of(self.now)
        signs = [
            _SIGNS[stop.mark] if stop.mark else _PAST if column < now else _FUTURE
            for column, stop in enumerate(track.cells)
        ]
        signs[min(now, track.width - 1)] = _NOW
        return Content.assemble(*signs, "\n", (track.round_numbers(), "$text-muted"))

    def on_click(self, event: events.Click) -> None:
        if (offset := event.get_content_offset(self)) is not None:
            self.post_message(self.Clicked(self.track.cells[offset.x].n))
