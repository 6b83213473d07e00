"""Writing out what an attack table only implies: the misses at its foot, and where it ends."""

from collections.abc import Mapping
from itertools import groupby

from attrs import evolve

from tracker.core.tables.grids import AttackGrid, GridRow
from tracker.core.tables.model import MISS, TOP_TOTAL, Cell
from tracker.core.tables.spans import Span

_LOWEST_TOP = 90  # the tables for balls end below 100
_NEARLY_FULL = 0.8


def with_blanks_as_misses(grid: AttackGrid) -> AttackGrid:
    """Fill in the misses of a table that writes none, and begins each column at its own first hit."""
    firsts = _first_hits(grid)
    writes_misses = any(cell == MISS for row in grid.rows for cell in row.results.values())
    return grid if writes_misses or len(set(firsts.values())) < 2 else _with_misses_below(grid, firsts)


def with_ends(grid: AttackGrid, *, lost_a_row: bool) -> AttackGrid:
    """Say what lies beyond the rows of a table with gaps. Only a whole column implies that."""
    bottom, top = grid.rows[0].span.low, max(row.span.high for row in grid.rows)
    if not (lost_a_row and grid.is_whole):
        return _with_misses_below(grid, dict.fromkeys(_first_hits(grid), bottom))
    # There is no hole, so it was the first row or the last, and its neighbour must not stand in for it.
    ends = (Span(1, bottom - 1), Span(top + 1, TOP_TOTAL))
    return _with_rows(grid, [*grid.rows, *(GridRow(span, {}) for span in ends if span.numbers)])


def _first_hits(grid: AttackGrid) -> dict[int, int]:
    """Return the lowest total that hits, for each column that begins mildly and is nearly full."""
    hits: dict[int, list[tuple[Span, Cell]]] = {}
    for row in grid.rows:
        for at, cell in row.results.items():
            if cell.hit:
                hits.setdefault(at, []).append((row.span, cell))

    def is_from_the_foot(cells: list[tuple[Span, Cell]]) -> bool:
        (lowest, first), top = cells[0], cells[-1][0].high
        filled = sum(len(span.numbers) for span, _cell in cells)
        is_long = len(cells) > 2 and top >= _LOWEST_TOP
        return is_long and first.severity in ("", "A") and filled > _NEARLY_FULL * (top - lowest.low)

    return {at: cells[0][0].low for at, cells in hits.items() if is_from_the_foot(cells)}


def _with_misses_below(grid: AttackGrid, firsts: Mapping[int, int]) -> AttackGrid:
    taken = {total for row in grid.rows for total in row.span.numbers}
    runs = groupby(range(1, max(firsts.values(), default=0)), taken.__contains__)
    holes = [list(totals) for is_taken, totals in runs if not is_taken]
    rows = [*grid.rows, *(GridRow[int, Cell](Span(hole[0], hole[-1]), {}) for hole in holes)]

    def filled(row: GridRow[int, Cell]) -> GridRow[int, Cell]:
        return GridRow(
            row.span, {at: MISS for at in firsts if row.span.high < firsts[at]} | dict(row.results)
        )

    return _with_rows(grid, list(map(filled, rows)))


def _with_rows(grid: AttackGrid, rows: list[GridRow[int, Cell]]) -> AttackGrid:
    return evolve(grid, rows=tuple(sorted(rows, key=lambda row: row.span)))
