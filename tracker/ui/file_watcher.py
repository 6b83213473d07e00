"""Noticing at once that a file has changed, without waking the event loop while it has not."""

import threading
from collections.abc import Callable
from pathlib import Path

from tracker.base.files import stamp

_SECONDS_BETWEEN_LOOKS = 0.025


class FileWatcher:
    """Calls `changed` from a thread of its own. A timer of Textual's this quick would cost too much."""

    def __init__(self, path: Callable[[], Path | None], changed: Callable[[], object]) -> None:
        self._path, self._changed = path, changed
        self._stopped = threading.Event()

    def start(self) -> None:
        threading.Thread(target=self._watch, daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()

    def _watch(self) -> None:
        seen = None
        while not self._stopped.wait(_SECONDS_BETWEEN_LOOKS):
            if (path := self._path()) and (now := stamp(path)) != seen:
                seen = now
                self._changed()
