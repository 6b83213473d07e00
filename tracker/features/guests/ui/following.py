"""Showing a player or the table's display the right screen, from fight to fight."""

from tracker.app import OverrollApp
from tracker.core.session.session import Session
from tracker.features.guests.seats import Follower, unknown_sentence
from tracker.features.guests.ui.display.screen import DisplayScreen
from tracker.features.guests.ui.player.screen import PlayerScreen
from tracker.features.guests.ui.waiting import WaitingScreen
from tracker.ui.screen import BaseScreen

_SECONDS_BETWEEN_LOOKS = 0.25


def guest_screen(session: Session) -> BaseScreen:
    return PlayerScreen(session) if session.seat.role == "player" else DisplayScreen(session)


def follow_the_gm(app: OverrollApp, characters: str | None, *, one_campaign: bool = False) -> None:
    """Show whichever fight the GM has opened last, now and from now on."""
    follower = Follower(app.library, characters, one_campaign=one_campaign)

    def follow() -> None:
        if follower.follow():
            app.clear_messages()
            app.show(
                guest_screen(follower.session) if follower.session else WaitingScreen(follower.waiting_for)
            )
            if follower.session and (unknown := unknown_sentence(follower.session.fight, characters or "")):
                app.say(unknown)

    follow()
    app.set_interval(_SECONDS_BETWEEN_LOOKS, follow)
