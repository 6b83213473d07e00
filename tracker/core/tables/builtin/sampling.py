"""Turning a generated table into a grid, so that it can be shown or exported."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

from attrs import evolve

from tracker.core.rules.terms import ARMOUR_TYPES
from tracker.core.tables.grids import AttackGrid, CriticalGrid, Key, Result, Row
from tracker.core.tables.model import SIZE_TABLES, TOP_LINE, TOP_TOTAL, AttackTable, CriticalTable, columns_of
from tracker.core.tables.spans import HIGHEST, Span


def attack_grid(table: AttackTable) -> AttackGrid:
    if isinstance(table, AttackGrid):
        return table
    rows = _sample(TOP_TOTAL, ARMOUR_TYPES, table.cell)
    several = {cell.severity: cell.several for row in rows for cell in row.results.values() if cell.several}
    plain = (
        Row(row.span, {at: evolve(cell, several=()) for at, cell in row.results.items()}) for row in rows
    )
    return AttackGrid(tuple(plain), several=several)


def critical_grid(table: CriticalTable, name: str) -> CriticalGrid:
    if isinstance(table, CriticalGrid):
        return table
    columns = columns_of(name)
    top = HIGHEST if name in SIZE_TABLES else TOP_LINE
    return CriticalGrid(columns, tuple(_sample(top, columns, table.entry)))


def _sample(
    top: int, columns: Iterable[Key], look_up: Callable[[int, Key], Result | None]
) -> Sequence[Row[Key, Result]]:
    """Look up every number from 1 to `top`, and return a row for each run with the same results."""

    def results(number: int) -> dict[Key, Result]:
        return {key: result for key in columns if (result := look_up(number, key)) is not None}

    runs = (
        (shared_results, list(numbers)) for shared_results, numbers in groupby(range(1, top + 1), results)
    )
    return [Row(Span(numbers[0], numbers[-1]), shared_results) for shared_results, numbers in runs]
