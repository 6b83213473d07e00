"""Learning the book: what the GM has read in print is kept, to be offered the next time."""

from collections.abc import Iterator

from tracker.engine.lookups import attack_table_name, remembered_cell, remembered_entry
from tracker.fight.events import Event, Reading, Record, attacks_of, criticals_of
from tracker.fight.history import History
from tracker.library.library import Library
from tracker.tables.catalogue import Catalogue
from tracker.tables.cells import format_cell
from tracker.tables.editing import CellEdit, Edit, EntryEdit
from tracker.tables.model import Entry
from tracker.tables.spans import HIGHEST, Span
from tracker.tables.table_set import TableKind, TableSet

_Lesson = tuple[TableKind, str, Edit]


def learn(record: Record, history: History, library: Library) -> None:
    """Keep each answer that is not on offer already."""
    own, learned = library.tables(history.fight.setup), library.learned()
    memory = (learned, own)
    # A record that is entered anew repeats its old answers, which may have been corrected since.
    repeated = list(_lessons(history[record.corrects].event, memory)) if record.corrects else []
    edits: dict[tuple[TableKind, str], list[Edit]] = {}
    for kind, name, edit in _lessons(record.event, memory):
        if (kind, name, edit) not in repeated:
            edits.setdefault((kind, name), []).append(edit)
    for (kind, name), changes in edits.items():
        Catalogue(own, learned).learn(kind, name, changes)


def _lessons(event: Event, memory: tuple[TableSet, TableSet]) -> Iterator[_Lesson]:
    for blow in attacks_of(event):
        name = attack_table_name(blow)
        for place, reading in enumerate(blow.readings):
            # A fumble comes of the natural roll, and says nothing about the total.
            if reading.source != "book" or reading.cell.fumble or not 1 <= reading.total <= HIGHEST:
                continue
            natural = blow.roll.natural if blow.roll and not place else None
            offer = remembered_cell(memory, name, reading.total, blow.at, natural)
            if offer is None or format_cell(offer) != format_cell(reading.cell):
                yield "attack", name, _cell_edit(memory, name, reading, blow.at, natural)
    for _who, critical in criticals_of(event):
        if critical.source != "book" or critical.softened or not critical.entry:
            continue
        known = remembered_entry(memory, critical)
        if 1 <= critical.line <= HIGHEST and (known is None or known.wound != critical.entry.wound):
            entry = Entry(critical.entry.wound, critical.entry.text)
            yield (
                "critical",
                critical.table,
                EntryEdit(Span(critical.line, critical.line), critical.column, entry),
            )


def _cell_edit(
    memory: tuple[TableSet, TableSet], name: str, reading: Reading, at: int, natural: int | None
) -> CellEdit:
    """Where the table has a row for this natural roll, it is that row which was read."""
    tables = filter(None, (shelf.attack(name, builtin=False) for shelf in memory))
    if natural is not None and any(table.natural(natural, at) for table in tables):
        return CellEdit(Span(natural, natural), at, reading.cell, natural=True)
    return CellEdit(Span(reading.total, reading.total), at, reading.cell)
