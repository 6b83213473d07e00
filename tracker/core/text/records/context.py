"""Looking up what a record refers to only by id."""

from collections.abc import Iterable
from functools import cached_property
from typing import TypeVar

from tracker.core.fight.changes import Join, evolve
from tracker.core.fight.events import Record
from tracker.core.fight.history import History
from tracker.core.fight.sheet import Sheet
from tracker.core.fight.state import Fight
from tracker.core.text import words

T = TypeVar("T")


class RecordContext:
    """A record with its history. The record may be the next one, which is not yet appended."""

    def __init__(self, history: History, record: Record) -> None:
        self.history = history
        self.record = record

    @cached_property
    def fight_before(self) -> Fight:
        return self.history.at(self.record.n - 1)

    @cached_property
    def fight_after(self) -> Fight:
        return evolve(self.fight_before, self.record.changes)

    def changes(self, kind: type[T]) -> list[T]:
        """Return the record's changes of this kind."""
        return [change for change in self.record.changes if isinstance(change, kind)]

    def sheet(self, who: str) -> Sheet:
        """Return the combatant's latest sheet, so that a new name is used throughout the log."""
        if combatant := self.history.fight.roster.get(who):
            return combatant.sheet
        for join in self.changes(Join):
            if join.combatant.id == who:
                return join.combatant.sheet
        # The record that added the combatant may have been undone since.
        combatant = self.history.at(min(self.record.n, len(self.history))).roster.get(who)
        return combatant.sheet if combatant else Sheet(who, side="?", hits=1)

    def name(self, who: str) -> str:
        return self.sheet(who).name

    def names(self, ids: Iterable[str]) -> str:
        return words.names([self.name(who) for who in ids])
