"""A table of texts, and its layout in the columns of a terminal."""

from collections.abc import Collection, Sequence
from itertools import zip_longest
from typing import NamedTuple

NOTHING = "–"  # stands in a cell that has no value


class Table(NamedTuple):
    """A table of texts. `numeric` holds the indexes of the columns that are aligned right."""

    head: list[str]
    rows: list[list[str]]
    numeric: tuple[int, ...] = ()


def table_lines(table: Table) -> list[str]:
    return aligned([table.head, *table.rows], table.numeric)


def aligned(rows: Sequence[Sequence[str]], right: Collection[int] = ()) -> list[str]:
    """Return the rows as lines whose columns line up. Those with an index in `right` are aligned right."""
    widths = [max(map(len, column)) for column in zip_longest(*rows, fillvalue="")]
    formats = [f"{'>' if index in right else '<'}{width}" for index, width in enumerate(widths)]
    return ["  ".join(map(format, row, formats)).rstrip() for row in rows]
