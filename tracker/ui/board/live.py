"""Following a live fight, to whose save other terminals may be writing."""

import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from textual.content import Content
from textual.timer import Timer

from tracker.core.base.errors import FileFault
from tracker.core.base.files import stamp
from tracker.core.session.session import Session
from tracker.core.text.player_log import PlayerLog
from tracker.ui.parts import ScreenPart

if TYPE_CHECKING:
    from tracker.ui.base_app import BaseApp

_SECONDS_BETWEEN_LOOKS = 0.04
_SECONDS_BETWEEN_POLLS = 0.5  # for what changes without a change of the save


class LiveScreen(Protocol):
    """What `LiveFight` needs of its screen."""

    session: Session

    @property
    def overroll(self) -> "BaseApp": ...

    @property
    def is_attached(self) -> bool: ...

    def set_interval(self, interval: float, callback: Callable[[], None]) -> Timer: ...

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
        self._watcher = FileWatcher(lambda: self.session.path, self._save_changed)
        self.note_shown()

    def on_mount(self) -> None:
        self.screen.set_interval(_SECONDS_BETWEEN_POLLS, self.poll)
        self._watcher.start()

    def on_unmount(self) -> None:
        self._watcher.stop()

    def _save_changed(self) -> None:
        """Poll by way of the app, since any message to a screen below a dialog has Textual draw all anew."""
        self.app.call_later(lambda: self.poll() if self.screen.is_attached else None)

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


class FileWatcher:
    """Calls `changed` from a thread when a file changes. A timer of Textual's this quick would cost more."""

    def __init__(self, path: Callable[[], Path | None], changed: Callable[[], object]) -> None:
        self._path, self._changed = path, changed
        self._stopped = False

    def start(self) -> None:
        threading.Thread(target=self._watch, daemon=True).start()

    def stop(self) -> None:
        self._stopped = True

    def _watch(self) -> None:
        seen = None
        while not self._stopped:
            if (path := self._path()) and (now := stamp(path)) != seen:
                seen = now
                self._changed()
            time.sleep(_SECONDS_BETWEEN_LOOKS)  # cheaper than waiting for an event
