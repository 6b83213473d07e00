"""Bringing in a group's tables: all are read before any is written."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from attrs import Factory, frozen

from tracker.base.errors import FileFault, Invalid, Refusal, excerpt, listing
from tracker.base.files import read_bytes, write_atomically
from tracker.base.language import _, ngettext
from tracker.tables.cells import parse_type
from tracker.tables.formats.attack_sheet import read_attack
from tracker.tables.formats.critical_sheet import read_critical
from tracker.tables.formats.csv_files import mistakes_in, write_sheet
from tracker.tables.importing.dates import mend_dates
from tracker.tables.importing.finding import pieces_of, table_files
from tracker.tables.importing.notation import mend_attack, mend_critical
from tracker.tables.importing.raw_table import RawTable
from tracker.tables.model import CRITICAL_TABLES, FUMBLE_TABLES
from tracker.tables.table import Table, table_id
from tracker.tables.table_set import TableSet

# What Foundry and the books call some critical tables.
_SPELLINGS = {
    "krush": "crush",
    "unbalancing": "unbalance",
    "grappling": "grapple",
    "superlarge": "super-large",
}


class Taken(Refusal):
    """There is a file of that name already."""


@frozen
class Options:
    """`types` maps a group's letters to critical tables. With `gaps`, what is unreadable is left out."""

    name: str = ""
    default_type: str = ""
    types: Mapping[str, str] = Factory(dict)
    take_deaths: bool = True
    gaps: bool = False


@frozen
class Found:
    table: Table
    source: str
    notes: tuple[str, ...]


def type_map(pairs: Iterable[str]) -> dict[str, str]:
    """Read `X=slash`, also several with commas or spaces between."""
    types = {}
    for pair in re.sub(r"\s*=\s*", "=", " ".join(pairs)).replace(",", " ").split():
        letter, _equals, table = pair.partition("=")
        if not (letter.isalpha() and table):
            raise Invalid(_("“{text}” maps no letter. Write, for example: X=slash.", text=excerpt(pair)))
        types[letter.lower()] = parse_type(table)
    return types


class Import:
    def __init__(self, path: Path, options: Options) -> None:
        self._files, self._options = table_files(path), options
        self._found: dict[tuple[str, str], Found] = {}
        self._passed_over: list[str] = []

    def read(self) -> Iterator[str]:
        """Read everything, saying before each step what it is. Refuses at the end, with all mistakes."""
        mistakes = []
        for n, path in enumerate(self._files, 1):
            step = _("Reading {n} of {count}: {file}", n=n, count=len(self._files), file=excerpt(path.name))
            yield step
            try:
                pieces, others = pieces_of(path, self._options.name)
            except Refusal as refusal:
                mistakes.append(str(refusal))
                continue
            if self._options.name and len(pieces) * len(self._files) > 1:
                raise Invalid(_("There are several tables here, and one name cannot serve them all."))
            self._passed_over += others
            for piece in pieces:
                if len(pieces) > 1:
                    yield f"{step}, {excerpt(piece.name)}"
                try:
                    self._add(_read(piece, self._options))
                except Refusal as refusal:
                    mistakes.append(str(refusal))
        if mistakes:
            raise FileFault("\n".join(mistakes))

    def report(self) -> list[str]:
        """Lines on what was found, mended and passed over."""
        lines = []
        for found in self._found.values():
            lines += [found.table.summary(), *(f"  {note}" for note in found.notes)]
        return lines + [
            _("{source} holds no table, and is passed over.", source=each) for each in self._passed_over
        ]

    def store(self, folder: Path, *, replace: bool = False) -> str:
        """Write all of the tables or none, and say so."""
        shelf, tables = TableSet([folder]), [found.table for found in self._found.values()]
        existing = [shelf.path(table.kind, table.name) for table in tables]
        if any(existing) and not replace:
            paths = listing(str(path) for path in existing if path)
            raise Taken(_("There is a table of the same name already: {paths}.", paths=paths))
        with ExitStack() as undoing:
            for table, old in zip(tables, existing, strict=True):
                path, before = (
                    old or folder / table.kind / f"{table.name}.csv",
                    read_bytes(old) if old else None,
                )
                write_sheet(path, table.sheet(), replace=bool(old))
                undoing.callback(_restore, path, before)
            undoing.pop_all()
        where = path if len(tables) == 1 else folder
        return ngettext(
            "{n} table is now in {path}.", "{n} tables are now in {path}.", len(tables), path=where
        )

    def _add(self, found: Found) -> None:
        first = self._found.setdefault((found.table.kind, found.table.name), found)
        if first is not found:
            raise Invalid(
                _(
                    "{first} and {second} would both be “{name}”. Import one alone, under another name.",
                    first=first.source,
                    second=found.source,
                    name=found.table.name,
                )
            )


def _read(piece: RawTable, options: Options) -> Found:
    name = table_id(options.name or piece.name)
    mend_dates(piece)
    if piece.kind == "attack":
        mend_attack(piece, {**_SPELLINGS, **options.types} if options.types or not piece.numbered else {})
        if options.default_type:
            piece.sheet.append(["type", options.default_type])
        attack, problems = read_attack(piece.sheet)
        table = Table(name, attack)
    else:
        name = name if options.name else _critical_name(name)
        # On a fumble table it may be anybody who dies.
        mend_critical(piece, take_deaths=options.take_deaths and name not in FUMBLE_TABLES)
        critical, problems = read_critical(piece.sheet, name)
        table = Table(name, critical)
    mistakes = [piece.worded(each) for each in sorted(piece.problems + problems)]
    if mistakes and not (options.gaps and table.grid.rows):
        raise FileFault(mistakes_in(piece.source, mistakes))
    if not table.grid.rows:
        raise FileFault(_("{source} has headings, but no rows below them.", source=piece.source))
    notes = [piece.worded(each) for each in sorted(piece.notes)]
    notes += [_("{mistake} This is left out.", mistake=each) for each in mistakes]
    if table.kind == "critical" and name not in CRITICAL_TABLES:
        names = ", ".join(CRITICAL_TABLES)
        notes.append(
            _(
                "No attack leads to a table of this name. Import it again with --name and one of: {names}.",
                names=names,
            )
        )
    return Found(table, piece.source, tuple(notes))


def _critical_name(name: str) -> str:
    """`krush-criticals` is `crush`."""
    bare = re.sub("-(creatures?|criticals?|crits?|table)", "", name)
    known = _SPELLINGS.get(bare, bare)
    return known if known in CRITICAL_TABLES else name


def _restore(path: Path, before: bytes | None) -> None:
    with suppress(OSError, FileFault):  # the first fault is the one to report
        if before is None:
            path.unlink()
        else:
            write_atomically(path, before, replace=True)
