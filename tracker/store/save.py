"""A save file, which any number of processes follow and append to."""

import os
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

import tomli

from tracker.base import system
from tracker.base.errors import FileFault, Invalid
from tracker.base.files import Stamp, file_error, read_bytes, stamp_of, unused_path, write_atomically
from tracker.base.language import _
from tracker.fight.events import Record
from tracker.fight.history import History
from tracker.store import save_text
from tracker.store.opening import Opening
from tracker.store.reading import LARGEST_SAVE, Damaged, read_more, read_save
from tracker.store.references import check_record

PRIVATE, SHARED = 0o600, 0o660
_LOCK_TIMEOUT = 2.0  # seconds to wait for the lock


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


class Save:
    """An open save and the history in it.

    Readers never lock, and ignore an unfinished (`torn`) last record. Only a writer that holds the lock
    repairs one. `kept_aside` lists the backups that repairs have made, so that the GM can be told.
    """

    opening: Opening
    history: History

    def __init__(self, path: Path) -> None:
        self.path = path
        self.torn = False
        self.kept_aside: list[Path] = []
        self._stamp: Stamp | None = None
        self._whole = self._checksum = 0  # the length and CRC of the records read so far
        self._appendable = True
        self._failure: FileFault | None = None
        self._overwritten: tuple[Opening, History] | None = None  # what an editor has overwritten
        self.refresh()

    def refresh(self) -> bool:
        """Catch up with the file, and say whether it had changed."""
        try:
            stamp = stamp_of(self.path.stat())
        except OSError as error:
            raise file_error(self.path, error) from None
        if stamp == self._stamp:
            if self._failure:  # whoever polls a damaged save must not parse it each time
                raise self._failure.with_traceback(None)
            return False
        data = read_bytes(self.path, LARGEST_SAVE)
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
            if hasattr(self, "history") and len(contents.history) < len(self.history):
                self._overwritten = self._overwritten or (self.opening, self.history)
            self.opening, self.history, self._whole, self._appendable = contents
        else:
            self._whole = known + more
        self._checksum = zlib.crc32(memoryview(data)[: self._whole])
        self.torn = bool(data[self._whole :].strip())

    def append(self, decide: Callable[[History], Record]) -> Record:
        """Lock, catch up, decide, write and sync. Only then is the record part of the history."""
        while True:
            with system.defer_suspension(), self._locked() as descriptor:
                if self.torn:  # another may have put a record of just that size in its place
                    self._stamp = None
                self.refresh()
                record = decide(self.history)
                text = _checked_text(record, self.history).encode()
                if not self._stamp == stamp_of(self.path.stat()) == stamp_of(os.fstat(descriptor)):
                    continue  # an editor has saved meanwhile, and editors take no lock
                self._back_up_overwritten()
                if self._appendable:
                    self._write(descriptor, text)
                    self.history.append(record)
                    return record
                self._rewrite(os.fstat(descriptor))

    @contextmanager
    def _locked(self) -> Iterator[int]:
        """An editor replaces the file, so a lock counts only while its inode is still the path's."""
        try:
            while True:
                descriptor = os.open(self.path, os.O_RDWR | getattr(os, "O_BINARY", 0))
                try:
                    if not system.lock(descriptor, _LOCK_TIMEOUT):
                        raise FileFault(
                            _("Another terminal keeps the save locked. Nothing was saved; try again.")
                        )
                    if os.fstat(descriptor).st_ino == self.path.stat().st_ino:
                        yield descriptor
                        return
                finally:
                    os.close(descriptor)
        except OSError as error:
            raise _not_saved(file_error(self.path, error)) from None

    def _write(self, descriptor: int, text: bytes) -> None:
        if self.torn:
            self._back_up(read_bytes(self.path, LARGEST_SAVE)[self._whole :], "torn")
        try:
            os.ftruncate(descriptor, self._whole)
            self.torn = False
            os.lseek(descriptor, self._whole, os.SEEK_SET)
            left = memoryview(text)
            while left:  # on a full disk a write comes up short without an error
                left = left[os.write(descriptor, left) :]
            os.fsync(descriptor)
        except OSError:
            with suppress(OSError):
                os.ftruncate(descriptor, self._whole)
            raise
        self._whole += len(text)
        self._checksum = zlib.crc32(text, self._checksum)
        self._stamp = stamp_of(os.fstat(descriptor))

    def _rewrite(self, status: os.stat_result) -> None:
        """Make the file appendable after an editor changed its encoding or put its records inline."""
        self._back_up(read_bytes(self.path, LARGEST_SAVE), "edited")
        text = save_text.whole_text(self.opening, self.history.records)
        try:
            write_atomically(self.path.resolve(), text.encode(), replace=True, mode=PRIVATE)
        except FileFault as reason:
            raise _not_saved(reason) from None
        system.copy_ownership(self.path, status)

    def _back_up_overwritten(self) -> None:
        """Keep the records that an editor removed by saving an old version of the file."""
        if self._overwritten:
            opening, history = self._overwritten
            if self.history.records[: len(history)] != history.records:
                self._back_up(save_text.whole_text(opening, history.records).encode(), "replaced")
            self._overwritten = None

    def _back_up(self, data: bytes, suffix: str) -> None:
        name = f"{self.path.name[:50]}.{datetime.now():%Y%m%d-%H%M%S}.{suffix}"
        backup = unused_path(self.path.with_name(name))
        try:
            write_atomically(backup, data, mode=PRIVATE)
        except FileFault as reason:
            raise _not_saved(reason) from None
        system.copy_ownership(backup, self.path.stat())  # a player's account may have made the repair
        self.kept_aside.append(backup)


def _not_saved(reason: FileFault) -> FileFault:
    return FileFault(_("Not saved: {reason} Fix that and try again.", reason=reason))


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
