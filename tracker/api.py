"""Starting and opening a fight from Python, with the names and files that the command line takes."""

from os import PathLike, fspath

from tracker.core.library.encounters import load_encounter
from tracker.core.library.library import Library
from tracker.core.session.session import Session
from tracker.features.guests.seats import open_as_guest

NameOrPath = str | PathLike[str]


def start_fight(
    encounter: NameOrPath = "", *, save: NameOrPath = "", rules: NameOrPath = "", seed: int | None = None
) -> Session:
    """Begin a fight from an encounter, or with nobody in it. Without `save`, it stays in memory."""
    library = Library()
    if save:
        library = library.of_save(library.save_path(fspath(save)))
    source = library.find_encounter(fspath(encounter)) if encounter else None
    loaded = load_encounter(source, library, fspath(rules))
    if not save:
        return Session.in_memory(loaded, library, seed)
    return Session.create(library.save_path(fspath(save)), loaded, library, seed)


def open_fight(save: NameOrPath, *, player: str | None = None) -> Session:
    """Open a save as the GM, or as the player of the characters that `player` names."""
    library = Library()
    if player is not None:
        return open_as_guest(fspath(save), library, player)
    return Session.open(library.find_save(fspath(save)), library)
