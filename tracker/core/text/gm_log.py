"""The GM's log: a list of entries, each put into words only when it is shown."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Protocol

from tracker.core.base.language import _
from tracker.core.fight import events
from tracker.core.fight.changes import Clock, Set
from tracker.core.fight.history import History
from tracker.core.rules.steps import DECLARATION
from tracker.core.text.records import describe_record

Tone = Literal["plain", "round", "grave", "quiet", "void"]


class LogEntry(NamedTuple):
    """The sentences for record `n`. The tone decides their style on the screen."""

    n: int
    sentences: Sequence[str]
    tone: Tone = "plain"


class Log(Protocol):
    """What the log pane shows: the GM's log, a player's, or a replay."""

    def __len__(self) -> int: ...

    def __getitem__(self, index: int, /) -> LogEntry: ...


class GmLog:
    """The GM's log of a running fight. Adding a record costs the same however long the fight is."""

    def __init__(self, history: History) -> None:
        self.history = history
        self.records: list[events.Record] = []
        self._followed = 0
        self._entries: dict[int, LogEntry] = {}
        self._voided: dict[int, set[str]] = {}

    def follow(self) -> None:
        """Take in the records that the history has gained since the last call."""
        new, self._followed = self.history.records[self._followed :], len(self.history)
        if new:  # a record can change the words of any earlier one, as a new name does
            self._entries.clear()
        if any(map(changes_the_past, new)):
            self.records, self._voided = [], self.history.voided()
            new = self.history.in_force
        for record in new:
            _add_if_notable(self.records, record)

    def __len__(self) -> int:
        return len(self.records)

    def __getitem__(self, index: int) -> LogEntry:
        record = self.records[index]
        if record.n not in self._entries:
            self._entries[record.n] = log_entry(
                self.history, record, void="" in self._voided.get(record.n, ())
            )
        return self._entries[record.n]


def log_entry(history: History, record: events.Record, *, void: bool = False) -> LogEntry:
    sentences = describe_record(history, record)
    if void:
        return LogEntry(record.n, [_("(void) {sentence}", sentence=sentences[0])], "void")
    return LogEntry(record.n, sentences, _tone(record))


def changes_the_past(record: events.Record) -> bool:
    """Tell whether the record takes back, brings back or corrects an earlier one."""
    return bool(record.corrects) or isinstance(record.event, events.Undone | events.Redone | events.Voided)


def _add_if_notable(shown: list[events.Record], record: events.Record) -> None:
    """Add the record, unless it is an uneventful end of a step. A slider's step replaces the one before."""
    event = record.event
    if isinstance(event, events.Parried) and event.continues and shown and shown[-1].n == record.n - 1:
        shown[-1] = record
    elif not isinstance(event, events.Advanced) or event.step == DECLARATION or _changes_health(record):
        shown.append(record)


def _changes_health(record: events.Record) -> bool:
    return any(isinstance(change, Set) and change.health for change in record.changes)


def _tone(record: events.Record) -> Tone:
    event = record.event
    if isinstance(event, events.Advanced | events.Ended) and any(
        isinstance(change, Clock) and (change.ended or change.step == DECLARATION)
        for change in record.changes
    ):
        return "round"
    if _changes_health(record) or isinstance(event, events.Checked) or any(events.criticals_of(event)):
        return "grave"
    return "quiet" if event.is_routine else "plain"
