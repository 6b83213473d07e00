"""Opening a save for a player or the table's display."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tracker.base.errors import FileFault, Invalid, Refusal, excerpt
from tracker.base.language import _
from tracker.commands.seat_names import seat_of
from tracker.fight.seats import TABLE
from tracker.library.library import Library
from tracker.session.session import Session


def unreadable() -> str:
    return _("The fight cannot be read or saved just now. Tell the GM.")


@contextmanager
def hiding_file_errors() -> Iterator[None]:
    """What is wrong with a file can quote its secrets, so only the GM hears it."""
    try:
        yield
    except FileFault:
        raise FileFault(unreadable()) from None


def guest_path(library: Library, name: str) -> Path:
    """The GM's refusal lists the other saves, whose names can tell what is to come."""
    try:
        return library.find_save(name)
    except Refusal:
        raise Invalid(_("There is no save “{name}”.", name=excerpt(Path(name).name))) from None


def guest_session(path: Path, library: Library, names: str | None) -> Session:
    """Without names, the display's."""
    with hiding_file_errors():
        session = Session(path, library)
    session.seat = TABLE if names is None else seat_of(session.fight, names)
    return session


def open_as_guest(name: str, library: Library, characters: str | None = None) -> Session:
    """Open a save by its name for the player of these characters, or without any for the display."""
    return guest_session(guest_path(library, name), library, characters)
