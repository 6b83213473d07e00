"""Noticing what other terminals have written."""

import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from tracker.core.base.files import Stamp, stamp

if TYPE_CHECKING:
    from tracker.ui.base_app import BaseApp

Where = Callable[[], Path | None]  # a file or folder can move while it is watched

_SECONDS_BETWEEN_STAMPS = 0.04
_SECONDS_BETWEEN_LOOKS = 0.5  # for what leaves the stamp as it is, such as another file edited by hand


class Watch:
    """Calls `look` as soon as a file or folder changes, and from time to time, until it is stopped.

    It goes by way of the app, since a message to a screen below a dialog has Textual draw all anew.
    """

    def __init__(self, app: "BaseApp", where: Where, look: Callable[[], None]) -> None:
        self._app, self._look, self._stopped = app, look, False
        self._timer = app.set_interval(_SECONDS_BETWEEN_LOOKS, look)
        app.file_watcher.add(self._changed, where)

    def stop(self) -> None:
        self._stopped = True
        self._timer.stop()
        self._app.file_watcher.remove(self._changed)

    def _changed(self) -> None:
        self._app.call_later(lambda: None if self._stopped else self._look())


class FileWatcher:
    """Calls back from one thread when files change. A timer of Textual's this quick would cost more."""

    def __init__(self) -> None:
        self._watched: dict[Callable[[], None], Where] = {}
        self._stopped = False

    def add(self, changed: Callable[[], None], where: Where) -> None:
        self._watched[changed] = where

    def remove(self, changed: Callable[[], None]) -> None:
        del self._watched[changed]

    def start(self) -> None:
        threading.Thread(target=self._watch, daemon=True).start()

    def stop(self) -> None:
        self._stopped = True

    def _watch(self) -> None:
        seen: dict[Callable[[], None], Stamp] = {}
        while not self._stopped:
            now = {
                changed: stamp(path) for changed, where in self._watched.copy().items() if (path := where())
            }
            for changed, _stamp in now.items() - seen.items():
                changed()
            seen = now
            time.sleep(_SECONDS_BETWEEN_STAMPS)  # cheaper than waiting for an event
