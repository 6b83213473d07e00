"""Adding an entry to the journal and changing the party's files, so that a crash leaves both or neither.

The longer journal is first written under another name. Then the files are changed, and then it gets its
own name. Whoever finds it under the other name completes that.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tracker.base.errors import Refusal
from tracker.base.files import delete, is_file, locked, move, write_atomically
from tracker.fight.conversion import structure, unstructure
from tracker.library.journal.entries import Entry, Journal
from tracker.library.journal.file import entry_text, journal_text, read_journal
from tracker.library.journal.members import members_of
from tracker.library.library import Library


@contextmanager
def opened(library: Library) -> Iterator[Journal]:
    """Give the journal, which no other terminal changes until the block ends."""
    with locked(library.journal_file.parent):
        if is_file(unfinished := _unfinished(library)):
            _change_party(library, read_journal(unfinished).entries[-1])
            _publish(library)
        yield read_journal(library.journal_file)


def finish_interrupted(library: Library) -> None:
    if is_file(_unfinished(library)):
        with opened(library):
            pass


def append(library: Library, entry: Entry) -> None:
    """Add the entry to the `opened` journal and carry out its changes, or refuse and change nothing."""
    structure(unstructure(entry), Entry)  # what is written must read back
    text = journal_text(library.journal_file).rstrip("\n") + "\n" + entry_text(entry)
    write_atomically(_unfinished(library), text.encode())
    try:
        _change_party(library, entry)
    except Refusal:
        delete(_unfinished(library))
        raise
    _publish(library)


def _unfinished(library: Library) -> Path:
    return library.journal_file.with_suffix(".unfinished")


def _change_party(library: Library, entry: Entry) -> None:
    """One who is not as before the entry has been changed already, or by hand since a crash."""
    library.bestiary.keep_all(
        member.in_state(change.after).with_its_names
        for member in members_of(library.bestiary, library.ruleset(""))
        if (change := entry.change_of(member.who)) and member.state == change.before
    )


def _publish(library: Library) -> None:
    move(_unfinished(library), library.journal_file.resolve())
