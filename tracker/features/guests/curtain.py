"""The curtain, which keeps a fight from the players' seats and the display."""

import os
from contextlib import suppress

from tracker.core.base.errors import FileFault
from tracker.core.base.files import read_bytes, write_atomically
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
        """Whether it is down for the seats that follow the GM."""
        if (lowered := self._last_word()) is not None:
            return lowered
        return self._session.save.opening.curtain and not self.has_begun

    @property
    def is_lowered(self) -> bool:
        """Whether it is down even for the seats that were given this fight.

        That takes the GM's word or the GM's screen, so a fight that only a script plays is in view.
        """
        return bool(self._last_word())

    @property
    def is_a_pause(self) -> bool:
        """Whether it has come down on a fight that the table was shown, and that is not over.

        A rehearsal was never shown, so it cannot be told from a fight that is being prepared.
        """
        said = self._said()
        return not self._session.fight.ended and all(self._word(down=down) in said for down in (True, False))

    @property
    def has_begun(self) -> bool:
        """Whether the first declaration has ever been over. What the table has seen, no undo hides again."""
        history = self._session.history
        start = history.clock_at(0)
        return history.fight.ended or any(history.clock_at(record.n) != start for record in history.records)

    def settle(self, *, watched: bool) -> None:
        """Note where it is for a fight on the GM's screen. One that began unwatched may be a rehearsal."""
        if self._last_word() is None and (self.has_begun or self.is_down):
            with suppress(FileFault):
                self.move(down=not (watched and self.has_begun))

    def _last_word(self) -> bool | None:
        said = self._said()
        return next((down for down in (True, False) if self._word(down=down) in said), None)

    def move(self, *, down: bool) -> None:
        """Note the GM's word. An earlier "up" stays beside a "down", which outweighs it, to mark a pause."""
        kept = self._said().replace(self._word(down=True), b"").replace(self._word(down=down), b"")
        write_atomically(self._file, kept + self._word(down=down), replace=True)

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
            "under way" if self.has_begun else "before the first round",
            session.save.opening.began.isoformat(),
            session.path.resolve() if session.path else "",
        )
        return os.fsencode("".join(f"{line}\n" for line in lines))
