"""Starting and opening a fight from Python, and plugging the features into the core.

`tracker/__init__.py` imports this module, so the core has them on every way in: the screen, the command line
and a script.
"""

from contextlib import suppress
from os import PathLike, fspath

from tracker.core.base.errors import Refusal
from tracker.core.library.encounters import load_encounter
from tracker.core.library.file_checks import FEATURE_KINDS
from tracker.core.library.library import Library
from tracker.core.session.seating import open_as_guest
from tracker.core.session.session import Session
from tracker.features.campaign.journal.file import JOURNAL_KIND, finish_interrupted
from tracker.features.campaign.party_link import PartyLink
from tracker.features.importing import hooks as importing

NameOrPath = str | PathLike[str]

Session.companions.append(PartyLink)
FEATURE_KINDS[JOURNAL_KIND] = lambda path: path.name == "journal.toml"
FEATURE_KINDS.update(importing.FILE_KINDS)
Library.line_reader = importing.read_line


def start_fight(
    encounter: NameOrPath = "", *, save: NameOrPath = "", rules: NameOrPath = "", seed: int | None = None
) -> Session:
    """Begin a fight from an encounter, or with nobody in it. Without `save`, it stays in memory."""
    library = Library()
    if save:
        library = library.of_save(library.save_path(fspath(save)))
    with suppress(Refusal):  # whatever needs the journal will say what is wrong with it
        finish_interrupted(library)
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
