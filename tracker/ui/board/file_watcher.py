"""Noticing at once that a file has changed, without waking the event loop while it has not."""

import threading
import time
from collections.abc import Callable
from pathlib import Path

from tracker.core.base.files import stamp

_SECONDS_BETWEEN_LOOKS = 0.04


class FileWatcher:
    """Calls `changed` from a thread of its own. A timer of Textual's this quick would cost too much."""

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
