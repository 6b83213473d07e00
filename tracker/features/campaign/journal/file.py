"""The journal's file."""

from functools import lru_cache
from pathlib import Path

import tomli_w
from attrs import frozen

from tracker.core.base.errors import FileFault, Invalid
from tracker.core.base.files import MEBIBYTE, decode, is_file, read_bytes
from tracker.core.base.language import N_, _, ngettext
from tracker.core.fight.conversion import Raw, parse_toml, structure, unstructure
from tracker.core.library.checking import FileKind
from tracker.core.library.library import Library
from tracker.core.library.toml_text import keys_text
from tracker.features.campaign.journal.entries import Entry, Journal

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
