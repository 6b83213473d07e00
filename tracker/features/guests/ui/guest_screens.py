"""Showing a player or the table's display the right screen, from fight to fight."""

from contextlib import suppress

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from tracker.core.base.errors import FileFault
from tracker.core.base.strings import printable
from tracker.core.library.library import Library
from tracker.core.session.session import Session
from tracker.features.guests.curtain import Curtain
from tracker.features.guests.seats import Follower, behind_the_curtain, unknown_sentence
from tracker.features.guests.ui.display.screen import DisplayScreen
from tracker.features.guests.ui.large_letters import Headline
from tracker.features.guests.ui.player.screen import PlayerScreen
from tracker.ui.base_app import BaseApp
from tracker.ui.screen import BaseScreen, QuietFooter
from tracker.ui.widgets.too_small import FITS_A_PHONE

_SECONDS_BETWEEN_LOOKS = 0.25


class WaitingScreen(BaseScreen):
    """What a player or the table's display sees while there is no fight to show.

    `characters` are those of a player who may use the time as the time between fights.
    """

    DEFAULT_CLASSES = FITS_A_PHONE

    def __init__(self, reason: str, characters: str | None = None, library: Library | None = None) -> None:
        super().__init__()
        self.reason, self.characters, self.library = reason, characters, library or self.overroll.library

    def compose(self) -> ComposeResult:
        headline = Headline()
        headline.texts = ("Overroll",)
        with Vertical():
            yield headline
            yield Static(Content(printable(self.reason)))
        yield QuietFooter()


def guest_screen(session: Session) -> BaseScreen:
    return PlayerScreen(session) if session.seat.role == "player" else DisplayScreen(session)


def stay_at(app: BaseApp, session: Session) -> None:
    """Show this one fight, except while the GM has lowered its curtain."""
    curtain, was_lowered = Curtain(session), None

    def look() -> None:
        nonlocal was_lowered
        if was_lowered:
            with suppress(FileFault):
                session.refresh()
        if (lowered := curtain.is_lowered) != was_lowered:
            was_lowered = lowered
            app.show(WaitingScreen(behind_the_curtain()) if lowered else guest_screen(session))

    look()
    app.set_interval(_SECONDS_BETWEEN_LOOKS, look)


def follow_the_gm(app: BaseApp, characters: str | None, *, one_campaign: bool = False) -> None:
    """Show whichever fight the GM has opened last, now and from now on."""
    follower = Follower(app.library, characters, one_campaign=one_campaign)

    def follow() -> None:
        last = follower.session
        if follower.follow():
            app.clear_messages()
            if follower.session:
                app.show(guest_screen(follower.session))
            else:
                library = follower.library
                was_seated = last and not last.fight.ended and last.path == library.current_fight()
                is_a_pause = was_seated or follower.is_paused
                app.show(WaitingScreen(follower.waiting_for, None if is_a_pause else characters, library))
            if follower.session and (unknown := unknown_sentence(follower.session.fight, characters or "")):
                app.say(unknown)

    follow()
    app.set_interval(_SECONDS_BETWEEN_LOOKS, follow)
