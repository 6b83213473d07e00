"""All of a fight's records, and the state after any of them."""

from tracker.base.errors import Invalid
from tracker.base.language import _
from tracker.fight.changes import evolve
from tracker.fight.events import Parried, Record, Redone, Undone, Voided
from tracker.fight.state import Fight

# A state is kept for every so many records in force; the others are replayed from the nearest.
_CHECKPOINT_EVERY = 32
_MANY_CHANGES = 100  # a crowd's upkeep is slower to replay than all of those


class History:
    """The file only grows, so undone records stay. Those in force form a path through them all."""

    def __init__(self, opening: Fight) -> None:
        self.opening = opening
        self.fight = opening
        self.records: list[Record] = []
        self.in_force: list[Record] = []
        self._redos: list[tuple[int, ...]] = []
        self._tips = [0]  # after record n, the last record in force
        self._parents = [0]  # before record n, the last record in force
        self._clocks = [(opening.round, opening.step)]
        self._checkpoints = {0: opening}

    def __len__(self) -> int:
        return len(self.records)

    def __getitem__(self, n: int) -> Record:
        if not 1 <= n <= len(self):
            raise Invalid(_("There is no record {n}. The last is {last}.", n=n, last=len(self)))
        return self.records[n - 1]

    def append(self, record: Record) -> None:
        """Raises LookupError, and changes nothing, if the record does not follow from those before."""
        if record.n != len(self) + 1:
            raise LookupError(record.n)
        match record.event:
            case Undone(numbers):
                if not numbers or numbers != tuple(each.n for each in self.in_force[-len(numbers) :]):
                    raise LookupError(numbers)
                del self.in_force[-len(numbers) :]
                self._redos.append(numbers)
                self.fight = self._replayed(self._parents[numbers[0]])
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
        self._parents.append(self._tips[-1])
        self._tips.append(self.in_force[-1].n if self.in_force else 0)
        self._clocks.append((self.fight.round, self.fight.step))

    def at(self, n: int) -> Fight:
        """The state after record n; 0 is the opening."""
        return self._replayed(self._tips[self[n].n] if n else 0)

    def clock_at(self, n: int) -> tuple[int, int]:
        """The round and step after record n."""
        return self._clocks[n]

    @property
    def undoable(self) -> tuple[int, ...]:
        """The last record in force, or the whole run of slider steps that it ends."""
        numbers: list[int] = []
        for record in reversed(self.in_force):
            numbers.insert(0, record.n)
            if not (isinstance(record.event, Parried) and record.event.continues):
                break
        return tuple(numbers)

    @property
    def redoable(self) -> tuple[int, ...]:
        return self._redos[-1] if self._redos else ()

    def voided(self) -> dict[int, set[str]]:
        """The records that are void or entered anew, each with whom for; an empty id is everyone."""
        found: dict[int, set[str]] = {}
        for record in self.in_force:
            if isinstance(record.event, Voided):
                found.setdefault(record.event.record, set()).add(record.event.only)
            elif record.corrects:
                found.setdefault(record.corrects, set()).add("")
        return found

    def entries(self, record: Record) -> list[Record]:
        """The record, and those that it enters anew, back to the first."""
        found = [record]
        while 0 < found[-1].corrects < found[-1].n:
            found.append(self[found[-1].corrects])
        return found

    def _replayed(self, tip: int) -> Fight:
        if tip == self._tips[-1]:
            return self.fight
        path: list[Record] = []
        while tip not in self._checkpoints:
            path.append(self[tip])
            tip = self._parents[tip]
        return evolve(self._checkpoints[tip], (each for record in path[::-1] for each in record.changes))
