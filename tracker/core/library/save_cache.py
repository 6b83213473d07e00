"""Keeping what has been worked out from saves, since reading a save is slow."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from tracker.core.base.errors import FileFault, Refusal
from tracker.core.base.files import MEBIBYTE, Stamp, read_bytes, stamp, write_atomically
from tracker.core.store.save import PRIVATE

_LARGEST = 256 * MEBIBYTE


class SaveCache:
    """Holds JSON data for each save until that changes. Only its owner can read the cache's file.

    If the file is missing, damaged or read-only, the saves are just read again. So are those that were
    kept with another `basis`, which is the stamp of whatever else the data depends on.
    """

    def __init__(self, path: Path, basis: Stamp = ()) -> None:
        self.path, self._basis = path, basis
        self._entries: dict[str, object] = {}
        with suppress(Refusal, ValueError, TypeError, RecursionError):
            self._entries = dict(json.loads(read_bytes(path, _LARGEST)))

    def get(self, save: Path) -> Any:
        """Return the data for a save, or None if there is none for the save as it is now."""
        match self._entries.get(str(save)):
            case [cached_stamp, data] if cached_stamp == [*stamp(save), *self._basis]:
                return data
        return None

    def put(self, save: Path, before: Stamp, data: object) -> None:
        """Keep data for a save, with the stamp that the save had before it was read."""
        self._entries[str(save)] = [[*before, *self._basis], data]

    def write(self) -> None:
        """Write the file, without the saves that no longer exist."""
        entries = self._entries.copy()  # another thread may be reading saves
        existing = {name: entry for name, entry in entries.items() if stamp(Path(name))}
        with suppress(FileFault):
            write_atomically(self.path, json.dumps(existing).encode(), replace=True, mode=PRIVATE)
