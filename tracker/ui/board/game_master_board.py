"""What the GM's screen shows. Its actions are in `game_master`."""

from collections.abc import Callable, Sequence
from pathlib import Path

from textual.app import ComposeResult
from textual.content import Content
from textual.screen import Screen

from tracker.core.base.errors import FileFault
from tracker.core.base.language import _
from tracker.core.session.overview import Overview
from tracker.core.session.recovery import Gone, Overwritten, overwritten
from tracker.core.session.session import Session
from tracker.core.text.gm_log import Log
from tracker.core.text.status import curtain_sentence
from tracker.features.guests.attendance import Connections, attendance, connections
from tracker.features.guests.curtain import Curtain
from tracker.features.guests.ui.attendance_marks import (
    attendance_badge,
    attendance_legend,
    attendance_warnings,
)
from tracker.ui.board.damaged_save import offer_to_restore, offer_to_write_again
from tracker.ui.board.fight import FightScreen
from tracker.ui.board.status_line import status_line
from tracker.ui.board.tips import tip
from tracker.ui.modals.base import BaseModal
from tracker.ui.resolver import prepare_resolver
from tracker.ui.widgets.lines import Lines
from tracker.ui.widgets.top_bar import TopBar

_SECONDS_BETWEEN_LOOKS = 0.5


class GameMasterBoard(FightScreen):
    """The board of a live fight, on which the choice follows whoever acts next."""

    def __init__(self, session: Session, *, tips: bool = False) -> None:
        self._tip = Lines(id="tip") if tips else None
        self._turn: tuple[str, int, int] | None = None
        self._offer: Screen[None] | None = None
        self._gone, self._path = False, session.path
        self._lost: Overwritten | None = None
        self._connections = Connections()
        super().__init__(session)

    def compose_extra(self) -> ComposeResult:
        if self._tip:
            yield self._tip

    def show_status(self) -> None:
        self.attendance = attendance(self.session, self._connections)
        super().show_status()
        if self._tip and self._composed:
            self._tip.show_lines([Content(f"› {tip(self.fight, self.key_for)}")])

    def on_mount(self) -> None:
        self.call_after_refresh(prepare_resolver, self.app)
        self.call_after_refresh(self.look_at_seats)
        self.set_interval(_SECONDS_BETWEEN_LOOKS, self.look_at_seats)
        self.watch(self.app, "is_hosting", self.show_status, init=False)
        if self.session.torn:
            notice = _("The save ends in an unfinished record. It is left out, and will be kept aside.")
            self.overroll.say(notice)

    def show(self, overview: Overview, log: Log) -> None:
        super().show(overview, log)
        if first := next(iter(overview.waiting), None):
            turn = (first.combatant.id, overview.fight.round, first.step)
            if turn != self._turn:
                self._turn = turn
                self.choose(first.combatant.id)

    def on_resize(self) -> None:
        self.show_status()

    def look_at_seats(self) -> None:
        if (seen := connections(self.session)) != self._connections:
            self._connections = seen
            self.show_status()

    def move_curtain(self, *, down: bool) -> None:
        Curtain(self.session).move(down=down)
        self.look_at_seats()
        self.overroll.say(curtain_sentence(down=down))

    def show_changes(self) -> None:
        if self._connections.curtain_down:  # the first round may have begun
            self._connections = connections(self.session)
        super().show_changes()
        self.refresh_bindings()

    def save_failed(self, fault: FileFault) -> None:
        self._withdraw_offer()
        self._gone = isinstance(fault, Gone)
        if self._gone:
            self._offer = offer_to_write_again(self.session, self.fault)
        else:
            self._offer = self.overroll.offer_of_a_copy(self.path, fault)
        if self._offer:
            self.app.push_screen(self._offer)
        else:
            super().save_failed(fault)

    def poll(self) -> None:
        super().poll()
        if (lost := overwritten(self.session)) is not self._lost and not self.fault:
            self._lost = lost
            self._withdraw_offer()
            if lost:
                self.session.notices()  # the question says it better
                self._offer = offer_to_restore(self.session, lost)
                self.app.push_screen(self._offer)
        elif self.path != self._path:
            self._path = self.path
            self.session.library.make_current(self.path)
            if notices := self.session.notices():
                self.overroll.say(" ".join(notices))

    def leave(self, then: Callable[[], None]) -> None:
        self.poll()
        if self._gone:
            self._withdraw_offer()
            self._offer = offer_to_write_again(self.session, self.fault, then)
            self.app.push_screen(self._offer)
        else:
            then()

    def save_recovered(self) -> None:
        self._gone = False
        self._withdraw_offer()
        super().save_recovered()

    def _withdraw_offer(self) -> None:
        """An offer lasts only as long as its cause."""
        if isinstance(self._offer, BaseModal):
            self._offer.close()

    def badges(self) -> Sequence[str | Content]:
        """Who is connected takes the place of the ruleset and the tables, unless there is room for all."""
        badges = self._rules_and_tables()
        if not self._connections.guests:
            return [*badges, _("hosting")] if self.overroll.is_hosting else badges
        room = TopBar.room_for_badge(self.app.size.width, self.moment())
        seats = attendance_badge(self.attendance, room)
        whole = Content(" · ").join([Content(self.fight.setup.title), *map(Content, badges), seats])
        return [*badges, seats] if whole.cell_length <= room else [seats]

    def _rules_and_tables(self) -> list[str]:
        setup = self.fight.setup
        own = setup.tables or self.session.library.has_own_tables
        tables = _("book mode") if setup.book else _("your tables") if own else _("built-in tables")
        return [self.fight.rules.name, tables]

    def status(self) -> Content:
        if self.fault:
            return super().status()
        curtain, unknown = attendance_warnings(self.attendance, self.key_for("curtain"))
        return Content(" ").join(filter(None, (curtain, status_line(self.overview, self.key_for), unknown)))

    def help_remarks(self) -> list[str]:
        tables = _(
            "The built-in tables are Overroll's own, not the published ones. "
            "Book mode plays with the printed tables, and yours can be imported."
        )
        return [*super().help_remarks(), attendance_legend(), tables]

    @property
    def path(self) -> Path:
        assert self.session.path, "the screen opens only fights that are saved"
        return self.session.path
