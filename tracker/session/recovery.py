"""Going on from a damaged save."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tracker.base.errors import FileFault
from tracker.library.library import Library
from tracker.store.reading import Damaged
from tracker.store.save import Save, recover

__all__ = ["Damaged", "Recovery", "recover_save"]


class Recovery(NamedTuple):
    """The copy that was made, the number of records in it, and whether the original was damaged at all."""

    path: Path
    records: int
    was_damaged: bool


def recover_save(path: Path, library: Library, copy: Path | None = None) -> Recovery:
    """Copy a save up to its first damage, and leave the original as it is."""
    copy = copy or library.recovery_path(path)
    records, was_damaged = recover(path, copy), True
    with suppress(FileFault):
        was_damaged = Save(path).torn
    return Recovery(copy, records, was_damaged)
