"""What the campaign adds to the seats, and how the GM learns of what a player has done there."""

from contextlib import suppress
from datetime import datetime
from typing import Protocol, TypeVar

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from tracker.core.base.errors import Refusal
from tracker.core.base.files import stamp
from tracker.core.base.language import N_, _
from tracker.core.documents.table import table_lines
from tracker.core.library.library import Library
from tracker.core.session.session import Session
from tracker.features.campaign.journal.file import read_journal
from tracker.features.campaign.seat import PartySeat, party_after, seat_after, seat_by_names
from tracker.features.campaign.words import entry_sentence, party_table
from tracker.ui.bindings import bind
from tracker.ui.parts import ScreenPart
from tracker.ui.screen import BaseScreen
from tracker.ui.watch import Watch

S = TypeVar("S")


class _Looking(ScreenPart[S]):
    """A part that looks at the party's files when they change. If they cannot be read, it tries again."""

    def on_mount(self) -> None:
        self._watch = Watch(self.app, lambda: self.library().journal_file, self._try_to_look)

    def on_unmount(self) -> None:
        self._watch.stop()

    def library(self) -> Library:
        return self.app.library

    def _try_to_look(self) -> None:
        with suppress(Refusal):
            if any(screen is self.screen for screen in self.app.screen_stack):
                self.look()

    def look(self) -> None:
        raise NotImplementedError

    def show_character(self, seat: PartySeat, waiting_for: str = "") -> BaseScreen:
        from tracker.features.campaign.ui.character_screen import CharacterScreen

        self.app.push_screen(screen := CharacterScreen(seat, waiting_for))
        return screen


class _Seated(Protocol):
    session: Session

    @property
    def is_active(self) -> bool: ...

    def refresh_bindings(self) -> None: ...

    def set_class(self, add: bool, /, *names: str) -> object: ...


class OnPlayer(_Looking[_Seated]):
    """Goes on from a fight to the character once it is booked, and back if the GM takes that back."""

    BINDINGS = (
        bind(
            "character",
            "c",
            N_("Your character as it is now"),
            footer=N_("Character"),
            group=N_("Your character"),
        ),
    )

    _seat: PartySeat | None = None
    _opened: BaseScreen | None = None

    def library(self) -> Library:
        return self.screen.session.library

    def applies(self, action: str) -> bool:
        return self._seat is not None

    def look(self) -> None:
        before, self._seat = self._seat, seat_after(self.screen.session)
        if bool(before) != bool(self._seat):
            self.screen.refresh_bindings()
        if not self._seat:
            while self._opened in self.app.screen_stack:
                self.app.pop_screen()
            self._opened = None
        elif not self._opened and self.screen.is_active:
            self.action_character()

    def action_character(self) -> None:
        assert self._seat
        self._opened = self.show_character(self._seat)


class OnDisplay(_Looking[_Seated]):
    """Once a fight is booked, shows the party as it is now in the place of how it left the fight."""

    def compose(self) -> ComposeResult:
        self._table = Static(id="party-now")
        self._lines: list[str] = []
        self._table.border_title = Content(_("Party"))
        yield self._table

    def library(self) -> Library:
        return self.screen.session.library

    def look(self) -> None:
        members = party_after(self.screen.session)
        if (lines := list(table_lines(party_table(members))) if members else []) != self._lines:
            self._lines = lines
            styled = (
                Content.styled(line, "bold" if place else "$text-muted") for place, line in enumerate(lines)
            )
            self._table.update(Content("\n").join(styled))
            self.screen.set_class(bool(lines), "-booked")


class _Waiting(Protocol):
    reason: str
    library: Library
    characters: str | None

    @property
    def is_active(self) -> bool: ...


class OnWaiting(_Looking[_Waiting]):
    """Shows a player who waits for a fight the character instead."""

    def library(self) -> Library:
        return self.screen.library

    def look(self) -> None:
        screen = self.screen
        if (
            screen.is_active
            and screen.characters
            and (seat := seat_by_names(screen.library, screen.characters))
        ):
            self.show_character(seat, screen.reason)


class NewsFromPlayers(_Looking[BaseScreen]):
    """Tells the GM what players enter in the journal while this screen is the one in view."""

    def on_mount(self) -> None:
        self._since = datetime.now().astimezone()
        self._stamp = stamp(self.app.library.journal_file)
        super().on_mount()

    def look(self) -> None:
        path = self.app.library.journal_file
        before, self._stamp = self._stamp, stamp(path)
        if self._stamp == before:
            return
        news = [entry for entry in read_journal(path).entries if entry.by_player and entry.time > self._since]
        self._since = news[-1].time if news else self._since
        if news and [screen for screen in self.app.screen_stack if not screen.is_modal][-1] is self.screen:
            self.app.say(
                "\n".join([*map(entry_sentence, news), _("You can undo that on the party's screen.")])
            )
