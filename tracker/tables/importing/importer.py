"""Importing a group's tables. All are read before any is written."""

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
from tracker.tables.formats.csv_files import list_mistakes, write_csv
from tracker.tables.formats.raw_table import RawTable
from tracker.tables.grids import CriticalGrid
from tracker.tables.importing.dates import restore_ranges
from tracker.tables.importing.finding import table_files, tables_in
from tracker.tables.importing.notation import convert_attack, convert_critical
from tracker.tables.model import CRITICAL_TABLES, FUMBLE_TABLES
from tracker.tables.prose.doubts import doubts_in_words
from tracker.tables.table import Table, table_id
from tracker.tables.table_set import TableSet

# What Foundry and the books call some critical tables.
_SPELLINGS = {
    "krush": "crush",
    "unbalancing": "unbalance",
    "grappling": "grapple",
    "superlarge": "super-large",
}


class NameTaken(Refusal):
    """There is a file of that name already."""


@frozen
class ImportOptions:
    """How to import.

    `name` replaces the table's name, and `default_type` is for criticals without a type. `types` maps the
    group's own letters to critical tables. With `take_deaths`, a death stated in a critical's text becomes
    part of its wound. With `gaps`, unreadable cells are left out instead of refused.
    """

    name: str = ""
    default_type: str = ""
    types: Mapping[str, str] = Factory(dict)
    take_deaths: bool = True
    gaps: bool = False


@frozen
class ImportedTable:
    """A table that has been read, where it came from, and the notes on it for the user."""

    table: Table
    source: str
    notes: tuple[str, ...]


def parse_type_map(pairs: Iterable[str]) -> dict[str, str]:
    """Read `X=slash`, also several with commas or spaces between."""
    types = {}
    for pair in re.sub(r"\s*=\s*", "=", " ".join(pairs)).replace(",", " ").split():
        letter, _equals, table = pair.partition("=")
        if not (letter.isalpha() and table):
            raise Invalid(
                _(
                    "“{text}” does not give a letter and its type. Write, for example: X=slash.",
                    text=excerpt(pair),
                )
            )
        types[letter.lower()] = parse_type(table)
    return types


class TableImport:
    """One import of a file or folder. Exhaust `read`, and then call `report` and `store`."""

    def __init__(self, path: Path, options: ImportOptions) -> None:
        self._files, self._options = table_files(path), options
        self._found: dict[tuple[str, str], ImportedTable] = {}
        self._skipped: list[str] = []

    def read(self) -> Iterator[str]:
        """Read all files, yielding a progress message before each. Refuse at the end, with all mistakes."""
        mistakes = []
        for number, path in enumerate(self._files, 1):
            step = _(
                "Reading {n} of {count}: {file}", n=number, count=len(self._files), file=excerpt(path.name)
            )
            yield step
            try:
                raw_tables, skipped = tables_in(path, self._options.name)
            except Refusal as refusal:
                mistakes.append(str(refusal))
                continue
            if self._options.name and len(raw_tables) * len(self._files) > 1:
                raise Invalid(_("There are several tables here, so they cannot all get one name."))
            self._skipped += skipped
            for raw in raw_tables:
                if len(raw_tables) > 1:
                    yield f"{step}, {excerpt(raw.name)}"
                try:
                    self._add(_read(raw, self._options))
                except Refusal as refusal:
                    mistakes.append(str(refusal))
        if mistakes:
            raise FileFault("\n".join(mistakes))

    def report(self) -> list[str]:
        """Return lines on what was found, repaired and skipped."""
        lines = []
        for found in self._found.values():
            lines += [found.table.summary(), *(f"  {note}" for note in found.notes)]
        return lines + [
            _("{source} holds no table, and is skipped.", source=source) for source in self._skipped
        ]

    def store(self, folder: Path, *, replace: bool = False) -> str:
        """Write all of the tables or none, and return a sentence that says where they are."""
        stored, tables = TableSet([folder]), [found.table for found in self._found.values()]
        existing = [stored.path(table.kind, table.name) for table in tables]
        if any(existing) and not replace:
            paths = listing(str(path) for path in existing if path)
            raise NameTaken(_("There is a table of the same name already: {paths}.", paths=paths))
        with ExitStack() as rollback:
            for table, old in zip(tables, existing, strict=True):
                path = old or folder / table.kind / f"{table.name}.csv"
                before = read_bytes(old) if old else None
                write_csv(path, table.sheet(), replace=bool(old))
                rollback.callback(_restore, path, before)
            rollback.pop_all()
        where = path if len(tables) == 1 else folder
        return ngettext(
            "{n} table is now in {path}.", "{n} tables are now in {path}.", len(tables), path=where
        )

    def _add(self, found: ImportedTable) -> None:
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


def _read(raw: RawTable, options: ImportOptions) -> ImportedTable:
    """Repair and parse one table, or refuse it with all its mistakes."""
    name = table_id(options.name or raw.name)
    restore_ranges(raw)
    if raw.kind == "attack":
        convert_attack(raw, {**_SPELLINGS, **options.types} if options.types or not raw.numbered else {})
        if options.default_type:
            raw.rows.append(["type", options.default_type])
        attack, problems = read_attack(raw.rows)
        table = Table(name, attack)
    else:
        name = name if options.name else _critical_name(name)
        # On a fumble table it may be anybody who dies.
        convert_critical(raw, take_deaths=options.take_deaths and name not in FUMBLE_TABLES)
        critical, problems = read_critical(raw.rows, name)
        table = Table(name, critical)
    mistakes = [raw.message_for(problem) for problem in sorted(raw.problems + problems)]
    if mistakes and not (options.gaps and table.grid.rows):
        raise FileFault(list_mistakes(raw.source, mistakes))
    if not table.grid.rows:
        raise FileFault(_("{source} has headings, but no rows below them.", source=raw.source))
    notes = [raw.message_for(problem) for problem in sorted(raw.notes)]
    notes += [_("{mistake} This is left out.", mistake=mistake) for mistake in mistakes]
    if isinstance(table.grid, CriticalGrid) and (doubts := doubts_in_words(table.grid)):
        notes.append(doubts)
    if table.kind == "critical" and name not in CRITICAL_TABLES:
        names = ", ".join(CRITICAL_TABLES)
        notes.append(
            _(
                "No attack leads to a table of this name. Import it again with --name and one of: {names}.",
                names=names,
            )
        )
    return ImportedTable(table, raw.source, tuple(notes))


def _critical_name(name: str) -> str:
    """Return our name for a critical table, such as `crush` for `krush-criticals`."""
    bare = re.sub("-(creatures?|criticals?|crits?|table)", "", name)
    known = _SPELLINGS.get(bare, bare)
    return known if known in CRITICAL_TABLES else name


def _restore(path: Path, before: bytes | None) -> None:
    with suppress(OSError, FileFault):  # the first error is the one to report
        if before is None:
            path.unlink()
        else:
            write_atomically(path, before, replace=True)
