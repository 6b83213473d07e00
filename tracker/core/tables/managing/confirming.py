"""The cells of the group's critical tables whose words may say more than their wounds, and settling them."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from attrs import evolve

from tracker.core.base.errors import Invalid
from tracker.core.base.files import is_file, read_text, write_atomically
from tracker.core.base.language import _
from tracker.core.rules.wounds import Wound
from tracker.core.tables.formats.critical_sheet import format_entry
from tracker.core.tables.grids import CriticalGrid
from tracker.core.tables.managing.editing import EntryEdit, edit_file, writing_to
from tracker.core.tables.model import Entry
from tracker.core.tables.prose.doubts import Doubt, doubt_about
from tracker.core.tables.spans import Span
from tracker.core.tables.table_set import CONFIRMED, TableSet

Fate = Literal["dead", "out", "prone"]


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


def _places(grid: CriticalGrid) -> dict[Entry, list[tuple[Span, str]]]:
    places: dict[Entry, list[tuple[Span, str]]] = {}
    for row in grid.rows:
        for column, entry in row.results.items():
            places.setdefault(entry, []).append((row.span, column))
    return places


def unconfirmed_cells(tables: TableSet, names: Iterable[str] | None = None) -> Iterator[DoubtfulCell]:
    """Yield those of the named critical tables, or else of all."""
    for name in tables.critical_names() if names is None else names:
        if isinstance(grid := tables.critical(name, builtin=False), CriticalGrid):
            for entry, places in _places(grid).items():
                if doubt := tables.doubt(name, entry):
                    yield DoubtfulCell(name, entry, tuple(places), doubt)


def toggled(wound: Wound, fate: Fate) -> Wound:
    """Return the wound with this fate, or without it if it has it."""
    if fate == "dead":
        return evolve(wound, dead=not wound.dead, dies_in=0)
    return evolve(wound, out=not wound.out) if fate == "out" else evolve(wound, prone=not wound.prone)


def dying_in(wound: Wound, rounds: int) -> Wound:
    return evolve(wound, dead=False, dies_in=rounds)


def settle(tables: TableSet, name: str, entry: Entry, wound: Wound) -> Entry:
    """Give this wound to each cell of the table that has the entry, confirm it, and return the new entry."""
    tables.refresh()
    grid, path = tables.critical(name, builtin=False), tables.path("critical", name)
    if not (path and isinstance(grid, CriticalGrid) and (places := _places(grid).get(entry))):
        raise Invalid(_("That cell has been changed meanwhile. Look again."))
    settled = evolve(entry, wound=wound)
    if settled != entry:
        edit_file(
            tables, path.parent.parent, "critical", name, [EntryEdit(*place, settled) for place in places]
        )
    set_confirmed(tables, name, [settled])
    return settled


def set_confirmed(tables: TableSet, name: str, entries: Iterable[Entry], *, confirmed: bool = True) -> None:
    """They are noted by their words and wounds, so a cell that is edited later is in doubt again."""
    path, lines = tables.path("critical", name), [format_entry(one) for one in entries if doubt_about(one)]
    if path is None or not lines:
        return
    with writing_to(path.parent.parent):
        file = path.with_name(CONFIRMED)
        old = [line for line in map(str.strip, read_text(file).split("\n")) if line] if is_file(file) else []
        new = dict.fromkeys([*old, *lines] if confirmed else (line for line in old if line not in lines))
        write_atomically(file, "".join(f"{line}\n" for line in new).encode(), replace=True)
    tables.refresh()
