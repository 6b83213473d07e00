"""A group's own tables: rows as they were written, perhaps with gaps."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Generic, TypeVar

from attrs import evolve, field, frozen

from tracker.core.tables.model import MISS, TOP_LINE, TOP_TOTAL, Cell, Entry
from tracker.core.tables.spans import Span

Key = TypeVar("Key")
Result = TypeVar("Result")

# A table that spans fewer totals is taken to be only a part of one.
_FEWEST_TOTALS = 50


@frozen
class GridRow(Generic[Key, Result]):
    """The results by column for a span of totals or lines. A column that is missing is a gap."""

    span: Span
    results: Mapping[Key, Result]


@frozen
class AttackGrid:
    """An attack table whose rows hold the cells as they were written.

    `naturals` are the rows for natural rolls. A lookup gives `default_type` to a critical without a type,
    and adds the criticals that `several` lists for a severity from F to J.
    """

    rows: tuple[GridRow[int, Cell], ...] = ()
    naturals: tuple[GridRow[int, Cell], ...] = ()
    default_type: str = ""
    several: Mapping[str, tuple[tuple[str, str], ...]] = field(factory=dict)

    def cell(self, total: int, at: int) -> Cell | None:
        if total < 1:
            return MISS
        if total < self._extent[0]:
            return MISS if at in self._complete else None
        return self._cells.get(at, {}).get(min(total, self.cap or total))

    def natural(self, roll: int, at: int) -> Cell | None:
        return self._naturals.get(at, {}).get(roll)

    @property
    def is_whole(self) -> bool:
        """Whether any column is complete, so that totals beyond the rows can be read from it."""
        return bool(self._complete)

    @property
    def needs_default_type(self) -> bool:
        cells = (cell for row in (*self.rows, *self.naturals) for cell in row.results.values())
        return any(cell.severity and not cell.table for cell in cells)

    @cached_property
    def cap(self) -> int | None:
        """The top row's total, which a higher one reads too. It is None if the table may go on above."""
        top = self._extent[1]
        return top if top >= TOP_TOTAL or self._filled else None

    @cached_property
    def _extent(self) -> tuple[int, int]:
        return _extent(self.rows)

    @cached_property
    def _cells(self) -> dict[int, dict[int, Cell]]:
        # Only a natural roll fumbles, so the F at the foot of a printed table is a miss for a total.
        return _by_column([self._filled_in(row, fumbles=False) for row in self.rows])

    @cached_property
    def _naturals(self) -> dict[int, dict[int, Cell]]:
        return _by_column([self._filled_in(row, fumbles=True) for row in self.naturals])

    @cached_property
    def _filled(self) -> list[int]:
        """The columns without a gap, if the rows span enough totals for a whole table."""
        bottom, top = self._extent
        if top - bottom < _FEWEST_TOTALS:
            return []
        return [at for at, cells in self._cells.items() if len(cells) == top - bottom + 1]

    @cached_property
    def _complete(self) -> frozenset[int]:
        """The columns that clearly hold a whole table, so that a total below their rows is a miss."""
        return frozenset(at for at in self._filled if not self._cells[at][self._extent[0]].severity)

    def _filled_in(self, row: GridRow[int, Cell], *, fumbles: bool) -> GridRow[int, Cell]:
        cells = {at: self._typed(cell) if fumbles or cell.hit else MISS for at, cell in row.results.items()}
        return GridRow(row.span, cells)

    def _typed(self, cell: Cell) -> Cell:
        """Return the cell with its critical table and the table's own F to J filled in."""
        if not cell.severity or (cell.table and cell.severity not in self.several):
            return cell
        own = self.several.get(cell.severity, ())
        table = cell.table or self.default_type or (own[0][1] if own else "")
        return evolve(cell, table=table, several=tuple((severity, named or table) for severity, named in own))


@frozen
class CriticalGrid:
    """A critical or fumble table."""

    columns: tuple[str, ...]
    rows: tuple[GridRow[str, Entry], ...] = ()

    def entry(self, line: int, column: str) -> Entry | None:
        return self._entries.get(column, {}).get(max(1, min(line, self._tops.get(column, line))))

    @property
    def is_whole(self) -> bool:
        """Whether any column is complete, so that lines above the rows can be read from it."""
        return bool(self._tops)

    @cached_property
    def places(self) -> dict[Entry, list[tuple[Span, str]]]:
        """The span and the column of all cells in which each entry stands."""
        places: dict[Entry, list[tuple[Span, str]]] = {}
        for row in self.rows:
            for column, entry in row.results.items():
                places.setdefault(entry, []).append((row.span, column))
        return places

    @cached_property
    def _entries(self) -> dict[str, dict[int, Entry]]:
        return _by_column(self.rows)

    @cached_property
    def _tops(self) -> dict[str, int]:
        """The top line of each column that is filled from line 1 to the last row, and at least to 100."""
        top = max(TOP_LINE, _extent(self.rows)[1])
        return {
            column: top
            for column, entries in self._entries.items()
            if all(line in entries for line in range(1, top + 1))
        }


def _extent(rows: Sequence[GridRow[Key, Result]]) -> tuple[int, int]:
    return min((row.span.low for row in rows), default=0), max((row.span.high for row in rows), default=0)


def _by_column(rows: Sequence[GridRow[Key, Result]]) -> dict[Key, dict[int, Result]]:
    columns: dict[Key, dict[int, Result]] = {}
    for row in rows:
        for key, result in row.results.items():
            columns.setdefault(key, {}).update(dict.fromkeys(row.span.numbers, result))
    return columns
