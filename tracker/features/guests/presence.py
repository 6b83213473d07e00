"""Who is connected. Each guest's process holds a locked file in the library, which names its seat.

The system lets go of a lock when its process ends, so a guest that was killed counts as gone.
"""

import json
import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

from tracker.core.base import system
from tracker.core.base.errors import FileFault
from tracker.core.base.files import read_bytes

_SUFFIX = ".seat"
_LARGEST_FILE = 2**16

N = TypeVar("N")


class Guest(NamedTuple):
    """A player with the `characters` that were typed, or without any the table's display.

    `fight` is the path of the save that it was given. Without one it follows the GM: in the campaign with
    the key `campaign`, or in any. With `whole_name`, `characters` is exactly one character's name.
    """

    characters: str | None = None
    fight: str | None = None
    campaign: str | None = None
    whole_name: bool = False


def present(folder: Path, guest: Guest) -> AbstractContextManager[None]:
    """Be among the `connected` for this block. A guest who cannot write there may still watch."""
    return posted(folder, _SUFFIX, guest)


def connected(folder: Path) -> list[Guest]:
    """Return the guests whose processes are running."""
    return [
        guest
        for guest in notices(folder, _SUFFIX, Guest)
        if all(isinstance(value, str | None) for value in (guest.characters, guest.fight, guest.campaign))
    ]


@contextmanager
def posted(folder: Path, suffix: str, notice: NamedTuple) -> Iterator[None]:
    """Keep the notice among the folder's `notices` for this block, or until the process ends."""
    notices(folder, suffix, type(notice))  # removes what ended processes have left, even if nobody looks
    with ExitStack() as stack:
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            # It gets its name only once it is locked, or it could be taken for one that was left.
            part = folder / f"{os.urandom(6).hex()}.part"
            file = stack.enter_context(part.open("x", encoding="ascii"))
            stack.callback(_remove, part)
            system.lock(file.fileno(), 0)
            json.dump(notice._asdict(), file)
            file.flush()
            stack.callback(_remove, part.rename(part.with_suffix(suffix)))
        yield


def notices(folder: Path, suffix: str, kind: type[N]) -> list[N]:
    """Return what running processes have posted, and remove the files of the others."""
    try:
        paths = sorted(path for path in folder.iterdir() if path.suffix == suffix)
    except OSError:
        return []
    return [notice for path in paths if (notice := _notice_in(path, kind)) is not None]


def _notice_in(path: Path, kind: type[N]) -> N | None:
    with suppress(OSError, FileFault, ValueError, TypeError):
        text = read_bytes(path, _LARGEST_FILE)
        with path.open("rb") as file:
            if system.lock(file.fileno(), 0, shared=True):
                _remove(path)
                return None
        return kind(**json.loads(text))
    return None


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()
