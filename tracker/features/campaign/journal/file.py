"""The journal's file: reading it, and adding an entry together with its changes to the party's files.

A crash leaves both or neither. The longer journal is first written under another name. Then the party's files
are changed, and then it gets its own name. Whoever finds it under the other name completes that.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

import tomli_w
from attrs import evolve, fields_dict, frozen

from tracker.core.base.errors import FileFault, Invalid, Refusal
from tracker.core.base.files import (
    MEBIBYTE,
    decode,
    delete,
    is_file,
    locked,
    move,
    read_bytes,
    write_atomically,
)
from tracker.core.base.language import N_, _, ngettext
from tracker.core.fight.conversion import Raw, parse_toml, structure, unstructure
from tracker.core.library.file_checks import FileKind
from tracker.core.library.library import Library
from tracker.core.library.toml_text import keys_text
from tracker.features.campaign.journal.entries import Change, CharacterState, Entry, Journal
from tracker.features.campaign.journal.members import Member, whole_party

FORMAT = 1
LARGEST_JOURNAL = 32 * MEBIBYTE


@frozen
class _Contents:
    journal: int  # the format
    entry: tuple[Entry, ...] = ()


def read_journal(path: Path) -> Journal:
    """Return the journal, which is empty without a file. A damaged one is refused."""
    try:
        return _parsed(journal_text(path), path)
    except Invalid as error:
        advice = _(
            "The journal is damaged. Mend it, or rename it to begin a new one; the party stays as it is."
        )
        raise FileFault(advice, *error.mistakes) from None


def _check_journal(path: Path, _library: Library) -> str:
    count = len(read_journal(path).entries)
    return ngettext("It is a journal with {n} entry.", "It is a journal with {n} entries.", count)


JOURNAL_KIND = FileKind(N_("a journal"), _check_journal)


def journal_text(path: Path) -> str:
    return decode(read_bytes(path, LARGEST_JOURNAL), path) if is_file(path) else f"journal = {FORMAT}\n"


def entry_text(entry: Entry) -> str:
    """Return what is added to the file for this entry."""
    raw = unstructure(entry)
    changes = "".join(map(_change_text, raw.pop("changes", ())))
    amounts = "".join(f"[[entry.amounts]]\n{keys_text(roll)}" for roll in raw.pop("amounts", ()))
    return f"\n[[entry]]\n{tomli_w.dumps(raw)}{amounts}{changes}"


def _change_text(change: Raw) -> str:
    stages = "".join(
        f"[[entry.changes.stages]]\n{tomli_w.dumps({'time': stage.pop('time')})}{keys_text(stage)}"
        for stage in change.pop("stages", ())
    )
    return f"[[entry.changes]]\n{keys_text(change)}{stages}"


@lru_cache(maxsize=1)
def _parsed(text: str, path: Path) -> Journal:
    raw = parse_toml(text, path)
    if isinstance(version := raw.get("journal"), int) and version > FORMAT:
        raise FileFault(_("{path} is from a newer Overroll. Update to read it.", path=path))
    journal = Journal(structure(raw, _Contents, path).entry)
    for n, entry in enumerate(journal.entries, 1):
        if entry.n != n:
            raise Invalid(_("{path}: entry {n} is missing.", path=path, n=n))
        if not entry.changes:
            raise Invalid(_("{path}: entry {n} is not complete.", path=path, n=n))
    try:
        journal.done  # noqa: B018
    except IndexError:
        raise Invalid(_("{path}: an undo or a redo has no entry to go with it.", path=path)) from None
    return journal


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
    """Complete the entry that a crash has left half written, if there is one."""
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
        if change.who not in members and change.changes_the_file:
            missing = _("The file of {who} is missing. Put it back into {folder}.")
            raise FileFault(missing.format(who=change.name, folder=library.bestiary.party_folder))
    library.bestiary.keep_all(
        _changed(members[change.who], change).with_its_names
        for change in entry.changes
        if change.who in members
    )


def _changed(member: Member, change: Change) -> Member:
    """Return the member after a change, for the values that are still as the change found them.

    Any other has been changed already, or by hand since a crash.
    """
    state = member.state
    untouched = (
        name for name in fields_dict(CharacterState) if getattr(state, name) == getattr(change.before, name)
    )
    state = evolve(state, **{name: getattr(change.after, name) for name in untouched})
    return member.in_state(state).with_values(change.written)


def _publish(library: Library) -> None:
    move(_unfinished(library), library.journal_file.resolve())
