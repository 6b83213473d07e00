"""Exporting a table for a spreadsheet, to check it against the book or to fill it in."""

from collections.abc import Sequence
from pathlib import Path

from attrs import evolve

from tracker.core.base.errors import Invalid
from tracker.core.base.files import is_file, write_atomically
from tracker.core.base.language import _
from tracker.core.tables.formats.csv_files import write_csv
from tracker.core.tables.grids import AttackGrid, GridRow, Key, Result
from tracker.core.tables.model import SIZE_TABLES, TOP_LINE, TOP_TOTAL, Cell
from tracker.core.tables.spans import Span, parse_span
from tracker.core.tables.table import Table
from tracker.features.importing.formats.workbook_writing import workbook_bytes
from tracker.features.importing.tables.importer import NameTaken

_TOP_SIZE_LINE = 250
_LINES_TO_A_ROW = 5


def export(table: Table, path: Path, *, replace: bool = False, delimiter: str = ",") -> None:
    """Write the table as .xlsx or .csv, with an empty row wherever it has none yet."""
    if path.suffix.lower() not in (".xlsx", ".csv"):
        raise Invalid(_("{path} has to end in .xlsx or .csv.", path=path))
    if is_file(path) and not replace:
        raise NameTaken(_("{path} exists already.", path=path))
    sheet = _to_fill_in(table).sheet()
    if path.suffix.lower() == ".xlsx":
        write_atomically(path, workbook_bytes(table.name, sheet), replace=replace)
    else:
        rows = [[_date_proof(label), *cells] for label, *cells in sheet]
        write_csv(path, rows, replace=replace, delimiter=delimiter)


def _to_fill_in(table: Table) -> Table:
    grid = table.grid
    if isinstance(grid, AttackGrid):
        rows, naturals = _typed(grid.rows, grid.default_type), _typed(grid.naturals, grid.default_type)
        if not grid.is_whole:  # below a whole table lie misses, which an empty row would make gaps
            rows = _with_empty_rows(rows, TOP_TOTAL, 1)
        return evolve(table, grid=evolve(grid, rows=rows, naturals=naturals))
    top = _TOP_SIZE_LINE if table.name in SIZE_TABLES and not grid.is_whole else TOP_LINE
    return evolve(table, grid=evolve(grid, rows=_with_empty_rows(grid.rows, top, _LINES_TO_A_ROW)))


def _typed(rows: Sequence[GridRow[int, Cell]], default: str) -> tuple[GridRow[int, Cell], ...]:
    """Add the type letter to cells such as `12E`, which a spreadsheet would take for a number."""

    def typed(cell: Cell) -> Cell:
        return evolve(cell, table=default) if cell.severity == "E" and not cell.table else cell

    return tuple(GridRow(row.span, {at: typed(cell) for at, cell in row.results.items()}) for row in rows)


def _with_empty_rows(
    rows: Sequence[GridRow[Key, Result]], top: int, step: int
) -> tuple[GridRow[Key, Result], ...]:
    """Fill the gaps from 1 to `top` with empty rows, each for at most `step` numbers."""
    covered = {number for row in rows for number in row.span.numbers}
    spans: list[Span] = []
    for number in range(1, top + 1):
        if number in covered:
            continue
        joins = spans and spans[-1].high == number - 1 and (number - 1) % step
        spans.append(Span(spans.pop().low if joins else number, number))
    empty: list[GridRow[Key, Result]] = [GridRow(span, {}) for span in spans]
    return tuple(sorted([*rows, *empty], key=lambda row: row.span))


def _date_proof(label: str) -> str:
    """Write a range as `1..5`, because a spreadsheet that opens a CSV file makes a date of `1-5`."""
    return label.replace("-", "..") if parse_span(label) else label
