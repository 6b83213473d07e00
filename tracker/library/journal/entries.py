"""What the journal holds. Its file leaves out a value that equals its default, so a default never changes."""

from datetime import datetime
from functools import cached_property
from typing import Literal

from attrs import frozen

from tracker.base.limits import Amount, Label, Name, Prose
from tracker.rules.rest import LastingWound
from tracker.rules.wound_dice import AmountRoll

Kind = Literal["fight", "rest", "heal", "spell", "days", "award", "undo", "redo"]


@frozen
class CharacterState:
    """What fights and the time between them change. `stabilised` has stopped a death from too many hits."""

    wounds: tuple[LastingWound, ...] = ()
    stabilised: bool = False
    power_spent: Amount = 0
    experience: int = 0

    @property
    def is_dead(self) -> bool:
        return any(lasting.wound.dead for lasting in self.wounds)


@frozen
class Change:
    """What an entry did to one character, whose `name` that was then. `who` is the first name it ever had.

    `points` were earned, and brought it to `new_level` if that is set. Of a fight, `combatant` is its id
    there, and `carried` the state in which it left, unless a later fight had already replaced that.
    """

    who: Name
    name: Name
    before: CharacterState
    after: CharacterState
    points: int = 0
    new_level: int = 0
    combatant: str = ""
    carried: CharacterState | None = None


@frozen
class Entry:
    """One thing that the GM did. Which of the other fields are set depends on its `kind`."""

    n: int
    time: datetime
    kind: Kind
    began: datetime | None = None  # fight: its start, which identifies it
    title: Prose = ""  # fight
    save: str = ""  # fight: the name of its file, or the path of one outside the campaign
    hours: Amount = 0  # rest
    active: bool = False  # rest
    cure: Prose = ""  # heal and spell: in wound shorthand, or "all"
    amounts: tuple[AmountRoll, ...] = ()  # heal and spell: the dice that gave the numbers in `cure`
    patients: tuple[Name, ...] = ()  # heal, spell and days: each one's `who`
    wound: Amount = 0  # heal and days: the number of the wound, or 0 for any
    days: Amount = 0  # days
    caster: Label = ""  # spell: its `who`
    spell: Label = ""  # spell
    cost: Amount = 0  # spell
    points: int = 0  # award
    reason: Prose = ""  # award
    changes: tuple[Change, ...] = ()

    @property
    def names(self) -> list[str]:
        """Those whom it is about. A rest holds the dead too, in case a correction lets them live."""
        changes = [change for change in self.changes if change.who in self.patients or not self.patients]
        return [change.name for change in changes if not (self.kind == "rest" and change.before.is_dead)]

    @property
    def caster_name(self) -> str:
        return change.name if (change := self.change_of(self.caster)) else self.caster

    def change_of(self, who: str) -> Change | None:
        return next((change for change in self.changes if change.who == who), None)


@frozen
class Journal:
    """It only grows: undo and redo are entries too. Working out the rest raises IndexError if they misfit."""

    entries: tuple[Entry, ...] = ()

    @cached_property
    def _stacks(self) -> tuple[list[Entry], list[Entry]]:
        done: list[Entry] = []
        undone: list[Entry] = []
        for entry in self.entries:
            if entry.kind == "undo":
                undone.append(done.pop())
            elif entry.kind == "redo":
                done.append(undone.pop())
            else:
                done.append(entry)
                undone.clear()
        return done, undone

    @property
    def done(self) -> list[Entry]:
        """The entries that are not undone. The last is the next to undo."""
        return self._stacks[0]

    @property
    def undone(self) -> list[Entry]:
        """The entries that can be redone. The last is the next."""
        return self._stacks[1]

    @cached_property
    def in_force(self) -> list[Entry]:
        """Like `done`, but a fight that was booked again has only its last booking, in the first's place."""
        return list({entry.began or entry.n: entry for entry in self.done}.values())

    def booking_of(self, began: datetime) -> Entry | None:
        return next((entry for entry in self.in_force if entry.began == began), None)
