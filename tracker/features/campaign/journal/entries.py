"""What the journal holds. Its file leaves out a value that equals its default, so a default never changes."""

from datetime import datetime
from functools import cached_property
from typing import Annotated, Any, Literal

from attrs import frozen

from tracker.core.base.limits import Amount, Label, Length, Name, Prose
from tracker.core.rules.rest import LastingWound
from tracker.core.rules.wound_dice import AmountRoll
from tracker.core.rules.wounds import Wound, summed

Kind = Literal["fight", "rest", "heal", "spell", "days", "award", "use", "give", "restock", "undo", "redo"]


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

    @property
    def total(self) -> Wound:
        return summed([lasting.wound for lasting in self.wounds])


@frozen
class Stage:
    """The state in which a fight had a character from this time on. It leaves out the experience."""

    time: datetime
    state: CharacterState


@frozen
class ValueChange:
    """A changed value of a sheet. `path` is its key, or a list's key, an item's name and that item's key.

    `before` and `after` are JSON, or empty where the sheet leaves the value out.
    """

    path: Annotated[tuple[str, ...], Length(1, 3)]
    before: str = ""
    after: str = ""


@frozen
class Change:
    """What an entry did to one character, whose `name` that was then. `who` is the first name it ever had.

    `points` were earned, and brought it to `new_level` if that is set. Of a fight, `combatant` is its id
    there, and it gives the differences between its `stages`.
    """

    who: Name
    name: Name
    before: CharacterState
    after: CharacterState
    points: int = 0
    new_level: int = 0
    combatant: str = ""
    stages: tuple[Stage, ...] = ()
    had_it: bool = False  # its file had the fight's wounds before the booking, so the stages begin with those
    absent: bool = False  # it was not in the party, so the entry does not count for it
    carried: CharacterState | None = None  # the state at the fight's end, in bookings that have no stages
    values: tuple[ValueChange, ...] = ()  # what the fight or the verb changed on its sheet
    written: tuple[ValueChange, ...] = ()  # what this entry changed on the sheet in its file

    @property
    def changes_the_file(self) -> bool:
        return self.before != self.after or bool(self.written)


@frozen
class Entry:
    """One thing that was done. Which of the other fields are set depends on its `kind`."""

    n: int
    time: datetime
    kind: Kind
    began: datetime | None = None  # fight: its start, which identifies it
    title: Prose = ""  # fight
    save: str = ""  # fight: the name of its file, or the path of one outside the campaign
    hours: Amount = 0  # rest
    active: bool = False  # rest
    cure: Prose = ""  # heal, spell and use: in wound shorthand, or "all"
    amounts: tuple[AmountRoll, ...] = ()  # heal, spell and use: the dice that gave the numbers in `cure`
    patients: tuple[Name, ...] = ()  # all but fight, rest and award: the `who` of each that it is for
    wound: Amount = 0  # heal and days: the number of the wound, or 0 for any
    days: Amount = 0  # days
    suggested: bool = False  # days: each wound that had none got those that the ruleset suggests
    caster: Label = ""  # spell, use and give: the `who` of the one who does it
    spell: Label = ""  # spell
    cost: Amount = 0  # spell
    item: Label = ""  # use, give and restock: the item's name, or the weapon's
    count: int = 0  # give and restock: how many, or 0 where a broken weapon was replaced
    shots: bool = False  # give and restock: `item` is a weapon
    by_player: bool = False  # spell and use: it was entered at a player's seat
    points: int = 0  # award
    reason: Prose = ""  # award
    everyone: bool = False  # rest and award: for all who lived then, whatever is booked later
    changes: tuple[Change, ...] = ()

    @property
    def names(self) -> list[str]:
        """Those whom it is about. The changes hold the dead too, in case a correction lets them live."""
        changes = [change for change in self.changes if change.who in self.patients or not self.patients]
        return [change.name for change in changes if not self.leaves_out(change.before)]

    def leaves_out(self, state: CharacterState) -> bool:
        return state.is_dead and (self.kind == "rest" or self.everyone)

    @property
    def caster_name(self) -> str:
        return change.name if (change := self.change_of(self.caster)) else self.caster

    def change_of(self, who: str) -> Change | None:
        return next((change for change in self.changes if change.who == who and not change.absent), None)


@frozen
class Journal:
    """All entries, in order. The list only grows: an undo and a redo are entries too.

    If one of those has no entry to go with it, the properties raise IndexError.
    """

    entries: tuple[Entry, ...] = ()

    @cached_property
    def _stacks(self) -> tuple[list[Entry], list[Entry], dict[int, Entry]]:
        """What is done, what is undone, and the entry that each undo and redo is about, by its number."""
        done: list[Entry] = []
        undone: list[Entry] = []
        about: dict[int, Entry] = {}
        for entry in self.entries:
            if entry.kind == "undo":
                about[entry.n] = done.pop()
                undone.append(about[entry.n])
            elif entry.kind == "redo":
                about[entry.n] = undone.pop()
                done.append(about[entry.n])
            else:
                done.append(entry)
                undone.clear()
        return done, undone, about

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

    def next_entry(self, kind: Kind, **values: Any) -> Entry:
        """Return an entry that is made now, to follow the last one."""
        return Entry(len(self.entries) + 1, datetime.now().astimezone(), kind, **values)

    def extended(self, entry: Entry) -> "Journal":
        return Journal((*self.entries, entry))

    def changes_of(self, who: str) -> list[tuple[Entry, Change]]:
        """Return each time that the journal has seen a member, whether that has been undone or not."""
        return [(entry, change) for entry in self.entries if (change := entry.change_of(who))]

    def standing_for(self, who: str) -> list[Entry]:
        """Return the entries that count for a member. An undo or a booking in its absence does not."""
        standing: dict[int, Entry] = {}
        for entry in self.entries:
            about = self._stacks[2].get(entry.n, entry)
            if any(change.absent for change in entry.changes if change.who == who):
                continue
            if entry.kind == "undo":
                standing.pop(about.n, None)
            else:
                standing[about.n] = about
        entries = [standing[n] for n in sorted(standing)]
        last = {entry.began: entry for entry in entries if (change := entry.change_of(who)) and change.stages}
        return [entry for entry in entries if last.get(entry.began, entry) is entry]
