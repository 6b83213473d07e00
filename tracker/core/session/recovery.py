"""Going on from a save that is damaged, overwritten or gone."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tracker.core.base.errors import FileFault
from tracker.core.library.library import Library
from tracker.core.session.session import Session
from tracker.core.store.reader import Damaged
from tracker.core.store.save import Gone, Overwritten, Save, recover

__all__ = [
    "Damaged",
    "Gone",
    "Overwritten",
    "Recovery",
    "overwritten",
    "recover_save",
    "restore",
    "write_again",
]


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


def overwritten(session: Session) -> Overwritten | None:
    """Return the fight as it was before an older copy took the save's place, if one has."""
    return session.save.overwritten if isinstance(session.save, Save) else None


def restore(session: Session) -> None:
    """Put back the records that an older copy has taken away."""
    assert isinstance(session.save, Save)
    session.save.restore()


def write_again(session: Session, path: Path) -> None:
    """Write a fight whose save is gone, and go on in that file."""
    assert isinstance(session.save, Save)
    session.save.write_again(path, shared=session.library.settings.shared)
    session.library.make_current(path)
