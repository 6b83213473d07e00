"""The log as a reader sees it: a row of passages, each put into words only when it is asked for."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Protocol

from tracker.base.language import _
from tracker.fight import events as e
from tracker.fight.changes import Clock, Set
from tracker.fight.history import History
from tracker.rules.steps import DECLARATION
from tracker.text.records import describe_record

Tone = Literal["plain", "round", "grave", "quiet", "void"]

# These change what earlier passages say.
_REWRITING = e.Undone | e.Redone | e.Voided | e.Edited


class LogEntry(NamedTuple):
    n: int
    sentences: Sequence[str]
    tone: Tone = "plain"


class Log(Protocol):
    def __len__(self) -> int: ...

    def __getitem__(self, place: int, /) -> LogEntry: ...


class GmLog:
    """The GM's. It follows a history at a cost that does not grow with the fight's length."""

    def __init__(self, history: History) -> None:
        self.history = history
        self.records: list[e.Record] = []
        self._followed = 0
        self._told: dict[int, LogEntry] = {}
        self._voided: dict[int, set[str]] = {}

    def follow(self) -> None:
        new, self._followed = self.history.records[self._followed :], len(self.history)
        if any(isinstance(each.event, _REWRITING) or each.corrects for each in new):
            self.records, self._told, self._voided = [], {}, self.history.voided()
            new = self.history.in_force
        for record in new:
            add_if_worth_telling(self.records, record)

    def __len__(self) -> int:
        return len(self.records)

    def __getitem__(self, place: int) -> LogEntry:
        record = self.records[place]
        if record.n not in self._told:
            self._told[record.n] = log_entry(self.history, record, void="" in self._voided.get(record.n, ()))
        return self._told[record.n]


def log_entry(history: History, record: e.Record, *, void: bool = False) -> LogEntry:
    sentences = describe_record(history, record)
    if void:
        return LogEntry(record.n, [_("(void) {sentence}", sentence=sentences[0])], "void")
    return LogEntry(record.n, sentences, _tone(record))


def add_if_worth_telling(kept: list[e.Record], record: e.Record) -> None:
    """Not the end of a step that changed nothing for anyone, and of a slider's run only the last step."""
    event = record.event
    if isinstance(event, e.Parried) and event.continues and kept and kept[-1].n == record.n - 1:
        kept[-1] = record
    elif not isinstance(event, e.Advanced) or event.step == DECLARATION or _fells(record):
        kept.append(record)


def _fells(record: e.Record) -> bool:
    return any(isinstance(change, Set) and change.health for change in record.changes)


def _tone(record: e.Record) -> Tone:
    event = record.event
    if isinstance(event, e.Advanced | e.Ended) and any(
        isinstance(each, Clock) and (each.ended or each.step == DECLARATION) for each in record.changes
    ):
        return "round"
    if _fells(record) or isinstance(event, e.Checked) or any(e.criticals_of(event)):
        return "grave"
    return "quiet" if isinstance(event, e.Declared | e.Parried | e.InitiativeSet | e.Edited) else "plain"
