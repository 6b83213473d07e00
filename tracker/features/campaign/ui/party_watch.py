"""Noticing that the party has changed."""

from collections.abc import Callable
from typing import Any

from textual.app import App

from tracker.core.library.library import Library
from tracker.ui.board.live import FileWatcher

_SECONDS_BETWEEN_LOOKS = 0.5  # for what does not reach the journal, such as a file that is edited by hand


class PartyWatch:
    """Calls `look` as soon as the journal changes, and from time to time, until it is stopped.

    It goes by way of the app, since a message to a screen below a dialog has Textual draw all anew.
    """

    def __init__(self, app: App[Any], library: Callable[[], Library], look: Callable[[], None]) -> None:
        self._look, self._stopped = look, False
        self._timer = app.set_interval(_SECONDS_BETWEEN_LOOKS, look)
        self._watcher = FileWatcher(lambda: library().journal_file, lambda: app.call_later(self._changed))
        self._watcher.start()

    def stop(self) -> None:
        self._stopped = True
        self._timer.stop()
        self._watcher.stop()

    def _changed(self) -> None:
        if not self._stopped:
            self._look()
