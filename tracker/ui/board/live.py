"""A screen that follows a live fight, to whose save other terminals may be writing."""

from abc import abstractmethod
from functools import cached_property

from tracker.core.base.errors import FileFault
from tracker.core.session.overview import Overview
from tracker.core.session.session import Session
from tracker.core.text.gm_log import Log
from tracker.core.text.player_log import PlayerLog
from tracker.ui.board.file_watcher import FileWatcher
from tracker.ui.board.runner import CommandRunner
from tracker.ui.screen import BaseScreen

POLL_SECONDS = 0.5  # for what a change of the save does not announce


class LiveScreen(BaseScreen):
    """While the save cannot be read, the last state stays on the screen and `fault` says why."""

    def follow(self, session: Session) -> None:
        """A subclass calls this once it is able to `show` a fight."""
        self.session, self.fault = session, ""
        self._watcher = FileWatcher(lambda: session.path, self._save_changed)
        self._records_shown = len(session.history)
        self._overview_shown = session.overview()
        self._knowledge_shown = self.knowledge()
        self.show(self._overview_shown, session.log())

    @abstractmethod
    def show(self, overview: Overview, log: Log) -> None: ...

    @abstractmethod
    def show_status(self) -> None:
        """Show the `fault`, if there is one."""

    def knowledge(self) -> object:
        """Return what changes whenever the seat learns something that is not in its overview."""
        if self.session.is_gm:
            return len(self.session.history)
        log = self.session.log()
        assert isinstance(log, PlayerLog)
        return len(log.told), tuple(log.in_force)

    @cached_property
    def runner(self) -> CommandRunner:
        return CommandRunner(self.overroll, self.session)

    def on_mount(self) -> None:
        self.set_interval(POLL_SECONDS, self.poll)
        self._call_later = self.app.call_later
        self._watcher.start()

    def on_unmount(self) -> None:
        self._watcher.stop()

    def _save_changed(self) -> None:
        """Go through the app, since any message to a screen below a dialog has Textual draw all anew."""
        self._call_later(lambda: self.poll() if self.is_attached else None)

    def show_changes(self) -> None:
        """Show the session's present state."""
        self._records_shown, self._overview_shown = len(self.session.history), self.session.overview()
        self._knowledge_shown = self.knowledge()
        self.show(self._overview_shown, self.session.log())

    def poll(self) -> None:
        """Catch up with the save."""
        before = self.fault
        try:
            self.session.refresh()
        except FileFault as fault:
            self.fault = str(fault)
            if self.fault != before:
                self.show_status()
                self.save_failed(fault)
            return
        self.fault = ""
        if before:
            self.save_recovered()
        if before or self._is_behind():
            self.show_changes()
            self.overroll.fight_changed()

    def _is_behind(self) -> bool:
        """A refused command may have caught up with the save too, so `refresh` alone does not tell.

        A secret record does not count: drawing the same again sends bytes, which would give it away.
        """
        if self.session.overview() is not self._overview_shown:
            return True
        if self._records_shown == len(self.session.history):
            return False
        if self.knowledge() != self._knowledge_shown:
            return True
        self._records_shown = len(self.session.history)
        return False

    def save_failed(self, fault: FileFault) -> None:
        """The save has become unreadable, or is so for a new reason."""
        self.overroll.refuse(fault)

    def save_recovered(self) -> None:
        """The save can be read again."""
        self.overroll.clear_messages()
