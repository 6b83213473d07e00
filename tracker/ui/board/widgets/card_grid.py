"""How the cards of two camps share the room that they have."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple


class _Form(NamedTuple):
    compact: bool
    least_width: int
    good_width: int
    height: int


_FORMS = (_Form(False, 29, 38, 6), _Form(True, 19, 28, 3))


class CardGrid(NamedTuple):
    """The form and the width of every card, and the number of columns that each camp gets."""

    compact: bool
    card_width: int
    columns: tuple[int, ...]


def plan_grid(counts: Sequence[int], width: int, height: int) -> CardGrid:
    """Return the roomiest grid in which everyone is in view, or else the one that shows the most.

    It depends on the camps' sizes alone, so that the cards keep their places as the fight goes on.
    """
    camps = max(1, sum(count > 0 for count in counts))
    for form in _FORMS:
        most = max(camps, width // form.least_width)
        for total in range(max(camps, min(width // form.good_width, sum(counts))), most + 1):
            columns = _share(counts, total)
            grid = CardGrid(form.compact, width // total, columns)
            if grid.card_width >= form.least_width and max(_rows(counts, columns)) * form.height <= height:
                return grid
    return grid


def _rows(counts: Sequence[int], columns: Sequence[int]) -> list[int]:
    return [ceil(count / across) if count else 0 for count, across in zip(counts, columns, strict=True)]


def _share(counts: Sequence[int], total: int) -> tuple[int, ...]:
    """Give each column in turn to the camp with the most rows, or else to the larger one."""
    columns = [min(1, count) for count in counts]
    while sum(columns) < total:
        needs = list(zip(_rows(counts, columns), counts, strict=True))
        columns[needs.index(max(needs))] += 1
    return tuple(columns)
