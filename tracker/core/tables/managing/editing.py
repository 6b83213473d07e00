"""Changing single cells of a table's file."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path

from attrs import evolve, frozen

from tracker.core.base.bundled import is_example
from tracker.core.base.errors import FileFault, Invalid, excerpt, hint
from tracker.core.base.files import locked, read_bytes, unused_path, write_atomically
from tracker.core.base.language import _
from tracker.core.base.strings import checked_input
from tracker.core.rules.wounds import parse_any_shorthand
from tracker.core.tables.cells import parse_cell
from tracker.core.tables.formats.attack_sheet import armour_type, natural_rolls
from tracker.core.tables.formats.critical_sheet import critical_column, parse_entry
from tracker.core.tables.formats.csv_files import read_table_rows, write_csv
from tracker.core.tables.grids import AttackGrid, CriticalGrid, GridRow, Key, Result
from tracker.core.tables.model import Cell, Entry, TableKind, columns_of
from tracker.core.tables.spans import Span, parse_span
from tracker.core.tables.table import Table, blank_table, load_table, table_id
from tracker.core.tables.table_set import TableSet


@frozen
class CellEdit:
    """A change to an attack table. A `cell` of None leaves a gap; with `natural`, the span is of rolls."""

    span: Span
    at: int
    cell: Cell | None
    natural: bool = False


@frozen
class EntryEdit:
    """A change to a critical table. An `entry` of None leaves a gap."""

    span: Span
    column: str
    entry: Entry | None


Edit = CellEdit | EntryEdit


def parse_edit(table: Table, row: str, column: str, value: str) -> Edit:
    """Read an edit as a user types it. An empty value leaves a gap."""
    value = checked_input(value).strip()
    rolls = natural_rolls(row) if table.kind == "attack" else None
    if (span := parse_span(rolls or row)) is None:
        raise Invalid(_("“{text}” is not a number or a range. Write 66, 1-5 or 151+.", text=excerpt(row)))
    if isinstance(table.grid, CriticalGrid):
        if (key := critical_column(table.name, column)) is None:
            advice = hint(column, [name or "result" for name in columns_of(table.name)])
            raise Invalid(
                _("“{text}” is not a column of this table. {advice}", text=excerpt(column), advice=advice)
            )
        entry = parse_entry(value if "|" in value else f"|{value}", parse_any_shorthand) if value else None
        return EntryEdit(span, key, entry)
    if (at := armour_type(column)) is None:
        raise Invalid(_("“{text}” is not an armour type from 1 to 20.", text=excerpt(column)))
    cell = parse_cell(value) if value else None
    if cell and cell.severity and not cell.table:
        if not table.grid.default_type:
            raise Invalid(_("Give the critical's type too, as in {cell}S.", cell=excerpt(value)))
        cell = evolve(cell, table=table.grid.default_type)
    return CellEdit(span, at, cell, natural=rolls is not None)


def edit_file(tables: TableSet, folder: Path, kind: TableKind, name: str, edits: Sequence[Edit]) -> Path:
    """Apply edits to a table's file in `folder`. A new file starts as a copy of the one in `tables`."""
    name = table_id(name)
    with writing_to(folder):
        tables.refresh()
        own = TableSet([folder]).path(kind, name)
        start = own or tables.path(kind, name)
        table = load_table(kind, start) if start else blank_table(name, kind)
        if own and read_table_rows(own) != [_trimmed(row) for row in table.sheet()]:
            # Titles and notes of a file made by hand are not written back.
            write_atomically(unused_path(own.with_name(f"{own.name}.bak")), read_bytes(own))
        for edit in edits:
            table = evolve(table, grid=_edited(table.grid, edit))
        path = own or folder / kind / f"{name}.csv"
        write_csv(path, table.sheet(), replace=True)
    tables.refresh()
    return path


def _edited(grid: AttackGrid | CriticalGrid, edit: Edit) -> AttackGrid | CriticalGrid:
    if isinstance(edit, EntryEdit):
        assert isinstance(grid, CriticalGrid)
        return evolve(grid, rows=_with_result(grid.rows, edit.span, edit.column, edit.entry))
    assert isinstance(grid, AttackGrid)
    if edit.natural:
        return evolve(grid, naturals=_with_result(grid.naturals, edit.span, edit.at, edit.cell))
    return evolve(grid, rows=_with_result(grid.rows, edit.span, edit.at, edit.cell))


def _with_result(
    rows: Sequence[GridRow[Key, Result]], span: Span, key: Key, result: Result | None
) -> tuple[GridRow[Key, Result], ...]:
    """Return the rows with one result changed. Rows are split but never joined, so they match the book."""
    spans = [span, *(row.span for row in rows)]
    cuts = sorted({part.low for part in spans} | {part.high + 1 for part in spans})
    edited = []
    for low, beyond in pairwise(cuts):
        covering = [row for row in rows if low in row.span.numbers]
        results = {column: value for row in covering for column, value in row.results.items()}
        # An empty row is kept where it was written so: it says that the table goes on.
        written_empty = any(not row.results for row in covering)
        if low in span.numbers:
            results.pop(key, None)
            if result is not None:
                results[key] = result
        if results or written_empty:
            edited.append(GridRow(Span(low, beyond - 1), results))
    return tuple(edited)


def _trimmed(row: list[str]) -> list[str]:
    """Return the row without the empty cells at its end."""
    return row[: max(index for index, text in enumerate(row, 1) if text)]


@contextmanager
def writing_to(folder: Path) -> Iterator[None]:
    """Lock the folder, since two terminals may each add a cell at the same moment."""
    if is_example(folder):
        raise FileFault(_("The examples are never changed. Start a fight of your own from one."))
    with locked(folder):
        yield
