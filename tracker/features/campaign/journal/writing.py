"""Adding an entry to the journal and changing the party's files, so that a crash leaves both or neither.

The longer journal is first written under another name. Then the files are changed, and then it gets its
own name. Whoever finds it under the other name completes that.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from attrs import evolve, fields_dict

from tracker.core.base.errors import FileFault, Refusal
from tracker.core.base.files import delete, is_file, locked, move, write_atomically
from tracker.core.base.language import _
from tracker.core.fight.conversion import structure, unstructure
from tracker.core.library.library import Library
from tracker.features.campaign.journal.entries import Change, CharacterState, Entry, Journal
from tracker.features.campaign.journal.file import entry_text, journal_text, read_journal
from tracker.features.campaign.journal.members import Member, whole_party


@contextmanager
def opened(library: Library) -> Iterator[Journal]:
    """Give the journal, which no other terminal changes until the block ends."""
    with locked(library.journal_file.parent):
        if is_file(unfinished := _unfinished(library)):
            entry = read_journal(unfinished).entries[-1]
            with _left_unfinished():
                _change_party(library, entry)
                _publish(library)
        yield read_journal(library.journal_file)


def finish_interrupted(library: Library) -> None:
    if is_file(_unfinished(library)):
        with opened(library):
            pass


def current_journal(library: Library) -> Journal:
    """Return the journal for reading, once an interrupted entry has been completed."""
    finish_interrupted(library)
    return read_journal(library.journal_file)


def append(library: Library, entry: Entry) -> None:
    """Add the entry to the `opened` journal and carry out its changes.

    If a write fails, either nothing has changed, or the refusal says that the entry will be completed.
    """
    structure(unstructure(entry), Entry)  # what is written must read back
    text = journal_text(library.journal_file).rstrip("\n") + "\n" + entry_text(entry)
    party = library.bestiary.party()
    write_atomically(_unfinished(library), text.encode())
    try:
        _change_party(library, entry)
        _publish(library)
    except Refusal:
        with _left_unfinished():
            if library.bestiary.party() != party:
                raise
            delete(_unfinished(library))
        raise


def _unfinished(library: Library) -> Path:
    return library.journal_file.with_suffix(".unfinished")


@contextmanager
def _left_unfinished() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        advice = _(
            "The journal's last entry has reached only part of the party. Do not enter it again: "
            "it is completed as soon as this is mended."
        )
        raise FileFault(advice, *refusal.mistakes) from None


def _change_party(library: Library, entry: Entry) -> None:
    members = {member.who: member for member in whole_party(library)}
    for change in entry.changes:
        if change.who not in members and change.before != change.after:
            missing = _("The file of {who} is missing. Put it back into {folder}.")
            raise FileFault(missing.format(who=change.name, folder=library.bestiary.party_folder))
    library.bestiary.keep_all(
        _changed(members[change.who], change).with_its_names
        for change in entry.changes
        if change.who in members
    )


def _changed(member: Member, change: Change) -> Member:
    """A value that is not as before the entry has been changed already, or by hand since a crash."""
    state = member.state
    untouched = (
        name for name in fields_dict(CharacterState) if getattr(state, name) == getattr(change.before, name)
    )
    return member.in_state(evolve(state, **{name: getattr(change.after, name) for name in untouched}))


def _publish(library: Library) -> None:
    move(_unfinished(library), library.journal_file.resolve())
