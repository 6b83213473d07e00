"""Moving through a fight's past. Nothing here changes the save."""

from collections.abc import Sequence
from typing import NamedTuple

from tracker.analysis.timeline import Mark, begins_round, involved, mark_of
from tracker.fight.changes import Clock
from tracker.fight.events import Record
from tracker.session.overview import Overview
from tracker.session.session import Session
from tracker.text.replay import Replay, ReplayFilter


class Stop(NamedTuple):
    """A place on the timeline: the fight after record `n`, which is in this round."""

    n: int
    round: int
    mark: Mark | None = None


class Playback:
    """The GM's place in a replay, and the ways to move it. A direction is 1 for on and −1 for back."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.history = session.history
        self.log = Replay(self.history)
        self.stops = self._stops_of(self.log.course)
        self._overview = Overview(session.view(at=0))
        self._overview_at = 0

    @property
    def n(self) -> int:
        """The number of the last record that has happened, or 0 at the beginning."""
        return self.log.n

    @property
    def has_next(self) -> bool:
        return self.log.place < len(self.log) - 1

    def overview(self) -> Overview:
        """Return the fight as it stood. It is a new object only after a move."""
        if self._overview_at != self.n:
            self._overview = Overview(self._session.view(at=self.n), before=self._overview)
            self._overview_at = self.n
        return self._overview

    def actor(self) -> str:
        """Return the id of whom the current record is mainly about, or "" if it is about nobody."""
        return next(involved(self.history[self.n]), "") if self.n else ""

    def jump(self, n: int) -> None:
        self.log.n = n

    def step(self, direction: int) -> None:
        self.log.step(direction)

    def to_end(self) -> None:
        self.jump(self.stops[-1].n)

    def to_round(self, direction: int) -> None:
        self._to_nearest([stop.n for stop in self.stops if stop.mark == "round"], direction)

    def to_highlight(self, direction: int) -> None:
        """Move to the nearest critical, death or morale check."""
        self._to_nearest([stop.n for stop in self.stops if stop.mark not in (None, "round")], direction)

    def set_filter(self, wanted: ReplayFilter) -> None:
        """Filter the log, and move on to the first match if none has happened yet."""
        same_course = wanted.undone == self.log.filter.undone
        self.log.set_filter(wanted)
        if not same_course:
            self.stops = self._stops_of(self.log.course)
        if wanted.narrows and self.log.place < 0:
            self.step(1)

    def _to_nearest(self, numbers: list[int], direction: int) -> None:
        ahead = (n for n in numbers[::direction] if (n - self.n) * direction > 0)
        self.jump(next(ahead, self.stops[-1].n if direction > 0 else 0))

    def _stops_of(self, records: Sequence[Record]) -> list[Stop]:
        """A record that begins a round and is a highlight too gets a stop for each."""
        round_number = self.history.opening.round
        stops = [Stop(0, round_number)]
        for record in records:
            if begins_round(record):
                round_number = max(change.round for change in record.changes if isinstance(change, Clock))
                stops.append(Stop(record.n, round_number, "round"))
            if (mark := mark_of(record)) != "round":
                stops.append(Stop(record.n, round_number, mark))
        return stops
