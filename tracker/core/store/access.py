"""Getting at the bytes of a save that other processes may be writing."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from io import FileIO
from pathlib import Path

from tracker.core.base import system
from tracker.core.base.errors import FileFault
from tracker.core.base.files import check_size, file_error
from tracker.core.base.language import _
from tracker.core.store.reader import LARGEST_SAVE

LOCK_TIMEOUT = 2.0  # seconds


@contextmanager
def locked(path: Path) -> Iterator[FileIO]:
    """Open a save for writing, once no other writer has it."""
    try:
        with FileIO(path, "r+") as file:
            if not system.lock(file.fileno(), LOCK_TIMEOUT):
                raise FileFault(_("Another terminal keeps the save locked. Nothing was saved; try again."))
            yield file
    except OSError as error:
        raise not_saved(file_error(path, error)) from None


def is_at(file: FileIO, path: Path) -> bool:
    """Tell whether the path still names the open file. An editor replaces it, and takes no lock."""
    return os.path.samestat(os.fstat(file.fileno()), path.stat())


def read(path: Path, held: FileIO | None = None) -> bytes:
    """Return a save's bytes. Where locks are mandatory, as on SMB, only the file that has one can read."""
    try:
        check_size(path, LARGEST_SAVE)
        if held and is_at(held, path):
            held.seek(0)
            return held.read()
        with FileIO(path) as file:
            try:
                return file.read()
            except PermissionError:
                system.lock(file.fileno(), LOCK_TIMEOUT, shared=True)
                file.seek(0)
                return file.read()
    except OSError as error:
        raise file_error(path, error) from None


def not_saved(reason: FileFault) -> FileFault:
    return FileFault(_("Not saved: {reason} Fix that and try again.", reason=reason))
