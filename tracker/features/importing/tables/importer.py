"""Importing a group's tables, as many as can be read. All are read before any is written."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Self

from attrs import evolve

from tracker.core.base.errors import FileFault, Invalid, Refusal, excerpt, listing
from tracker.core.base.files import read_bytes, write_atomically
from tracker.core.base.language import _, current_language, ngettext
from tracker.core.base.strings import slug
from tracker.core.tables.cells import parse_type
from tracker.core.tables.formats.csv_files import CSV_SUFFIXES, write_csv
from tracker.core.tables.grids import AttackGrid
from tracker.core.tables.model import TABLE_KINDS
from tracker.core.tables.names import built_in_name
from tracker.core.tables.table import Table, load_table
from tracker.core.tables.table_set import TableSet
from tracker.core.tables.weapon_names import PartyWeapon
from tracker.features.importing.tables.changes import Changes
from tracker.features.importing.tables.finding import UnknownLayout, table_files, tables_in
from tracker.features.importing.tables.reading import (
    ImportedTable,
    ImportOptions,
    TableMistakes,
    Unfilled,
    read_table,
)

# The names by which a file or its folder tells its language.
_LANGUAGES = {"de": {"de", "deutsch", "german"}, "en": {"en", "english"}}
# A copy of a table with this share of the fullest one's results counts as just as full.
_NEARLY_ALL = 0.9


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

    `failures` has a line for each file or table that cannot come in. A folder's other files are no failures.
    """

    def __init__(self, path: Path, options: ImportOptions) -> None:
        self._path, self._files, self._options = path, table_files(path), options
        self._found: dict[tuple[str, str], ImportedTable] = {}
        self._refusals: list[Refusal] = []
        self._no_tables: list[str] = []
        self._copies: list[str] = []

    @property
    def tables(self) -> list[Table]:
        return [found.table for found in self._found.values()]

    @property
    def failures(self) -> list[str]:
        return list(map(_in_a_line, self._refusals))

    @property
    def is_a_set(self) -> bool:
        return len(self._files) > 1 or len(self._found) + len(self._refusals) > 1

    def read(self) -> Iterator[str]:
        """Read all files, yielding a progress message before each. Refuse if no table can be read."""
        copies: dict[tuple[str, str], dict[Path, ImportedTable]] = {}
        refused: list[tuple[Path, Refusal]] = []
        for number, path in enumerate(self._files, 1):
            step = _(
                "Reading {n} of {count}: {file}", n=number, count=len(self._files), file=excerpt(path.name)
            )
            yield step
            try:
                raw_tables, skipped = tables_in(path, self._options.name)
            except Refusal as refusal:
                refused.append((path, refusal))
                continue
            if self._options.name and (len(raw_tables) > 1 or copies):
                raise Invalid(_("There are several tables here, so they cannot all get one name."))
            self._no_tables += skipped
            for raw in raw_tables:
                if len(raw_tables) > 1:
                    yield f"{step}, {excerpt(raw.name)}"
                try:
                    found = read_table(raw, self._options)
                    first = copies.setdefault((found.table.kind, found.table.name), {}).setdefault(
                        path, found
                    )
                    _refuse_namesake(first, found)
                except Refusal as refusal:
                    refused.append((path, refusal))
        self._found = {key: self._best_of(own) for key, own in copies.items()}
        self._sort_out(refused, {path for own in copies.values() for path in own})

    def report(
        self, folder: Path | None = None, party: Sequence[PartyWeapon] = (), *, details: bool = True
    ) -> list[str]:
        """Return lines on what storing in the folder will change. The details are on each table by itself."""
        stored = TableSet([folder] if folder else [])
        files = [self._stored_file(stored, table) for table in self.tables]
        # A table is stored in the file that it replaces, and so takes that one's spelling.
        imported = [
            evolve(found, table=Table(slug(file.stem), found.table.grid)) if file else found
            for found, file in zip(self._found.values(), files, strict=True)
        ]
        changes = Changes(imported, stored, party, from_form=self._options.from_form)
        summary = [*changes.summary(), *self._passed_over()] if self.is_a_set else []
        if summary and not details:
            return [*summary, *changes.unchanged()]
        lines = []
        for found, file in zip(imported, files, strict=True):
            source = found.source.removeprefix(f"{self._path}/")
            own = [_("It comes from {source}.", source=source)] if self.is_a_set else []
            if file and not _holds(file, found.table):
                own.append(_("It takes the place of your own {path}.", path=file))
            lines += [
                found.table.summary(),
                *(f"  {line}" for line in (*own, *changes.of(found), *found.notes)),
            ]
        return [*lines, *self._copies, *self._no_tables, *summary, *changes.unchanged()]

    def has_new(self, folder: Path) -> bool:
        """Return whether any table can be stored without changing one."""
        return len(self.replaced_files(folder)) < len(self._found)

    def replaced_files(self, folder: Path) -> list[Path]:
        """Return the files in the folder that storing would change."""
        return list(self._replaced(folder).values())

    def leave_taken(self, folder: Path) -> list[Path]:
        """Give up the tables that would change a file in the folder, and return those files."""
        replaced = self._replaced(folder)
        self._found = {key: found for key, found in self._found.items() if key not in replaced}
        return list(replaced.values())

    def store(self, folder: Path, *, replace: bool = False) -> str:
        """Write all of the tables or none, and return a sentence that says where they are."""
        stored, tables, replaced = TableSet([folder]), self.tables, self.replaced_files(folder)
        if replaced and not replace:
            raise NameTaken.by(replaced)
        existing = [self._stored_file(stored, table) for table in tables]
        with ExitStack() as rollback:
            for table, old in zip(tables, existing, strict=True):
                path = old or folder / table.kind / f"{table.name}.csv"
                if old is None or old in replaced:
                    before = read_bytes(old) if old else None
                    write_csv(path, table.sheet(), replace=bool(old))
                    rollback.callback(_restore, path, before)
            rollback.pop_all()
        where = path if len(tables) == 1 else folder
        return ngettext(
            "{n} table is now in {path}.", "{n} tables are now in {path}.", len(tables), path=where
        )

    def _replaced(self, folder: Path) -> dict[tuple[str, str], Path]:
        stored = TableSet([folder])
        files = {key: self._stored_file(stored, found.table) for key, found in self._found.items()}
        return {key: file for key, file in files.items() if file and not _holds(file, self._found[key].table)}

    def _stored_file(self, stored: TableSet, table: Table) -> Path | None:
        """Return the file that the table would replace.

        One under another spelling is left alone if the user gave the name, or if it has a replacement too.
        """
        if (file := stored.path(table.kind, table.name)) is None or slug(file.stem) == table.name:
            return file
        return None if self._options.name or (table.kind, slug(file.stem)) in self._found else file

    def _best_of(self, copies: dict[Path, ImportedTable]) -> ImportedTable:
        """Choose among the files that hold one table: a full one, in the user's language or else English."""

        def rank(path: Path) -> tuple[bool, bool, bool, int, int]:
            words, size = set(slug(str(path.relative_to(self._path))).split("-")), copies[path].size
            languages = (
                not words.isdisjoint(_LANGUAGES[language]) for language in (current_language(), "en")
            )
            return size >= _NEARLY_ALL * fullest, next(languages), next(languages), size, -len(str(path))

        fullest = max(found.size for found in copies.values())
        best = copies[max(copies, key=rank)]
        others = [found for found in copies.values() if found is not best]
        sentence = _("{source} is passed over for {other}, which holds the same table.")
        self._copies += [sentence.format(source=found.source, other=best.source) for found in others]
        return best

    def _sort_out(self, refused: Sequence[tuple[Path, Refusal]], in_use: set[Path]) -> None:
        """Tell the tables that cannot be read from the other files that a folder holds."""
        folders_of_tables = {path.parent for path in in_use}
        for path, refusal in refused:
            if isinstance(refusal, UnknownLayout):
                is_table = len(path.stem) > 1 and any(built_in_name(kind, path.stem) for kind in TABLE_KINDS)
            else:
                is_table = isinstance(refusal, TableMistakes) or path.parent in folders_of_tables
            if any((kind, slug(path.stem)) in self._found for kind in TABLE_KINDS) and path not in in_use:
                self._copies.append(_in_a_line(refusal))
            elif not self._found or (is_table and not isinstance(refusal, Unfilled)):
                self._refusals.append(refusal)
            else:
                self._no_tables.append(str(refusal))
        if not self._found:
            raise (
                self._refusals[0]
                if len(refused) == 1
                else FileFault(*shortened(self.failures), *self._no_tables)
            )

    def _passed_over(self) -> Iterator[str]:
        counts = {
            ngettext(
                "{n} file without a table",
                "{n} files without a table",
                len(self._no_tables),
            ): self._no_tables,
            ngettext(
                "{n} second copy of a table", "{n} second copies of tables", len(self._copies)
            ): self._copies,
        }
        if passed := [text for text, files in counts.items() if files]:
            yield _("Passed over: {files}.", files=", ".join(passed))


def shortened(lines: Sequence[str], most: int = 5) -> list[str]:
    """Return the first few lines, and one that counts the rest."""
    if len(lines) <= most + 1:
        return list(lines)
    return [*lines[:most], _("… and {count} more.", count=len(lines) - most)]


def _in_a_line(refusal: Refusal) -> str:
    return refusal.line if isinstance(refusal, TableMistakes) else str(refusal)


def _refuse_namesake(first: ImportedTable, second: ImportedTable) -> None:
    if first is not second:
        raise Invalid(
            _(
                "{first} and {second} would both be “{name}”. Import one alone, under another name.",
                first=first.source,
                second=second.source,
                name=second.table.name,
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
    return "\n".join(trial_import.report(details=False))
