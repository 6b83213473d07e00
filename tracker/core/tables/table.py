"""A whole table of either kind, with its name."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from attrs import frozen

from tracker.core.base.errors import Invalid, excerpt
from tracker.core.base.language import N_, _, ngettext
from tracker.core.base.limits import LONGEST_NAME
from tracker.core.base.strings import slug
from tracker.core.tables.formats.attack_sheet import attack_sheet
from tracker.core.tables.formats.critical_sheet import critical_sheet
from tracker.core.tables.formats.csv_files import load_attack, load_critical
from tracker.core.tables.grids import AttackGrid, CriticalGrid, GridRow
from tracker.core.tables.model import CRITICAL_TABLES, FUMBLE_TABLES, TableKind, columns_of
from tracker.core.tables.spans import Span


@frozen
class Table:
    """A table as a grid of rows, which can be shown, edited and written to a file."""

    name: str
    grid: AttackGrid | CriticalGrid

    @property
    def kind(self) -> TableKind:
        return "attack" if isinstance(self.grid, AttackGrid) else "critical"

    def sheet(self) -> list[list[str]]:
        """Return the table as rows of text, as they are written to its file."""
        return attack_sheet(self.grid) if isinstance(self.grid, AttackGrid) else critical_sheet(self.grid)

    def summary(self) -> str:
        """Return a few sentences on what the table holds and what it lacks."""
        grid = self.grid
        span, columns, gaps = _extent(grid.rows)
        if span is None:
            return _("The table “{name}” is empty.", name=self.name)
        if isinstance(grid, AttackGrid):
            first = N_("The attack table “{name}” has totals {span} against {n} of 20 armour types.")
        else:
            first = N_("The critical table “{name}” has lines {span} in {n} of {columns} columns.")
        sentences = [_(first, name=self.name, span=span, n=columns, columns=len(columns_of(self.name)))]
        if isinstance(grid, AttackGrid) and grid.naturals:
            rolls = ", ".join(str(row.span) for row in grid.naturals)
            sentences.append(_("The natural rolls {rolls} have results of their own.", rolls=rolls))
        if gaps:
            sentences.append(ngettext("{n} cell there is a gap.", "{n} cells there are gaps.", gaps))
        return " ".join(sentences)


def blank_table(name: str, kind: TableKind | None = None) -> Table:
    """Return an empty table. Without a kind, it is an attack table unless a critical one has the name."""
    name = table_id(name)
    critical = kind == "critical" if kind else name in (*CRITICAL_TABLES, *FUMBLE_TABLES)
    return Table(name, CriticalGrid(columns_of(name)) if critical else AttackGrid())


def load_table(kind: TableKind, path: Path) -> Table:
    return Table(slug(path.stem), load_attack(path) if kind == "attack" else load_critical(path))


def table_id(name: str) -> str:
    """Return the name in letters, digits and hyphens, so that as a file name it stays in its folder."""
    if not 0 < len(slug(name).encode()) <= 2 * LONGEST_NAME or len(name) > LONGEST_NAME:
        raise Invalid(
            _(
                "“{name}” cannot name a table. Use up to {most} characters, with a letter or digit.",
                name=excerpt(name),
                most=LONGEST_NAME,
            )
        )
    return slug(name)


def _extent(rows: Sequence[GridRow[Any, Any]]) -> tuple[Span | None, int, int]:
    """Return the span of the rows in use, the number of columns in use, and the number of gaps in them."""
    filled: dict[object, set[int]] = {}
    for row in rows:
        for key in row.results:
            filled.setdefault(key, set()).update(row.span.numbers)
    if not filled:
        return None, 0, 0
    span = Span(min(map(min, filled.values())), max(map(max, filled.values())))
    return span, len(filled), sum(len(span.numbers) - len(numbers) for numbers in filled.values())
