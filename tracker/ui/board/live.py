"""Following a live fight, to whose save other terminals may be writing."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Protocol

from textual.content import Content

from tracker.core.base.errors import FileFault
from tracker.core.session.session import Session
from tracker.core.text.player_log import PlayerLog
from tracker.ui.parts import ScreenPart
from tracker.ui.watch import Watch

if TYPE_CHECKING:
    from tracker.ui.base_app import BaseApp


class LiveScreen(Protocol):
    """What `LiveFight` needs of its screen."""

    session: Session

    @property
    def overroll(self) -> "BaseApp": ...

    @property
    def is_attached(self) -> bool: ...

    def show_changes(self) -> None:
        """Show the fight as it is now, and call `LiveFight.note_shown`."""

    def show_status(self) -> None:
        """Show `LiveFight.fault`, if there is one."""


class LiveFight(ScreenPart[LiveScreen]):
    """Keeps a screen up to date with its save. While that cannot be read, `fault` says why.

    `extras` returns whatever else the screen shows that can change without an entry in its seat's log.
    """

    def __init__(self, screen: LiveScreen, extras: Callable[[], object] = tuple) -> None:
        super().__init__(screen, screen.overroll)
        self.session, self._extras = screen.session, extras
        self.fault = ""
        self.note_shown()

    def on_mount(self) -> None:
        self._watch = Watch(self.app, lambda: self.session.path, self._look)

    def on_unmount(self) -> None:
        self._watch.stop()

    def _look(self) -> None:
        if self.screen.is_attached:
            self.poll()

    @property
    def fault_line(self) -> Content:
        return Content.styled(f"✗ {self.fault}", "bold $text-error")

    def note_shown(self) -> None:
        """Remember that the screen shows the fight as it is now."""
        self.records_shown = len(self.session.history)
        self._overview_shown, self._knowledge_shown = self.session.overview(), self._knowledge()

    def poll(self) -> None:
        """Catch up with the save."""
        before = self.fault
        try:
            self.session.refresh()
        except FileFault as fault:
            self.fault = str(fault)
            if self.fault != before:
                self.screen.show_status()
                self.save_failed(fault)
            return
        self.fault = ""
        if before:
            self.save_recovered()
        if before or self._is_behind():
            self.screen.show_changes()
            self.app.fight_changed()

    def _knowledge(self) -> object:
        """Return what changes whenever the seat learns something that is not in its overview."""
        if isinstance(log := self.session.log(), PlayerLog):
            return len(log.told), tuple(log.in_force), self._extras()
        return len(self.session.history)

    def _is_behind(self) -> bool:
        """Tell whether the seat has news. `refresh` cannot, since a refused command catches up too.

        A secret record does not count: drawing the same again sends bytes, which would give it away.
        """
        if self.session.overview() is not self._overview_shown:
            return True
        if self.records_shown == len(self.session.history):
            return False
        if self._knowledge() != self._knowledge_shown:
            return True
        self.records_shown = len(self.session.history)
        return False

    def save_failed(self, fault: FileFault) -> None:
        """Say that the save has become unreadable, or is so for a new reason."""
        self.app.refuse(fault)

    def save_recovered(self) -> None:
        """Take that back, because the save can be read again."""
        self.app.clear_messages()
