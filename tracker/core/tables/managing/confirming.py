"""The cells of the group's critical tables whose words may say more than their wounds, and settling them."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from attrs import evolve

from tracker.core.base.errors import Invalid
from tracker.core.base.files import is_file, read_text, write_atomically
from tracker.core.base.language import _
from tracker.core.rules.wounds import Wound
from tracker.core.tables.cases import each_case
from tracker.core.tables.formats.critical_sheet import format_entry
from tracker.core.tables.grids import CriticalGrid
from tracker.core.tables.managing.editing import EntryEdit, edit_file, writing_to
from tracker.core.tables.model import CRITICAL_TABLES, FUMBLE_TABLES, TOP_LINE, Entry
from tracker.core.tables.prose.doubts import Doubt
from tracker.core.tables.spans import Span
from tracker.core.tables.table_set import CONFIRMED, TableSet

Fate = Literal["dead", "out", "prone"]

# Roughly how often a table is read, compared with any other one. Most attacks are made with weapons.
_USE = {"slash": 10, "puncture": 10, "crush": 10}
_OPEN_ENDED = 0.05  # how likely a line above 100 is, compared with one below


class DoubtfulCell(NamedTuple):
    """An entry of a critical table, with all `places` in which it stands there: each a span and a column."""

    table: str
    entry: Entry
    places: tuple[tuple[Span, str], ...]
    doubt: Doubt

    @property
    def where(self) -> str:
        span, column = self.places[0]
        return f"{span} {column}".strip() + (f" +{len(self.places) - 1}" if len(self.places) > 1 else "")

    @property
    def frequency(self) -> float:
        """How often the cell comes up in play. The number serves only to compare cells."""
        lines = (line for span, _column in self.places for line in span.numbers if line <= 2 * TOP_LINE)
        use = _USE.get(self.table, self.table in (*CRITICAL_TABLES, *FUMBLE_TABLES))
        return use * sum(1 if line <= TOP_LINE else _OPEN_ENDED for line in lines)


def unconfirmed_cells(tables: TableSet, names: Iterable[str] | None = None) -> Iterator[DoubtfulCell]:
    """Yield the unconfirmed cells of the named critical tables, or else of all."""
    for name in tables.critical_names() if names is None else names:
        if isinstance(grid := tables.critical(name, builtin=False), CriticalGrid):
            for entry, places in grid.places.items():
                doubts = {tables.doubt(name, entry, case) for case in each_case(entry)}
                if any(doubts):
                    yield DoubtfulCell(
                        name, entry, tuple(places), "likely" if "likely" in doubts else "possible"
                    )


def likeliest_first(cells: Iterable[DoubtfulCell]) -> list[DoubtfulCell]:
    return sorted(cells, key=lambda cell: -cell.frequency)


def toggled(wound: Wound, fate: Fate) -> Wound:
    """Return the wound with this fate, or without it if it has it."""
    if fate == "dead":
        return evolve(wound, dead=not wound.dead, dies_in=0)
    return evolve(wound, out=not wound.out) if fate == "out" else evolve(wound, prone=not wound.prone)


def dying_in(wound: Wound, rounds: int) -> Wound:
    return evolve(wound, dead=False, dies_in=rounds)


def settle(tables: TableSet, name: str, entry: Entry, settled: Entry, case: str = "") -> None:
    """Put `settled` into each cell of the table that has the entry, and confirm one case of it, or all."""
    replace_entry(tables, name, entry, settled)
    set_confirmed(tables, name, [each_case(settled).get(case, settled)])


def replace_entry(tables: TableSet, name: str, old: Entry, new: Entry) -> None:
    """Put a new entry into each cell of the table that has the old one."""
    tables.refresh()
    grid, path = tables.critical(name, builtin=False), tables.path("critical", name)
    if not (path and isinstance(grid, CriticalGrid) and (places := grid.places.get(old))):
        raise Invalid(_("That cell has been changed meanwhile. Look again."))
    if new != old:
        edit_file(tables, path.parent.parent, "critical", name, [EntryEdit(*place, new) for place in places])


def set_confirmed(tables: TableSet, name: str, entries: Iterable[Entry], *, confirmed: bool = True) -> None:
    """Mark the entries as confirmed, or take that mark away.

    They are noted by their words and wounds, so a cell that is edited later is in doubt again.
    """
    lines = [format_entry(case) for entry in entries if entry.text for case in each_case(entry).values()]
    if not (lines and (path := tables.path("critical", name))):
        return
    with writing_to(path.parent.parent):
        file = path.with_name(CONFIRMED)
        old = [line for line in map(str.strip, read_text(file).split("\n")) if line] if is_file(file) else []
        new = dict.fromkeys([*old, *lines] if confirmed else (line for line in old if line not in lines))
        write_atomically(file, "".join(f"{line}\n" for line in new).encode(), replace=True)
    tables.refresh()
