"""The curtain, which keeps a fight from the seats that follow the GM."""

import os
from contextlib import suppress

from tracker.core.base.errors import FileFault
from tracker.core.base.files import read_bytes, write_atomically
from tracker.core.fight.history import History
from tracker.core.session.session import Session


class Curtain:
    """Keeps a fight from its guests until the first round begins, unless the GM has said otherwise.

    The GM's word is kept in the campaign's folder, and not in the save, so that no undo moves the curtain.
    What the GM has said before the first round counts only until it begins.
    """

    def __init__(self, session: Session) -> None:
        self._session = session
        self._file = session.library.curtain_file

    @property
    def is_down(self) -> bool:
        said = self._said()
        for down in (True, False):
            if self._word(down=down) in said:
                return down
        return self._session.save.opening.curtain and not _has_begun(self._session.history)

    def move(self, *, down: bool) -> None:
        of_others = self._said().replace(self._word(down=True), b"").replace(self._word(down=False), b"")
        write_atomically(self._file, of_others + self._word(down=down), replace=True)

    def _said(self) -> bytes:
        """Return the GM's last word on each of the campaign's fights."""
        with suppress(FileFault):
            return read_bytes(self._file)
        return b""

    def _word(self, *, down: bool) -> bytes:
        """Return this fight's lines. They name it by its time too, since a path can be used again."""
        session = self._session
        lines = (
            "down" if down else "up",
            "under way" if _has_begun(session.history) else "before the first round",
            session.save.opening.began.isoformat(),
            session.path.resolve() if session.path else "",
        )
        return os.fsencode("".join(f"{line}\n" for line in lines))


def _has_begun(history: History) -> bool:
    """Whether the first declaration has ever been over. What the table has seen, no undo can hide again."""
    start = history.clock_at(0)
    return history.fight.ended or any(history.clock_at(record.n) != start for record in history.records)
