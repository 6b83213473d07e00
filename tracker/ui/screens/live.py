"""A screen that follows a live fight, to whose save other terminals may be writing."""

from abc import abstractmethod
from functools import cached_property

from tracker.base.errors import FileFault
from tracker.session.overview import Overview
from tracker.session.session import Session
from tracker.text.gm_log import Log
from tracker.ui.file_watcher import FileWatcher
from tracker.ui.runner import CommandRunner
from tracker.ui.screens.base import BaseScreen

POLL_SECONDS = 0.5  # for what a change of the save does not announce


class LiveScreen(BaseScreen):
    """While the save cannot be read, the last state stays on the screen and `fault` says why."""

    def follow(self, session: Session) -> None:
        """A subclass calls this once it is able to `show` a fight."""
        self.session, self.fault = session, ""
        self._watcher = FileWatcher(lambda: session.path, lambda: self.call_later(self.poll))
        self._records_shown = len(session.history)
        self._overview_shown = session.overview()
        self.show(self._overview_shown, session.log())

    @abstractmethod
    def show(self, overview: Overview, log: Log) -> None: ...

    @abstractmethod
    def show_status(self) -> None:
        """Show the `fault`, if there is one."""

    @cached_property
    def runner(self) -> CommandRunner:
        return CommandRunner(self.overroll, self.session)

    def on_mount(self) -> None:
        self.set_interval(POLL_SECONDS, self.poll)
        self._watcher.start()

    def on_unmount(self) -> None:
        self._watcher.stop()

    def show_changes(self) -> None:
        """Show the session's present state."""
        self._records_shown, self._overview_shown = len(self.session.history), self.session.overview()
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
        """A refused command may have caught up with the save too, so `refresh` alone does not tell."""
        return (
            self._records_shown != len(self.session.history)
            or self.session.overview() is not self._overview_shown
        )

    def save_failed(self, fault: FileFault) -> None:
        """The save has become unreadable, or is so for a new reason."""
        self.overroll.refuse(fault)

    def save_recovered(self) -> None:
        """The save can be read again."""
        self.overroll.clear_messages()
