"""Stepping through a fight's log, with a filter."""

from bisect import bisect_right
from typing import NamedTuple

from tracker.analysis.timeline import Topic, involved, is_about, is_overruled
from tracker.base.language import N_, _
from tracker.base.strings import folded
from tracker.fight.events import Record
from tracker.fight.history import History
from tracker.text.gm_log import LogEntry, log_entry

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


class Replay:
    """A log that is positioned at record `n`. Later entries are shown faintly.

    `course` holds all records that can be shown, and `records` those of them that pass the filter.
    """

    def __init__(self, history: History) -> None:
        self.history = history
        self.n = 0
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
                record for record in self.records if words in folded(" ".join(self._entry(record).sentences))
            ]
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

    @property
    def place(self) -> int:
        """The index in `records` of the last one at or before `n`, or −1 if there is none."""
        return bisect_right(self.records, self.n, key=lambda record: record.n) - 1

    def step(self, by: int) -> None:
        """Move forward by this many of the filtered records, or back if negative."""
        current = self.place
        target = current + by
        if by < 0 and current >= 0 and self.records[current].n != self.n:
            target += 1  # `n` is filtered out, so the first step back leads to `current` itself
        target = min(target, len(self.records) - 1)
        if by < 0 or target > current:
            self.n = self.records[target].n if target >= 0 else 0

    def __len__(self) -> int:
        return len(self.records)

    def __getitem__(self, index: int) -> LogEntry:
        entry = self._entry(self.records[index])
        return entry._replace(tone="void") if entry.n > self.n else entry

    def _entry(self, record: Record) -> LogEntry:
        if record.n not in self._entries:
            entry = log_entry(self.history, record)
            if mark := self._mark(record):
                first, *rest = entry.sentences
                entry = entry._replace(sentences=[f"[{mark}] {first}", *rest])
            self._entries[record.n] = entry
        return self._entries[record.n]

    def _mark(self, record: Record) -> str:
        """Return the word that marks an undone, void or overruled record, or "" for any other."""
        if record.n not in self._in_force:
            return "" if record.event.kind in ("undo", "redo") else _("undone")
        if void_for := self._voided.get(record.n):
            return _("void") if "" in void_for else _("void in part")
        return _("overruled") if is_overruled(record) else ""
