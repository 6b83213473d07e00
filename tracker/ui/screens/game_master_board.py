"""What the GM's screen shows. Its actions are in `game_master`."""

from collections.abc import Callable
from pathlib import Path

from textual.app import ComposeResult
from textual.content import Content
from textual.screen import Screen

from tracker.base.errors import FileFault
from tracker.base.language import _
from tracker.session.overview import Overview
from tracker.session.recovery import Gone, Overwritten, overwritten
from tracker.session.session import Session
from tracker.text.gm_log import Log
from tracker.ui.damaged_save import offer_to_restore, offer_to_write_again
from tracker.ui.modals.base import BaseModal
from tracker.ui.modals.resolver import prepare_resolver
from tracker.ui.screens.fight import FightScreen
from tracker.ui.status_line import status_line
from tracker.ui.tips import tip
from tracker.ui.widgets.lines import Lines


class GameMasterBoard(FightScreen):
    """The board of a live fight, on which the choice follows whoever acts next."""

    def __init__(self, session: Session, *, tips: bool = False) -> None:
        self._tip = Lines(id="tip") if tips else None
        self._turn: tuple[str, int, int] | None = None
        self._offer: Screen[None] | None = None
        self._gone, self._path = False, session.path
        self._lost: Overwritten | None = None
        super().__init__(session)

    def compose_extra(self) -> ComposeResult:
        if self._tip:
            yield self._tip

    def show_status(self) -> None:
        super().show_status()
        if self._tip and self._composed:
            self._tip.show_lines([Content(f"› {tip(self.fight, self.key_for)}")])

    def on_mount(self) -> None:
        self.call_after_refresh(prepare_resolver, self.app)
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

    def show_changes(self) -> None:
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

    def badges(self) -> list[str]:
        setup = self.fight.setup
        own = setup.tables or self.session.library.has_own_tables
        tables = _("book mode") if setup.book else _("your tables") if own else _("built-in tables")
        return [self.fight.rules.name, tables]

    def status(self) -> Content:
        return super().status() if self.fault else status_line(self.overview, self.key_for)

    def help_remarks(self) -> list[str]:
        tables = _(
            "The built-in tables are Overroll's own, not the published ones. "
            "Book mode plays with the printed tables, and yours can be imported."
        )
        return [*super().help_remarks(), tables]

    @property
    def path(self) -> Path:
        assert self.session.path, "the screen opens only fights that are saved"
        return self.session.path
