"""Stepping through a fight's log, with a filter."""

from abc import ABC, abstractmethod
from bisect import bisect_right
from typing import NamedTuple

from tracker.core.base.language import N_, _
from tracker.core.base.strings import folded
from tracker.core.fight.events import Record
from tracker.core.fight.history import History
from tracker.core.fight.topics import Topic, involved, is_about, is_overruled
from tracker.core.text.gm_log import LogEntry, log_entry
from tracker.core.text.player_log import PlayerLog
from tracker.core.text.sentence import joined

_TOPICS: dict[Topic, str] = {
    "attack": N_("attacks"),
    "critical": N_("criticals"),
    "death": N_("deaths"),
    "spell": N_("spells and effects"),
    "wound": N_("wounds and healing"),
    "morale": N_("morale and flight"),
    "declaration": N_("declarations"),
    "note": N_("notes"),
    "overruled": N_("overrulings and corrections"),
}


def topic_names() -> dict[Topic, str]:
    return {topic: _(name) for topic, name in _TOPICS.items()}


class ReplayFilter(NamedTuple):
    """Limits a replay to a combatant's id, a topic and a search text. `undone` adds the undone records."""

    who: str = ""
    topic: Topic | None = None
    words: str = ""
    undone: bool = False

    @property
    def narrows(self) -> bool:
        """Whether it can leave out a record that is in force."""
        return bool(self.who or self.topic or self.words)


class ReplayLog(ABC):
    """A log of the entries with these `numbers`, positioned at entry `n`. Later ones are shown faintly."""

    numbers: list[int]
    n = 0

    @abstractmethod
    def entry(self, n: int) -> LogEntry: ...

    @property
    def place(self) -> int:
        """The index of the last entry at or before `n`, or −1 if there is none."""
        return bisect_right(self.numbers, self.n) - 1

    def step(self, by: int) -> None:
        """Move forward by this many entries, or back if negative."""
        current = self.place
        target = current + by
        if by < 0 and current >= 0 and self.numbers[current] != self.n:
            target += 1  # `n` is left out, so the first step back leads to `current` itself
        target = min(target, len(self) - 1)
        if by < 0 or target > current:
            self.n = self.numbers[target] if target >= 0 else 0

    def __len__(self) -> int:
        return len(self.numbers)

    def __getitem__(self, index: int) -> LogEntry:
        entry = self.entry(self.numbers[index])
        return entry._replace(tone="void") if entry.n > self.n else entry


class GuestReplay(ReplayLog):
    """The replay of a player's log, by that log's own numbers."""

    def __init__(self, source: PlayerLog) -> None:
        self.source = source
        self._entries = list(source.told.values())
        self.numbers = [source.told[n].n for n in source.in_force]

    def entry(self, n: int) -> LogEntry:
        return self._entries[n - 1]


class Replay(ReplayLog):
    """The GM's replay.

    `course` holds all records that can be shown, and `records` those of them that pass the filter.
    """

    def __init__(self, history: History) -> None:
        self.history = history
        self._entries: dict[int, LogEntry] = {}
        self._voided = history.voided()
        self._in_force = {record.n for record in history.in_force}
        self.set_filter(ReplayFilter())

    def set_filter(self, wanted: ReplayFilter) -> None:
        self.filter = wanted
        self.course = self.history.records if wanted.undone else self.history.in_force
        self.records = self.course
        if wanted.who:
            self.records = [record for record in self.records if wanted.who in involved(record)]
        if wanted.topic:
            self.records = [record for record in self.records if is_about(record, wanted.topic)]
        if words := folded(wanted.words):
            self.records = [
                record for record in self.records if words in folded(" ".join(self.entry(record.n).sentences))
            ]
        self.numbers = [record.n for record in self.records]
        if not wanted.undone and self.n not in self._in_force:
            self.n = max((n for n in self._in_force if n < self.n), default=0)

    def filter_in_words(self) -> list[str]:
        """Return a few words for each part of the filter that is set."""
        who, topic, words, undone = self.filter
        parts = [
            self.history.fight[who].name if who else "",
            _(_TOPICS[topic]) if topic else "",
            f"“{words}”" if words else "",
            _("with what was undone") if undone else "",
        ]
        return [part for part in parts if part]

    def entry(self, n: int) -> LogEntry:
        if n not in self._entries:
            record = self.history[n]
            entry = log_entry(self.history, record)
            if mark := self._mark(record):
                first, *rest = entry.sentences
                entry = entry._replace(sentences=[joined(f"[{mark}] ", first), *rest])
            self._entries[n] = entry
        return self._entries[n]

    def _mark(self, record: Record) -> str:
        """Return the word that marks an undone, void or overruled record, or "" for any other."""
        if record.n not in self._in_force:
            return "" if record.event.kind in ("undo", "redo") else _("undone")
        if void_for := self._voided.get(record.n):
            return _("void") if "" in void_for else _("void in part")
        return _("overruled") if is_overruled(record) else ""
