"""A save file, which any number of processes follow and append to."""

import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from io import FileIO
from pathlib import Path
from typing import NamedTuple

import tomli

from tracker.core.base import files, system
from tracker.core.base.errors import FileFault, Invalid
from tracker.core.base.files import (
    Stamp,
    delete,
    file_error,
    is_file,
    is_missing_or_empty,
    read_bytes,
    unused_path,
    write_atomically,
)
from tracker.core.base.language import _
from tracker.core.fight.events import Record
from tracker.core.fight.history import History
from tracker.core.store import access, save_text
from tracker.core.store.opening import Opening
from tracker.core.store.reader import LARGEST_SAVE, Damaged, check_record, read_more, read_save

PRIVATE, SHARED = 0o600, 0o660
_MOST_ATTEMPTS = 10


def create(path: Path, opening: Opening, records: tuple[Record, ...] = (), *, shared: bool = False) -> None:
    """Write a new save, but never over an existing file. The group may write to a `shared` one."""
    write_atomically(path, save_text.whole_text(opening, records).encode(), mode=PRIVATE)
    if shared:
        try:
            path.chmod(SHARED)
        except OSError as error:
            raise file_error(path, error) from None


def recover(path: Path, copy: Path) -> int:
    """Copy a damaged save up to its first damage. Return the number of records copied."""
    data = read_bytes(path, LARGEST_SAVE)
    while True:
        try:
            contents = read_save(path, data)
        except Damaged as damage:
            if not damage.intact or len(damage.intact) >= len(data):
                raise
            data = damage.intact
        else:
            create(copy, contents.opening, tuple(contents.history.records), shared=_is_shared(path))
            return len(contents.history)


def _is_shared(path: Path) -> bool:
    with suppress(OSError):
        return path.stat().st_mode & SHARED == SHARED
    return False


class Gone(FileFault):
    """The refusal to go on with a save that was deleted, moved or emptied. Its fight is still in memory."""


class Overwritten(NamedTuple):
    """The fight as it was before an older copy took its place, and the file in which it is kept."""

    opening: Opening
    history: History
    backup: Path | None = None


class Save:
    """An open save and the history in it.

    Readers never lock, and ignore an unfinished (`torn`) last record. Only a writer that holds the lock
    repairs one. `kept_aside` lists the backups that have been made, so that the GM can be told.
    """

    opening: Opening
    history: History

    def __init__(self, path: Path) -> None:
        self.path = path
        self.torn = False
        self.kept_aside: list[Path] = []
        self.overwritten: Overwritten | None = None
        self._stamp: Stamp | None = None
        self._whole = self._checksum = 0  # the length and CRC of the records read so far
        self._appendable = True
        self._failure: FileFault | None = None
        self._opened = False
        self.refresh()
        self._opened = True

    # Reading

    def refresh(self, held: FileIO | None = None) -> bool:
        """Catch up with the file, and say whether it had changed. A writer passes the file that it holds."""
        if self._opened and is_missing_or_empty(self.path):
            raise Gone(_("The save {path} has been deleted, moved or emptied.", path=self.path))
        stamp = files.stamp(self.path)
        if stamp == self._stamp:
            if self._failure:  # whoever polls a damaged save must not parse it each time
                raise self._failure.with_traceback(None)
            return False
        data = access.read(self.path, held)
        self._stamp = self._failure = None
        try:
            self._catch_up(data)
        except FileFault as failure:
            self._stamp, self._failure = stamp, failure
            raise
        self._stamp = stamp
        return True

    def _catch_up(self, data: bytes) -> None:
        known, self._whole = self._whole, 0  # so that after a failure everything is read again
        more = None
        if known and self._appendable and zlib.crc32(memoryview(data)[:known]) == self._checksum:
            more = read_more(self.history, data[known:])
        if more is None:
            contents = read_save(self.path, data)
            if self._opened:
                self._note_losses(contents.history)
            self.opening, self.history, self._whole, self._appendable = contents
        else:
            self._whole = known + more
        if self.overwritten and _continues(self.history, self.overwritten.history):
            self.overwritten = None  # the records are back
        self._checksum = zlib.crc32(memoryview(data)[: self._whole])
        self.torn = bool(data[self._whole :].strip())

    def _note_losses(self, new: History) -> None:
        noted = self.overwritten and _continues(self.overwritten.history, self.history)
        if not noted and not _continues(new, self.history):
            self.overwritten = Overwritten(self.opening, self.history)

    # Writing

    def append(self, decide: Callable[[History], Record]) -> Record:
        """Lock, catch up, decide, write and sync. Only then is the record part of the history."""
        for _attempt in range(_MOST_ATTEMPTS):
            with system.defer_suspension(), self._caught_up() as file:
                record = decide(self.history)
                text = _checked_text(record, self.history).encode()
                if self._stamp != files.stamp(self.path) or not access.is_at(file, self.path):
                    continue  # an editor has saved meanwhile
                self.keep_overwritten()
                if self._appendable:
                    self._write(file, text)
                    self.history.append(record)
                    return record
                # An editor has changed the encoding, or put the records inline.
                self._back_up(access.read(self.path, file), "edited")
                self._replace(file, self.opening, self.history)
        raise FileFault(_("Another program keeps changing the save. Nothing was saved; try again."))

    def keep_overwritten(self) -> None:
        """Write the records that an older copy has taken away into a file of their own, once."""
        if (lost := self.overwritten) and not lost.backup:
            text = save_text.whole_text(lost.opening, lost.history.records)
            self.overwritten = lost._replace(backup=self._back_up(text.encode(), "replaced"))

    def restore(self) -> None:
        """Put back what was overwritten. Whatever only the present file has is kept aside in turn."""
        with system.defer_suspension(), self._caught_up() as file:
            if lost := self.overwritten:
                if not _continues(lost.history, self.history):
                    self._back_up(access.read(self.path, file), "replaced")
                self._replace(file, lost.opening, lost.history)
                self.opening, self.history, self.overwritten = lost.opening, lost.history, None
        self.refresh()

    def write_again(self, path: Path, *, shared: bool = False) -> None:
        """Write the fight from memory to a path that has no file or an empty one, and go on there."""
        if is_file(path) and is_missing_or_empty(path):
            delete(path)
        create(path, self.opening, tuple(self.history.records), shared=shared)
        self.follow(path)

    def follow(self, path: Path) -> None:
        self.path, self._stamp = path, None
        self.refresh()

    def is_now_at(self, path: Path) -> bool:
        """Tell whether the save has been moved to this path."""
        if not (self._stamp and (stamp := files.stamp(path)) and stamp[0] == self._stamp[0]):
            return False
        with suppress(FileFault):  # the number of a deleted file is soon given to another
            return zlib.crc32(access.read(path)[: self._whole]) == self._checksum
        return False

    @contextmanager
    def _caught_up(self) -> Iterator[FileIO]:
        """Lock the file, and read what others have written."""
        if is_missing_or_empty(self.path):
            self.refresh()
        with access.locked(self.path) as file:
            if self.torn:  # another may have put a record of just that size in its place
                self._stamp = None
            self.refresh(file)
            yield file

    def _write(self, file: FileIO, text: bytes) -> None:
        if self.torn:
            self._back_up(access.read(self.path, file)[self._whole :], "torn")
        try:
            file.truncate(self._whole)
            self.torn = False
            file.seek(self._whole)
            left = memoryview(text)
            while left:  # on a full disk a write comes up short without an error
                left = left[file.write(left) :]
            system.sync(file.fileno())
        except OSError:
            with suppress(OSError):
                file.truncate(self._whole)
            raise
        self._whole += len(text)
        self._checksum = zlib.crc32(text, self._checksum)
        self._stamp = files.stamp(self.path) if access.is_at(file, self.path) else None

    def _replace(self, file: FileIO, opening: Opening, history: History) -> None:
        status, text = self.path.stat(), save_text.whole_text(opening, history.records)
        if not system.can_replace_open_files():
            file.close()
        try:
            write_atomically(self.path.resolve(), text.encode(), replace=True, mode=PRIVATE)
        except FileFault as reason:
            raise access.not_saved(reason) from None
        system.copy_ownership(self.path, status)

    def _back_up(self, data: bytes, suffix: str) -> Path:
        name = f"{self.path.name[:50]}.{datetime.now():%Y%m%d-%H%M%S}.{suffix}"
        backup = unused_path(self.path.with_name(name))
        try:
            write_atomically(backup, data, mode=PRIVATE)
        except FileFault as reason:
            raise access.not_saved(reason) from None
        with suppress(OSError):
            system.copy_ownership(backup, self.path.stat())  # a player's account may have made the repair
        self.kept_aside.append(backup)
        return backup


def _continues(history: History, earlier: History) -> bool:
    """Tell whether a history has all the records of another, though perhaps edited by hand."""
    return len(history) >= len(earlier) and all(
        (old.time, old.event.kind) == (new.time, new.event.kind)
        for old, new in zip(earlier.records, history.records, strict=False)
    )


def _checked_text(record: Record, history: History) -> str:
    """Return the record's text, or refuse it if it could not be read back, as with too large a number."""
    text = save_text.record_text(record, _extended(history, record))
    try:
        check_record(save_text.read_record(tomli.loads(text)["event"][0]), history.fight)
    except Invalid as error:
        raise Invalid(_("That cannot be saved: {reason}", reason=error.mistakes[0].brief)) from None
    return text


def _extended(history: History, record: Record) -> History:
    """Return a copy of the history with the record, which joins the real one only once it is on disk."""
    extended = history.copy()
    extended.append(record)
    return extended
