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
from tracker.store.reading import LARGEST_SAVE, Damaged, read_more, read_save
from tracker.store.references import check_record
from tracker.store.save_text import Opening

PRIVATE, SHARED = 0o600, 0o660
_PATIENCE = 2.0


def create(path: Path, opening: Opening, records: tuple[Record, ...] = (), *, shared: bool = False) -> None:
    """Never overwrites."""
    write_atomically(path, save_text.whole_text(opening, records).encode(), mode=PRIVATE)
    if shared:
        try:
            path.chmod(SHARED)
        except OSError as error:
            raise file_error(path, error) from None


def recover(path: Path, copy: Path) -> int:
    """Copy a damaged save up to its first damage. Gives the number of records that were kept."""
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
    """Readers never lock, and ignore an unfinished last record. Only a lock holder repairs one."""

    opening: Opening
    history: History

    def __init__(self, path: Path) -> None:
        self.path = path
        self.torn = False
        self.kept_aside: list[Path] = []  # what repairs have copied, for the GM to be told
        self._stamp: Stamp | None = None
        self._whole = self._checksum = 0
        self._appendable = True
        self._failure: FileFault | None = None
        self._displaced: tuple[Opening, History] | None = None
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
        known, self._whole = self._whole, 0  # so that after a failure all is read anew
        more = None
        if known and self._appendable and zlib.crc32(memoryview(data)[:known]) == self._checksum:
            more = read_more(self.history, data[known:])
        if more is None:
            contents = read_save(self.path, data)
            if hasattr(self, "history") and len(contents.history) < len(self.history):
                self._displaced = self._displaced or (self.opening, self.history)
            self.opening, self.history, self._whole, self._appendable = contents
        else:
            self._whole = known + more
        self._checksum = zlib.crc32(memoryview(data)[: self._whole])
        self.torn = bool(data[self._whole :].strip())

    def append(self, decide: Callable[[History], Record]) -> Record:
        """Lock, catch up, decide, write and sync. Only then is the record part of the history."""
        while True:
            with system.unsuspended(), self._locked() as descriptor:
                if self.torn:  # another may have put a record of just that size in its place
                    self._stamp = None
                self.refresh()
                record = decide(self.history)
                text = _checked_text(record, self.history).encode()
                if not self._stamp == stamp_of(self.path.stat()) == stamp_of(os.fstat(descriptor)):
                    continue  # an editor has saved meanwhile, and editors take no lock
                self._keep_displaced()
                if self._appendable:
                    self._write(descriptor, text)
                    self.history.append(record)
                    return record
                self._write_anew(os.fstat(descriptor))

    @contextmanager
    def _locked(self) -> Iterator[int]:
        """An editor replaces the file, so a lock counts only while its inode is still the path's."""
        try:
            while True:
                descriptor = os.open(self.path, os.O_RDWR | getattr(os, "O_BINARY", 0))
                try:
                    if not system.lock(descriptor, _PATIENCE):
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
            self._keep_aside(read_bytes(self.path, LARGEST_SAVE)[self._whole :], "torn")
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

    def _write_anew(self, status: os.stat_result) -> None:
        """After an editor has left it in another encoding, or a formatter with its records inline."""
        self._keep_aside(read_bytes(self.path, LARGEST_SAVE), "edited")
        text = save_text.whole_text(self.opening, self.history.records)
        try:
            write_atomically(self.path.resolve(), text.encode(), replace=True, mode=PRIVATE)
        except FileFault as reason:
            raise _not_saved(reason) from None
        system.hand_over(self.path, status)

    def _keep_displaced(self) -> None:
        """An editor that saves an old buffer takes away what was played since it was opened."""
        if self._displaced:
            opening, history = self._displaced
            if self.history.records[: len(history)] != history.records:
                self._keep_aside(save_text.whole_text(opening, history.records).encode(), "replaced")
            self._displaced = None

    def _keep_aside(self, data: bytes, why: str) -> None:
        name = f"{self.path.name[:50]}.{datetime.now():%Y%m%d-%H%M%S}.{why}"
        aside = unused_path(self.path.with_name(name))
        try:
            write_atomically(aside, data, mode=PRIVATE)
        except FileFault as reason:
            raise _not_saved(reason) from None
        system.hand_over(aside, self.path.stat())  # a player's account may have made the repair
        self.kept_aside.append(aside)


def _not_saved(reason: FileFault) -> FileFault:
    return FileFault(_("Not saved: {reason} Mend that, and try again.", reason=reason))


def _checked_text(record: Record, history: History) -> str:
    """Nothing is written that could not be read back, such as a number beyond its limit."""
    text = save_text.record_text(record)
    try:
        check_record(save_text.read_record(tomli.loads(text)["event"][0]), history.fight)
    except Invalid as reason:
        raise Invalid(_("That cannot be saved: {reason}", reason=reason)) from None
    return text
