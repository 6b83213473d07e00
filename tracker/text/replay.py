"""A whole log to move about in, narrowed to what the reader is looking for."""

from bisect import bisect_right
from typing import NamedTuple

from tracker.analysis.timeline import Topic, involved, is_about, is_overruled
from tracker.base.language import _
from tracker.base.strings import folded
from tracker.fight.events import Record
from tracker.fight.history import History
from tracker.text.gm_log import LogEntry, log_entry


class ReplayFilter(NamedTuple):
    who: str = ""
    topic: Topic | None = None
    words: str = ""
    undone: bool = False


class Replay:
    """A chronicle that stands at record `n`. What comes after that is shown faintly."""

    def __init__(self, history: History) -> None:
        self.history = history
        self.n = 0
        self._told: dict[int, LogEntry] = {}
        self._voided = history.voided()
        self._in_force = {each.n for each in history.in_force}
        self.sift(ReplayFilter())

    def sift(self, sieve: ReplayFilter) -> None:
        self.sieve = sieve
        self.course = self.history.records if sieve.undone else self.history.in_force
        self.records = self.course
        if sieve.who:
            self.records = [each for each in self.records if sieve.who in involved(each)]
        if sieve.topic:
            self.records = [each for each in self.records if is_about(each, sieve.topic)]
        if wanted := folded(sieve.words):
            self.records = [
                each for each in self.records if wanted in folded(" ".join(self._passage(each).sentences))
            ]
        if not sieve.undone and self.n not in self._in_force:
            self.n = max((n for n in self._in_force if n < self.n), default=0)

    @property
    def place(self) -> int:
        """Of the last record that has happened; −1 before the first."""
        return bisect_right(self.records, self.n, key=lambda each: each.n) - 1

    def step(self, by: int) -> None:
        place = self.place
        between = place >= 0 and self.records[place].n != self.n
        to = min(place + by + (between and by < 0), len(self.records) - 1)
        if by < 0 or to > place:
            self.n = self.records[to].n if to >= 0 else 0

    def __len__(self) -> int:
        return len(self.records)

    def __getitem__(self, place: int) -> LogEntry:
        passage = self._passage(self.records[place])
        return passage._replace(tone="void") if passage.n > self.n else passage

    def _passage(self, record: Record) -> LogEntry:
        if record.n not in self._told:
            passage = log_entry(self.history, record)
            if mark := self._mark(record):
                first, *rest = passage.sentences
                passage = passage._replace(sentences=[f"[{mark}] {first}", *rest])
            self._told[record.n] = passage
        return self._told[record.n]

    def _mark(self, record: Record) -> str:
        if record.n not in self._in_force:
            return "" if record.event.kind in ("undo", "redo") else _("undone")
        if whom := self._voided.get(record.n):
            return _("void") if "" in whom else _("void in part")
        return _("overruled") if is_overruled(record) else ""
