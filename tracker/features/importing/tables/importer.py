"""Importing a group's tables, as many as can be read. All are read before any is written."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Self

from attrs import evolve

from tracker.core.base.errors import FileFault, Invalid, Refusal, excerpt, listing
from tracker.core.base.files import read_bytes, write_atomically
from tracker.core.base.language import _, ngettext
from tracker.core.base.strings import slug
from tracker.core.tables.cells import parse_type
from tracker.core.tables.formats.csv_files import CSV_SUFFIXES, write_csv
from tracker.core.tables.grids import AttackGrid
from tracker.core.tables.model import TABLE_KINDS
from tracker.core.tables.table import Table, load_table
from tracker.core.tables.table_set import TableSet
from tracker.core.tables.weapon_names import PartyWeapon
from tracker.features.importing.tables.changes import Changes
from tracker.features.importing.tables.finding import UnknownLayout, is_index, table_files, tables_in
from tracker.features.importing.tables.reading import ImportedTable, ImportOptions, TableMistakes, read_table


class NameTaken(Refusal):
    """There is a file of that name already."""

    @classmethod
    def by(cls, paths: Iterable[Path]) -> Self:
        return cls(_("There is a table of the same name already: {paths}.", paths=listing(map(str, paths))))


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
    """One import of a file or folder. Exhaust `read`, and then call `report` and `store`.

    `failures` has a line for each file or table that cannot come in.
    """

    def __init__(self, path: Path, options: ImportOptions) -> None:
        self._files, self._options = table_files(path), options
        self._found: dict[tuple[str, str], ImportedTable] = {}
        self._skipped: list[str] = []
        self._refusals: list[Refusal] = []

    @property
    def tables(self) -> list[Table]:
        return [found.table for found in self._found.values()]

    @property
    def failures(self) -> list[str]:
        return [error.line if isinstance(error, TableMistakes) else str(error) for error in self._refusals]

    def read(self) -> Iterator[str]:
        """Read all files, yielding a progress message before each. Refuse if no table can be read."""
        for number, path in enumerate(self._files, 1):
            step = _(
                "Reading {n} of {count}: {file}", n=number, count=len(self._files), file=excerpt(path.name)
            )
            yield step
            try:
                raw_tables, skipped = tables_in(path, self._options.name)
            except Refusal as refusal:
                if isinstance(refusal, UnknownLayout) and is_index(path, self._files):
                    self._skipped.append(_("{path} is an index, and is passed over.", path=path))
                else:
                    self._refusals.append(refusal)
                continue
            if self._options.name and (len(raw_tables) > 1 or self._found):
                raise Invalid(_("There are several tables here, so they cannot all get one name."))
            self._skipped += skipped
            for raw in raw_tables:
                if len(raw_tables) > 1:
                    yield f"{step}, {excerpt(raw.name)}"
                try:
                    self._add(read_table(raw, self._options))
                except Refusal as refusal:
                    self._refusals.append(refusal)
        if not self._found:
            raise self._refusals[0] if len(self._refusals) == 1 else FileFault(*self.failures, *self._skipped)

    def report(self, folder: Path | None = None, party: Sequence[PartyWeapon] = ()) -> list[str]:
        """Return lines on what was found and repaired, and what storing it in the folder will change."""
        stored = TableSet([folder] if folder else [])
        files = [self._stored_file(stored, table) for table in self.tables]
        # A table is stored in the file that it replaces, and so takes that one's spelling.
        tables = [
            Table(slug(file.stem), t.grid) if file else t for t, file in zip(self.tables, files, strict=True)
        ]
        changes, lines = Changes(tables, stored, party, from_form=self._options.from_form), []
        for found, table, file in zip(self._found.values(), tables, files, strict=True):
            details = [_("It comes from {source}.", source=found.source)] if len(tables) > 1 else []
            if file and not _holds(file, table):
                details.append(_("It takes the place of your own {path}.", path=file))
            details += [*changes.of(evolve(found, table=table)), *found.notes]
            lines += [table.summary(), *(f"  {detail}" for detail in details)]
        return [*lines, *changes.unchanged(), *self._skipped]

    def has_new(self, folder: Path) -> bool:
        """Return whether any table can be stored without replacing one."""
        stored = TableSet([folder])
        return not all(self._stored_file(stored, table) for table in self.tables)

    def replaced_files(self, folder: Path) -> list[Path]:
        """Return the files in the folder that storing would change."""
        stored = TableSet([folder])
        files = ((self._stored_file(stored, table), table) for table in self.tables)
        return [file for file, table in files if file and not _holds(file, table)]

    def leave_taken(self, folder: Path) -> list[Path]:
        """Give up the tables that the folder has already. Return the files of those that differ."""
        stored, differing = TableSet([folder]), self.replaced_files(folder)
        files = {key: self._stored_file(stored, found.table) for key, found in self._found.items()}
        for key, file in files.items():
            if file and (found := self._found.pop(key)) and file not in differing:
                self._skipped.append(_("{source} has been imported already.", source=found.source))
        return differing

    def store(self, folder: Path, *, replace: bool = False) -> str:
        """Write all of the tables or none, and return a sentence that says where they are."""
        stored, tables = TableSet([folder]), self.tables
        existing = [self._stored_file(stored, table) for table in tables]
        if any(existing) and not replace:
            raise NameTaken.by(path for path in existing if path)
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

    def _stored_file(self, stored: TableSet, table: Table) -> Path | None:
        """Return the file that the table would replace.

        One under another spelling is left alone if the user gave the name, or if it has a replacement too.
        """
        if (file := stored.path(table.kind, table.name)) is None or slug(file.stem) == table.name:
            return file
        return None if self._options.name or (table.kind, slug(file.stem)) in self._found else file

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


def _holds(file: Path, table: Table) -> bool:
    """Return whether the file gives the same results as the table."""
    with suppress(FileFault):
        return _results(load_table(table.kind, file)) == _results(table)
    return False


def _results(table: Table) -> list[list[str]]:
    if isinstance(table.grid, AttackGrid) and not table.grid.needs_default_type:
        table = Table(table.name, evolve(table.grid, default_type=""))
    return table.sheet()


def _restore(path: Path, before: bytes | None) -> None:
    with suppress(OSError, FileFault):  # the first error is the one to report
        if before is None:
            path.unlink()
        else:
            write_atomically(path, before, replace=True)


def check_table(path: Path) -> str:
    """Return a report on what the file holds, or raise a refusal that lists all its mistakes."""
    for kind in TABLE_KINDS:
        # A fight reads such a file as it stands, without the repairs of an import.
        if slug(path.parent.name) == kind and path.suffix.lower() in CSV_SUFFIXES:
            return load_table(kind, path).summary()
    trial_import = TableImport(path, ImportOptions())
    for _step in trial_import.read():
        pass
    if trial_import.failures:
        raise FileFault(*trial_import.failures)
    return "\n".join(trial_import.report())
