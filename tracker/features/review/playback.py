"""Moving through a fight's past. Nothing here changes the save."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tracker.core.fight.changes import Clock
from tracker.core.fight.events import Moved, PickedUp, Record
from tracker.core.fight.topics import Mark, begins_round, involved, mark_of
from tracker.core.fight.visibility import facts
from tracker.core.fight.visibility.state import ids_in_view, view_of
from tracker.core.session.overview import Overview
from tracker.core.session.session import Session
from tracker.core.text.player_log import PlayerLog
from tracker.features.review.replay_log import GuestReplay, Replay, ReplayFilter, ReplayLog


class Stop(NamedTuple):
    """A place on the timeline: the fight after record `n`, which is in this round."""

    n: int
    round: int
    mark: Mark | None = None


class BasePlayback(ABC):
    """A place in a replay, and the ways to move it. A direction is 1 for on and −1 for back.

    `last` is the highest number that an entry has.
    """

    log: ReplayLog
    stops: list[Stop]
    last: int
    _overview: Overview | None = None
    _overview_at = 0

    @abstractmethod
    def actor(self) -> str:
        """Return the id of whom the current entry is mainly about, or "" if it is about nobody."""

    @abstractmethod
    def _overview_now(self) -> Overview: ...

    @property
    def n(self) -> int:
        """The number of the last record that has happened, or 0 at the beginning."""
        return self.log.n

    @property
    def has_next(self) -> bool:
        return self.log.place < len(self.log) - 1

    def overview(self) -> Overview:
        """Return the fight as it stood. It is a new object only after a move."""
        if self._overview is None or self._overview_at != self.n:
            self._overview, self._overview_at = self._overview_now(), self.n
        return self._overview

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

    def _to_nearest(self, numbers: list[int], direction: int) -> None:
        ahead = (n for n in numbers[::direction] if (n - self.n) * direction > 0)
        self.jump(next(ahead, self.stops[-1].n if direction > 0 else 0))


class Playback(BasePlayback):
    """The GM's replay."""

    log: Replay

    def __init__(self, session: Session) -> None:
        self._session = session
        self.history = session.history
        self.log = Replay(self.history)
        self.stops = self._stops_of(self.log.course)
        self.last = len(self.history)

    def actor(self) -> str:
        return next(involved(self.history[self.n]), "") if self.n else ""

    def _overview_now(self) -> Overview:
        return Overview(self._session.view(at=self.n))

    def set_filter(self, wanted: ReplayFilter) -> None:
        """Filter the log, and move on to the first match if none has happened yet."""
        same_course = wanted.undone == self.log.filter.undone
        self.log.set_filter(wanted)
        if not same_course:
            self.stops = self._stops_of(self.log.course)
        if wanted.narrows and self.log.place < 0:
            self.step(1)

    def _stops_of(self, records: Sequence[Record]) -> list[Stop]:
        """Return the timeline's stops. A record that begins a round and is a highlight too gets two."""
        round_number = self.history.opening.round
        stops = [Stop(0, round_number)]
        for record in records:
            if begins_round(record):
                round_number = max(change.round for change in record.changes if isinstance(change, Clock))
                stops.append(Stop(record.n, round_number, "round"))
            if (mark := mark_of(record)) != "round":
                stops.append(Stop(record.n, round_number, mark))
        return stops


class GuestPlayback(BasePlayback):
    """A player's replay. Its stops and marks come from what the seat was told, and from nothing else."""

    def __init__(self, session: Session) -> None:
        self._seat = session.seat
        self._told = PlayerLog(session.history.copy(), session.seat)  # the fight may go on meanwhile
        self._records = list(self._told.told)
        self.log = GuestReplay(self._told)
        self.last = len(self._records)
        self.stops = [Stop(0, session.history.opening.round), *self._stops()]

    def actor(self) -> str:
        return ids_in_view(self._told.at(self.n), self._seat).get(self._true_actor(), "")

    def _true_actor(self) -> str:
        for fact in self._told.facts[self._records[self.n - 1]] if self.n else ():
            match fact:
                case facts.Attack():
                    return fact.result.attacker
                case facts.Hurt() | facts.Spell() | facts.ItemUsed() | facts.Declared() | facts.Parried():
                    return fact.who
                case Moved() | PickedUp():
                    return fact.who
        return ""

    def _overview_now(self) -> Overview:
        view = view_of(self._told.at(self.n), self._seat, self._told.history)
        return Overview(view, shows_morale=False)

    def _stops(self) -> Iterator[Stop]:
        history = self._told.history
        for n, record in zip(self.log.numbers, self._told.in_force, strict=True):
            round_number, _step = history.clock_at(record)
            if begins_round(history[record]):
                yield Stop(n, round_number, "round")
            mark = _seen_mark(self._told.facts[record]) if mark_of(history[record]) else None
            if mark or not begins_round(history[record]):
                yield Stop(n, round_number, mark)


def _seen_mark(seen: Sequence[facts.Fact]) -> Mark | None:
    if any(isinstance(fact, facts.StatusChange) and fact.now == "dead" for fact in seen):
        return "death"
    for fact in seen:
        hurt = fact.hurt if isinstance(fact, facts.Attack) else fact
        if isinstance(hurt, facts.Hurt) and any(critical.severity for critical in hurt.criticals):
            return "critical"
    return None
