"""A fight's records, and its state after any one of them."""

from bisect import bisect_right
from copy import copy
from datetime import datetime

from tracker.core.base.errors import Invalid
from tracker.core.base.language import _
from tracker.core.fight.changes import evolve
from tracker.core.fight.events import Parried, Record, Redone, Undone, Voided
from tracker.core.fight.state import Fight

# An earlier state is replayed from the nearest checkpoint. One is stored at regular intervals, and after
# any record that is slow to replay, such as the upkeep of a crowd.
_CHECKPOINT_EVERY = 32
_MANY_CHANGES = 100


class History:
    """The records of a fight, numbered from 1. `history[n]` is record n.

    A save only grows, so an undo is one more record, and the records that it undoes stay. `records` has
    them all. `in_force` has only those whose changes lead from the `opening` state to the current `fight`:
    no undone records, and no undos or redos. A voided record stays in force, and so does its void.
    `began` is known for a saved fight. Its branches and copies have the same.
    """

    def __init__(self, opening: Fight, began: datetime | None = None) -> None:
        self.opening, self.began = opening, began
        self.fight = opening
        self.records: list[Record] = []
        self.in_force: list[Record] = []
        self._redos: list[tuple[int, ...]] = []  # a stack of what each undo took back
        # These three are indexed by record number, with 0 for the opening.
        self._last_after = [0]  # the last record in force after record n
        self._last_before = [0]  # the last record in force before record n
        self._clocks = [(opening.round, opening.step)]
        self._checkpoints = {0: opening}

    def __len__(self) -> int:
        return len(self.records)

    def __getitem__(self, n: int) -> Record:
        if not 1 <= n <= len(self):
            raise Invalid(_("There is no record {n}. The last is {last}.", n=n, last=len(self)))
        return self.records[n - 1]

    def copy(self) -> "History":
        """Return a history that can be appended to without changing this one."""
        other = copy(self)
        vars(other).update(
            {name: copy(value) for name, value in vars(self).items() if isinstance(value, list | dict)}
        )
        return other

    def up_to(self, n: int) -> "History":
        """Return the history as it was after record n."""
        if n == len(self):
            return self
        earlier = History(self.opening, self.began)
        for record in self.records[:n]:
            earlier.append(record)
        return earlier

    def append(self, record: Record) -> None:
        """Add a record and apply it.

        Raise LookupError, and change nothing, if it does not follow from the records before it.
        """
        if record.n != len(self) + 1:
            raise LookupError(record.n)
        match record.event:
            case Undone(numbers):
                if not numbers or numbers != tuple(undone.n for undone in self.in_force[-len(numbers) :]):
                    raise LookupError(numbers)
                del self.in_force[-len(numbers) :]
                self._redos.append(numbers)
                self.fight = self._replayed(self._last_before[numbers[0]])
            case Redone(numbers):
                if not numbers or numbers != self.redoable:
                    raise LookupError(numbers)
                self.in_force += [self[n] for n in self._redos.pop()]
                self.fight = self._replayed(numbers[-1])
            case _:
                self.fight = evolve(self.fight, record.changes)
                self.in_force.append(record)
                self._redos.clear()
                if len(self.in_force) % _CHECKPOINT_EVERY == 0 or len(record.changes) > _MANY_CHANGES:
                    self._checkpoints[record.n] = self.fight
        self.records.append(record)
        self._last_before.append(self._last_after[-1])
        self._last_after.append(self.in_force[-1].n if self.in_force else 0)
        self._clocks.append((self.fight.round, self.fight.step))

    def at(self, n: int) -> Fight:
        """Return the state after record n, or the opening state for 0."""
        return self._replayed(self._last_after[self[n].n] if n else 0)

    def at_end_of(self, round_: int) -> Fight:
        """Return the state just before the upkeep of a round that is over."""
        upkeep = bisect_right(self.in_force, round_, key=lambda record: self._clocks[record.n][0])
        return self.at(self.in_force[upkeep].n - 1)

    def clock_at(self, n: int) -> tuple[int, int]:
        """Return the round and step after record n."""
        return self._clocks[n]

    @property
    def undoable(self) -> tuple[int, ...]:
        """The records that undo would take back: the last in force, or a whole run of slider steps."""
        numbers: list[int] = []
        for record in reversed(self.in_force):
            numbers.insert(0, record.n)
            if not (isinstance(record.event, Parried) and record.event.continues):
                break
        return tuple(numbers)

    @property
    def redoable(self) -> tuple[int, ...]:
        """The records that redo would bring back."""
        return self._redos[-1] if self._redos else ()

    def voided(self) -> dict[int, set[str]]:
        """Map the number of each voided or amended record to the combatants for whom it is void.

        An empty id stands for everyone.
        """
        voided: dict[int, set[str]] = {}
        for record in self.in_force:
            if isinstance(record.event, Voided):
                voided.setdefault(record.event.record, set()).add(record.event.only)
            elif record.corrects:
                voided.setdefault(record.corrects, set()).add("")
        return voided

    def corrected_state(self, record: Record) -> Fight | None:
        """Return the state in which the record that this one corrects was first entered, if there is one."""
        return self.at(self.entries(record)[-1].n - 1) if record.corrects else None

    def entries(self, record: Record) -> list[Record]:
        """Return the record, then the one that it amends, and so on back to the original."""
        versions = [record]
        while 0 < versions[-1].corrects < versions[-1].n:
            versions.append(self[versions[-1].corrects])
        return versions

    def _replayed(self, last: int) -> Fight:
        """Return the state in which record `last` is the last one in force."""
        if last == self._last_after[-1]:
            return self.fight
        path: list[Record] = []
        while last not in self._checkpoints:
            path.append(self[last])
            last = self._last_before[last]
        return evolve(
            self._checkpoints[last], (change for record in reversed(path) for change in record.changes)
        )
