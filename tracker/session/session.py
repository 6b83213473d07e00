"""A seat at a saved fight: commands go in, and records come out once they are on the disk."""

from collections.abc import Callable
from pathlib import Path

from tracker.base.bundled import is_example
from tracker.base.errors import FileFault, Refusal
from tracker.base.language import _
from tracker.commands.parser import Command
from tracker.engine.dice import AutoDice, DiceSource
from tracker.engine.draft import Draft
from tracker.fight.events import Event, Record, attacks_of, criticals_of
from tracker.fight.history import History
from tracker.fight.seats import GAME_MASTER, Seat
from tracker.fight.state import Fight
from tracker.library.library import Library
from tracker.store.save import Save


class Stale(Refusal):
    """The fight has changed since the result was shown, and the result with it."""


class Session:
    def __init__(self, path: Path, library: Library, seat: Seat = GAME_MASTER) -> None:
        self.save = Save(path)
        self.library = library
        self.seat = seat
        self._unlearned = ""
        self._is_example = is_example(path)

    @property
    def history(self) -> History:
        return self.save.history

    @property
    def fight(self) -> Fight:
        return self.save.history.fight

    def draft(self, command: Command, desk: DiceSource | None = None) -> Draft:
        return Draft(self.history, command, desk or AutoDice(), self.library, self.seat)

    def preview(self, command: Command) -> Record:
        """The record that it would make. Nothing is saved."""
        return _decide(self.draft(command))

    def do(
        self, command: Command, desk: DiceSource | None = None, agreed: Callable[[Record], bool] | None = None
    ) -> Record:
        """Decide under the lock. Where a result has been shown, `agreed` says whether this is still it."""
        if self._is_example:
            raise FileFault(_("The examples are never changed. Start a fight of your own from one."))

        def checked(_history: History) -> Record:
            record = _decide(self.draft(command, desk))
            if agreed and not agreed(record):
                raise Stale(_("Another terminal has changed the fight. Nothing was applied; look again."))
            return record

        self.library.refresh_tables()
        record = self.save.append(checked)
        if _read_in_print(record.event):
            self._learn(record)
        return record

    def _learn(self, record: Record) -> None:
        """The command is saved, so a fault here is only mentioned."""
        from tracker.library.learning import learn  # a fight without the book never needs it

        try:
            learn(record, self.history, self.library)
        except Refusal as refusal:
            self._unlearned = _("What you read in the book could not be remembered. {reason}", reason=refusal)

    def notices(self) -> list[str]:
        """What the GM must be told about the files, each once."""
        told = [
            _("The save needed a repair. What was there is kept in {path}.", path=path)
            for path in self.save.kept_aside
        ]
        self.save.kept_aside.clear()
        if self.seat.role == "gm":
            told += self.library.notices()
        unlearned, self._unlearned = self._unlearned, ""
        return [*told, unlearned] if unlearned else told


def _decide(draft: Draft) -> Record:
    from tracker.engine.decide import decide  # a fight that is only looked at never needs the rules

    return decide(draft)


def _read_in_print(event: Event) -> bool:
    sources = [reading.source for blow in attacks_of(event) for reading in blow.readings]
    return "book" in sources or any(each.source == "book" for _who, each in criticals_of(event))
