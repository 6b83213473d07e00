"""The list of all tables: the group's own, those learned from the book, and the built-in ones."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from pathlib import Path
from typing import Literal, NamedTuple

from attrs import evolve

from tracker.core.base.bundled import is_example
from tracker.core.base.errors import Ambiguous, Invalid, excerpt, hint
from tracker.core.base.language import N_, _
from tracker.core.base.strings import slug
from tracker.core.rules.terms import ARMOUR_TYPES
from tracker.core.tables.builtin import registry
from tracker.core.tables.grids import AttackGrid, CriticalGrid, GridRow, Key, Result
from tracker.core.tables.managing.confirming import set_confirmed
from tracker.core.tables.managing.editing import CellEdit, Edit, EntryEdit, edit_file, parse_edit
from tracker.core.tables.model import (
    CRITICAL_TABLES,
    SIZE_TABLES,
    TABLE_KINDS,
    TOP_LINE,
    TOP_TOTAL,
    AttackTable,
    CriticalTable,
    TableKind,
    columns_of,
)
from tracker.core.tables.names import built_in_name
from tracker.core.tables.spans import HIGHEST, Span
from tracker.core.tables.table import Table, blank_table, load_table
from tracker.core.tables.table_set import TableSet

Origin = Literal["own", "learned", "built-in"]

_KIND_WORDS = {"attack": N_("attack table"), "critical": N_("critical table")}
_ORIGIN_WORDS = {"own": N_("your own"), "learned": N_("learned"), "built-in": N_("built in")}


class ListedTable(NamedTuple):
    """A table in the catalogue. A built-in one has no path."""

    name: str
    kind: TableKind
    origin: Origin
    path: Path | None = None

    @property
    def kind_and_origin(self) -> str:
        """The table's kind and origin, in the user's language."""
        return f"{_(_KIND_WORDS[self.kind])} · {_(_ORIGIN_WORDS[self.origin])}"

    def load(self) -> Table:
        if self.path:
            return load_table(self.kind, self.path)
        if self.kind == "attack" and (attack := registry.attack_table(self.name)):
            return Table(self.name, attack_grid(attack))
        if self.kind == "critical" and (critical := registry.critical_table(self.name)):
            return Table(self.name, critical_grid(critical, self.name))
        return blank_table(self.name, self.kind)


class Catalogue:
    """Lists, finds and corrects tables. `learned` holds the cells that the GM typed in from the book."""

    def __init__(self, own: TableSet, learned: TableSet) -> None:
        self._own, self._learned = own, learned

    def tables(self) -> list[ListedTable]:
        table_sets: dict[Origin, TableSet] = {"own": self._own, "learned": self._learned}
        listed = []
        for origin, tables in table_sets.items():
            tables.refresh()
            listed += [
                ListedTable(name, kind, origin, tables.path(kind, name))
                for kind in TABLE_KINDS
                for name in sorted(tables.own_names(kind))
            ]
        listed += [ListedTable(name, "attack", "built-in") for name in registry.attack_names()]
        return listed + [ListedTable(name, "critical", "built-in") for name in CRITICAL_TABLES]

    def find(self, name: str, kind: TableKind | None = None, origin: Origin | None = None) -> ListedTable:
        """Return the table of this name: the group's own, or else a learned one, or else a built-in."""
        candidates = [
            listed
            for listed in self.tables()
            if kind in (None, listed.kind) and origin in (None, listed.origin)
        ]
        found = [listed for listed in candidates if self._is_called(listed, name)]
        if not found:
            advice = hint(name, (listed.name for listed in candidates))
            raise Invalid(_("There is no table “{name}”. {advice}", name=excerpt(name), advice=advice))
        if len(found) > 1 and found[1].origin == found[0].origin:
            raise Ambiguous(
                _(
                    "“{name}” is an attack table and a critical table. Say which with --kind.",
                    name=found[0].name,
                )
            )
        return found[0]

    def _is_called(self, listed: ListedTable, name: str) -> bool:
        if listed.path:
            tables = self._own if listed.origin == "own" else self._learned
            return tables.path(listed.kind, name) == listed.path
        return listed.name == (built_in_name("attack", name) if listed.kind == "attack" else slug(name))

    def correct(self, listed: ListedTable, row: str, column: str, value: str) -> ListedTable:
        """Change a cell, or forget it if the value is empty. A built-in table's change is learned."""
        edit = parse_edit(listed.load(), row, column, value)
        if not value.strip() and listed.path is None and not self._learned.path(listed.kind, listed.name):
            raise Invalid(
                _("Nothing of “{name}” is learned, so there is nothing to forget.", name=listed.name)
            )
        if listed.path is None or listed.origin == "learned":
            return listed._replace(origin="learned", path=self.learn(listed.kind, listed.name, [edit]))
        edit_file(self._own, listed.path.parent.parent, listed.kind, listed.name, [edit])
        if isinstance(edit, EntryEdit) and edit.entry:  # the GM has typed it
            set_confirmed(self._own, listed.name, [edit.entry])
        # A learned cell would still be offered before the corrected one.
        if self._learned.path(listed.kind, listed.name):
            gap = evolve(edit, cell=None) if isinstance(edit, CellEdit) else evolve(edit, entry=None)
            self.learn(listed.kind, listed.name, [gap])
        return listed

    def learn(self, kind: TableKind, name: str, edits: list[Edit]) -> Path:
        """Store edits among the learned tables, and return the path of the file."""
        folders = self._learned.folders
        folder = next((folder for folder in folders if not is_example(folder)), folders[0])
        return edit_file(self._learned, folder, kind, name, edits)


def attack_grid(table: AttackTable) -> AttackGrid:
    """Write a built-in table out as rows, so that it can be shown or exported."""
    rows = _sample(TOP_TOTAL, ARMOUR_TYPES, table.cell)
    several = {cell.severity: cell.several for row in rows for cell in row.results.values() if cell.several}
    plain = (
        GridRow(row.span, {at: evolve(cell, several=()) for at, cell in row.results.items()}) for row in rows
    )
    return AttackGrid(tuple(plain), several=several)


def critical_grid(table: CriticalTable, name: str) -> CriticalGrid:
    columns = columns_of(name)
    top = HIGHEST if name in SIZE_TABLES else TOP_LINE
    return CriticalGrid(columns, tuple(_sample(top, columns, table.entry)))


def _sample(
    top: int, columns: Iterable[Key], look_up: Callable[[int, Key], Result | None]
) -> Sequence[GridRow[Key, Result]]:
    """Look up every number from 1 to `top`, and return a row for each run with the same results."""

    def results(number: int) -> dict[Key, Result]:
        return {key: result for key in columns if (result := look_up(number, key)) is not None}

    runs = (
        (shared_results, list(numbers)) for shared_results, numbers in groupby(range(1, top + 1), results)
    )
    return [GridRow(Span(numbers[0], numbers[-1]), shared_results) for shared_results, numbers in runs]
