"""What the shared table adds to the GM's screens: hosting, the curtain, and who is connected."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from textual.content import Content

from tracker.core.base.language import N_, _
from tracker.core.session.session import Session
from tracker.core.text.status import curtain_sentence
from tracker.core.text.words import names
from tracker.features.guests.attendance import (
    Attendance,
    Connections,
    Progress,
    attendance,
    connections,
    played_by,
)
from tracker.features.guests.calls import Caller
from tracker.features.guests.curtain import Curtain
from tracker.features.guests.ui.host import Hosting
from tracker.ui.base_app import BaseApp
from tracker.ui.bindings import GENERAL, bind
from tracker.ui.parts import AppPart, GameMasterPart, ScreenPart
from tracker.ui.resolver.modal import ResolverModal
from tracker.ui.widgets.lines import MUTED, short_name
from tracker.ui.widgets.top_bar import TopBar

if TYPE_CHECKING:
    from tracker.ui.start.screen import StartScreen  # noqa: F401

_HOST = N_("Host the players and the display over SSH")
_SECONDS_BETWEEN_LOOKS = 0.5
_SECONDS_BETWEEN_CALLS = 0.1
_SIGNS: dict[Progress, tuple[str, str]] = {
    "away": ("○", MUTED),
    "connected": ("●", "$primary"),
    "declared": ("✓", "bold $success"),
    "rolled": ("◆", "bold $accent"),
    "unknown": ("?", "bold $text-error"),
}
_LONGEST_NAME, _SHORTEST_NAME = 12, 3


class CurtainForTryOuts(AppPart):
    """Lowers the curtain on a fight that the GM may only be trying out, since the seats follow the GM."""

    def on_open(self, session: Session) -> None:
        Curtain(session).settle(watched=bool(connections(session).guests))

    def on_try_out(self, path: Path) -> None:
        Curtain(Session.open(path, self.app.library)).move(down=True)


class OnStart(ScreenPart["StartScreen"]):
    BINDINGS = (bind("host", "O", _HOST, footer=N_("Host"), group=N_("Fights"), before="new-encounter"),)

    def action_host(self) -> None:
        _host(self.app)


class OnGameMaster(GameMasterPart):
    """Shows who is connected, in the top bar and in the status line, and moves the curtain."""

    BINDINGS = (
        bind(
            "curtain",
            "K",
            N_("Raise or lower the curtain for the players and the display"),
            group=N_("The fight"),
            before="note",
        ),
        bind("host", "O", _HOST, group=GENERAL, before="command-bar"),
    )

    _connections = Connections()
    _is_unsettled = True

    def on_mount(self) -> None:
        self.screen.call_after_refresh(self._look_at_seats)
        self.screen.set_interval(_SECONDS_BETWEEN_LOOKS, self._look_at_seats)
        self.app.part(Hosting).changed.subscribe(self.screen, lambda _nothing: self.screen.show_status())

    def on_unmount(self) -> None:
        if not self.screen.fight.ended:  # the seats stay with the fight that the GM has left
            Curtain(self.screen.session).settle(watched=bool(self._connections.guests))

    def show_changes(self) -> None:
        if self._connections.curtained:  # the first round may have begun, which raises it
            self._look_at_seats()

    def _look_at_seats(self) -> None:
        if (seen := connections(self.screen.session)) != self._connections:
            self._connections = seen
            self.screen.show_status()
        seated = played_by(self.screen.fight, set(seen.guests) - set(seen.curtained))
        fight = self.screen.fight
        self.screen.session.connected = frozenset(who for who in seated if not fight.plays_itself(fight[who]))
        if seen.guests and self._is_unsettled and (curtain := Curtain(self.screen.session)).has_begun:
            curtain.settle(watched=True)
            self._is_unsettled = False

    def _attendance(self) -> Attendance:
        return attendance(self.screen.session, self._connections)

    def amend_badges(self, badges: list[str | Content]) -> list[str | Content]:
        """Add who is connected. That takes the place of the other badges, unless there is room for all."""
        if not self._connections.guests:
            return [*badges, _("hosting")] if self.app.part(Hosting).is_on else badges
        room = TopBar.room_for_badge(self.app.size.width, self.screen.moment())
        seats = _attendance_badge(self._attendance(), room)
        whole = Content(" · ").join([self.screen.fight.setup.title, *badges, seats])
        return [*badges, seats] if whole.cell_length <= room else [seats]

    def amend_status(self, status: Content) -> Content:
        present, sentences = self._attendance(), [status]
        if present.curtained:
            curtain = _("The curtain is down; {key} raises it.", key=self.screen.key_for("curtain"))
            sentences.insert(0, Content.styled(curtain, "bold $text-warning"))
        if present.unknown:
            unknown = _("A seat waits for {who}, but nobody is called so.", who=names([*present.unknown]))
            sentences.append(Content.styled(unknown, "bold $text-warning"))
        return Content(" ").join(filter(None, sentences))

    def help_remarks(self) -> list[str]:
        return [
            _("At the top: ● is connected · ✓ has declared · ◆ has sent dice · ○ is away · ? is no character")
        ]

    def do_first(self) -> bool:
        """Raise the curtain for players who wait behind it, or they would miss their first declaration."""
        if "player" not in self._attendance().curtained or Curtain(self.screen.session).has_begun:
            return False
        self._move_curtain(down=False)
        return True

    def action_curtain(self) -> None:
        self._move_curtain(down=not Curtain(self.screen.session).is_down)

    def _move_curtain(self, *, down: bool) -> None:
        Curtain(self.screen.session).move(down=down)
        self._look_at_seats()
        self.app.say(curtain_sentence(down=down))

    def action_host(self) -> None:
        _host(self.app)


class CallsForDice(GameMasterPart):
    """Passes the resolver's question on to the connected player whose die it is, and the answer back."""

    def on_mount(self) -> None:
        self._caller = Caller(self.screen.session)
        # The timer is the app's, since a message to a screen below a dialog has Textual draw all anew.
        self._timer = self.app.set_interval(_SECONDS_BETWEEN_CALLS, self.look)
        self.app.screen_change_signal.subscribe(
            self.screen, lambda _top: self._timer.resume(), immediate=True
        )

    def on_unmount(self) -> None:
        self._timer.stop()
        self._caller.follow(None)

    def look(self) -> None:
        modal = next((screen for screen in self.app.screen_stack if isinstance(screen, ResolverModal)), None)
        if modal is None:
            self._caller.follow(None)
            self._timer.pause()  # until the next dialog opens
            return
        with self.app.reporting():
            if (die := self._caller.answer(modal.resolver.resolution)) is not None:
                modal.resolver.receive(die)
                modal.show_message("")
                modal.fight_changed()
            if (call := self._caller.follow(modal.resolver.resolution)) is not None:
                name = self.screen.fight[call.who].name
                modal.show_message(_("{who}'s player is asked for this die.", who=name))


def _host(app: BaseApp) -> None:
    """Start hosting, unless it is on, and show the seats' lines and codes."""
    from tracker.features.guests.ui.hosting_dialog import HostingModal

    hosting = app.part(Hosting)
    hosting.start()
    app.push_screen(HostingModal(hosting))


def _attendance_badge(present: Attendance, width: int) -> Content:
    """Return a sign and a name for each seat, in the fullest form that fits."""
    for badge in _ever_shorter(present):
        if badge.cell_length <= width:
            break
    return badge


def _ever_shorter(present: Attendance) -> Iterator[Content]:
    seats = list(present.characters)
    seats += [(name, "unknown") for name in present.unknown]
    if present.displays:
        seats.append((_("Display"), "connected"))
    yield _row(seats, _LONGEST_NAME, " ")
    yield _row(seats, _LONGEST_NAME, "")
    connected = [(name, progress) for name, progress in seats if progress != "away"]
    for name_width in range(_LONGEST_NAME, _SHORTEST_NAME - 1, -1):
        yield _row(connected, name_width, "")


def _row(seats: Sequence[tuple[str, Progress]], name_width: int, gap: str) -> Content:
    return Content(f" {gap}").join(
        Content.assemble(
            _SIGNS[progress], gap, (short_name(name, name_width), MUTED if progress == "away" else "")
        )
        for name, progress in seats
    )
