"""One seat at one fight: commands go in, and records come out once they are saved."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import ClassVar, Protocol, Self

from tracker.core.base.bundled import is_example
from tracker.core.base.errors import FileFault, Invalid, Refusal
from tracker.core.base.files import is_missing_or_empty, toml_files
from tracker.core.base.language import _
from tracker.core.base.limits import LONGEST_TEXT
from tracker.core.commands import verbs
from tracker.core.commands.command import Command
from tracker.core.engine.decide import decide
from tracker.core.engine.dice import AutoDice, DiceSource
from tracker.core.engine.draft import Draft
from tracker.core.engine.players import parse_for_player
from tracker.core.experience.points import check_overruled_line
from tracker.core.fight.events import Awarded, Record
from tracker.core.fight.history import History
from tracker.core.fight.seats import GAME_MASTER, Seat
from tracker.core.fight.sides import similar_side_warnings
from tracker.core.fight.state import Fight
from tracker.core.fight.visibility.state import View, view_of
from tracker.core.library.encounters import Encounter, opening_of
from tracker.core.library.learned_results import learn
from tracker.core.library.library import Library
from tracker.core.odds.attack import Odds, odds_by_target, rests_on_unconfirmed
from tracker.core.session.overview import Overview
from tracker.core.store.opening import Opening
from tracker.core.store.save import Save, create
from tracker.core.text.gm_log import GmLog, LogEntry, log_entry
from tracker.core.text.player_log import PlayerLog


class Stale(Refusal):
    """Another terminal has changed the fight since this result was shown."""

    @classmethod
    def result(cls) -> Self:
        return cls(_("Another terminal has changed the fight. Nothing was applied; look again."))


class MemorySave:
    """Takes the place of a `Save` where there is no file, and so no other terminal and nothing to repair."""

    path = None
    torn = False

    def __init__(self, opening: Opening) -> None:
        self.opening = opening
        self.history = History(opening.fight)
        self.kept_aside: list[Path] = []

    def refresh(self) -> bool:
        return False

    def append(self, decide: Callable[[History], Record]) -> Record:
        record = decide(self.history)
        self.history.append(record)
        return record


class Companion(Protocol):
    """A feature's part in the GM's session on a save, such as keeping the party in step with the fight.

    What goes wrong in it must not stop the fight, so it tells the GM through `Session.notify`.
    """

    def opened(self) -> None:
        """Called when the save has been opened."""

    def created(self) -> None:
        """Called after `opened` if the save is a new one."""

    def refresh(self) -> bool:
        """Look for changes outside the save, and return whether they have changed the fight."""

    def before(self, command: Command) -> None:
        """Called before a command is decided. It may yet be refused."""

    def after(self, record: Record) -> None:
        """Called when a command's record has been saved."""


class Session:
    """The GM's, a player's or the table display's access to a fight, in a file or in memory.

    `fight` and `history` hold every secret. Whatever is shown to a seat comes from `view` and `log`.
    `library` is that of the campaign whose folder holds the save, whichever campaign is chosen.
    """

    # `tracker/api.py` adds the features' companions, so that no way into a fight is without them.
    companions: ClassVar[list[Callable[["Session"], Companion]]] = []

    def __init__(self, save: Save | MemorySave, library: Library, seat: Seat = GAME_MASTER) -> None:
        self.save = save
        self.library = library.of_save(save.path) if save.path else library
        self.seat = seat
        self.connected: frozenset[str] = frozenset()  # the ids of those whose players roll at their own seats
        self._log: GmLog | PlayerLog | None = None
        self._overview: Overview | None = None
        self._overview_of: Fight | None = None
        self._notices: list[str] = []
        self._companions = [make(self) for make in self.companions] if self.is_gm and save.path else []

    @classmethod
    def open(cls, path: Path, library: Library, seat: Seat = GAME_MASTER) -> Self:
        with _file_errors_for(seat):
            session = cls(Save(path), library, seat)
        for companion in session._companions:
            companion.opened()
        return session

    @classmethod
    def create(cls, path: Path, encounter: Encounter, library: Library, seed: int | None = None) -> Self:
        """Begin a fight in a new save. An existing file is never overwritten."""
        create(path, opening_of(encounter, seed), shared=library.settings.shared)
        session = cls.open(path, library)
        session.notify(*similar_side_warnings(session.fight.sides))
        for companion in session._companions:
            companion.created()
        return session._with_first_declarations()

    @classmethod
    def in_memory(cls, encounter: Encounter, library: Library, seed: int | None = None) -> Self:
        """Begin a fight that writes no file at all."""
        return cls(MemorySave(opening_of(encounter, seed)), library)._with_first_declarations()

    def _with_first_declarations(self) -> Self:
        """Declare for those who play themselves, as the opening of each later round does."""
        if played := [
            combatant.name for combatant in self.fight.combatants if self.fight.plays_itself(combatant)
        ]:
            everyone = all(
                combatant.sheet.player or combatant.name in played for combatant in self.fight.combatants
            )
            self.apply(verbs.AUTO() if everyone else verbs.AUTO(name=",".join(played)))
        return self

    # Looking

    @property
    def history(self) -> History:
        return self.save.history

    @property
    def fight(self) -> Fight:
        return self.save.history.fight

    @property
    def path(self) -> Path | None:
        return self.save.path

    @property
    def is_gm(self) -> bool:
        return self.seat.role == "gm"

    @property
    def torn(self) -> bool:
        """Whether the save ends in an unfinished record, which is left out."""
        return self.save.torn

    def refresh(self) -> bool:
        """Catch up with what other terminals have written, and return whether there was anything."""
        with _file_errors_for(self.seat):
            self._follow_into_archive()
            changed = self.save.refresh()
            if self.is_gm and isinstance(self.save, Save):
                self.save.keep_overwritten()
            for companion in self._companions:
                changed |= companion.refresh()
            return changed

    def _follow_into_archive(self) -> None:
        """Go on in the same save if another terminal has archived it, or taken it out of the archive."""
        save = self.save
        if isinstance(save, Save) and is_missing_or_empty(save.path):
            candidates = (*toml_files(self.library.archive), *toml_files(self.library.saves))
            if path := next(filter(save.is_now_at, candidates), None):
                save.follow(path)
                self._notices.append(_("The save has been moved. The fight goes on in {path}.", path=path))

    def view(self, at: int | None = None) -> View:
        """Return what this seat may see, now or after entry `at` of its own log."""
        if self.is_gm:
            return View(self.fight if at is None else self.history.at(at), {})
        return view_of(self.fight if at is None else self._player_log().at(at), self.seat, self.history)

    def overview(self) -> Overview:
        """Return the order, camps and morale in this seat's view. It is a new object only after a change."""
        if self._overview is None or self._overview_of is not self.fight:
            view = self.view()
            # A secret change must leave a guest's screen exactly as it is.
            if self._overview is None or self.is_gm or view != self._overview.view:
                self._overview = Overview(view, shows_morale=self.is_gm)
            self._overview_of = self.fight
        return self._overview

    def log(self) -> GmLog | PlayerLog:
        """Return the log as this seat may read it, a sequence of entries."""
        if self._log is None or self._log.history is not self.history:
            self._log = GmLog(self.history) if self.is_gm else PlayerLog(self.history, self.seat)
        self._log.follow()
        return self._log

    def describe(self, record: Record) -> LogEntry:
        """Return the log entry for a record that this seat has made."""
        return log_entry(self.history, record) if self.is_gm else self._player_log().told[record.n]

    def _player_log(self) -> PlayerLog:
        log = self.log()
        assert isinstance(log, PlayerLog)
        return log

    def change_seat(self, seat: Seat) -> None:
        self.seat, self._log, self._overview = seat, None, None

    def notify(self, *sentences: str) -> None:
        """Add sentences to the next `notices`."""
        self._notices += sentences

    def notices(self) -> list[str]:
        """Return what has to be said about the files and the sides. Each notice is returned only once."""
        repairs = [
            _("The save needed a repair. What was there is kept in {path}.", path=path)
            for path in self.save.kept_aside
        ]
        self.save.kept_aside.clear()
        notices, self._notices = self._notices, []
        return [*repairs, *(self.library.notices() if self.is_gm else ()), *notices]

    # Commands

    def parse(self, command: Command | str) -> Command:
        """Read a typed command. A player's mistakes are answered with only what a player can do."""
        if isinstance(command, Command):
            return command
        parse = verbs.parse_command if self.is_gm else parse_for_player
        return parse(command, self.view().fight.names)

    def draft(self, command: Command | str, dice: DiceSource | None = None) -> Draft:
        """Return a fresh draft of the command. Without a source of dice, the tracker rolls them."""
        return Draft(self.history, self.parse(command), dice or AutoDice(), self.library, self.seat)

    def preview(self, command: Command | str) -> Record:
        """Return the record that the command would make, without changing anything."""
        return _decided(self.draft(command))

    def odds(self, command: Command | str) -> Odds | None:
        """Return an attack's exact chances, or None if they depend on a table that is only in print.

        For an elemental spell, they are those against its first target.
        """
        return next(iter(self.odds_by_target(command).values()))

    def odds_by_target(self, command: Command | str) -> dict[str, Odds | None]:
        """Like `odds`, for each target by its name. A ball spell has several."""
        return odds_by_target(self.draft(command))

    def odds_are_unconfirmed(self, command: Command | str) -> bool:
        """Whether an attack that has odds can lead to criticals that the GM has yet to confirm."""
        return rests_on_unconfirmed(self.draft(command))

    def apply(
        self,
        command: Command | str,
        dice: DiceSource | None = None,
        expected: Callable[[Record], bool] | None = None,
    ) -> Record:
        """Carry out a command and save it, or raise a Refusal and change nothing.

        The command is decided under the save's lock. Where its result has been shown before, `expected`
        says whether the record is still that result.
        """
        command, before = self.parse(command), self.fight

        def decide_now(_history: History) -> Record:
            record = _decided(self.draft(command, dice))
            if expected and not expected(record):
                raise Stale.result()
            return record

        with _file_errors_for(self.seat):
            if self.path and is_example(self.path):
                raise FileFault(_("The examples are never changed. Start a fight of your own from one."))
            self.library.refresh_tables()
            self._follow_into_archive()
            for companion in self._companions:
                companion.before(command)
            record = self.save.append(decide_now)
        if "side" in command.texts:
            self._notices += similar_side_warnings(self.fight.sides, _sides_in_both(before, self.fight))
        if self.path:
            self._learn_from(record)
        for companion in self._companions:
            companion.after(record)
        return record

    def _learn_from(self, record: Record) -> None:
        """Remember what was read in the book. The command is saved already, so a failure is only a notice."""
        try:
            learn(record, self.history, self.library)
        except Refusal as refusal:
            self._notices.append(
                _("What you read in the book could not be remembered. {reason}", reason=refusal)
            )

    def branch(self, n: int, path: Path | None = None) -> Path:
        """Copy the fight up to record n into a new save, whose records can still be undone and edited."""
        if not self.is_gm:
            raise Invalid(_("Only the GM can copy a fight."))
        title = _("{title} (what if)", title=self.history.at(n).setup.title).strip()[-LONGEST_TEXT:]
        path = path or self.library.fresh_save_path(title)
        create(path, self.save.opening, tuple(self.history.records[:n]), shared=self.library.settings.shared)
        copy = Session(Save(path), self.library)  # until it has its own title, it must not pass for this save
        copy.save.append(lambda _history: _decided(copy.draft(verbs.FIGHT(title=title))))
        return path


@contextmanager
def _file_errors_for(seat: Seat) -> Iterator[None]:
    """Hide the reason for a file's error from all but the GM, because it can quote the file's secrets."""
    try:
        yield
    except FileFault:
        if seat.role == "gm":
            raise
        raise FileFault(_("The fight cannot be read or saved just now. Tell the GM.")) from None


def _sides_in_both(fight: Fight, other: Fight) -> set[str]:
    return set(fight.sides).intersection(other.sides)


def _decided(draft: Draft) -> Record:
    """Decide a command. An award's line is checked here, since the engine knows nothing of statistics."""
    record = decide(draft)
    if isinstance(record.event, Awarded) and record.event.line:
        check_overruled_line(draft.history, record.event)
    return record
