"""Remembering the results that the GM has read in the printed book, to offer them the next time."""

from collections.abc import Iterator

from tracker.core.engine.lookups import attack_table_name, remembered_cell, remembered_entry
from tracker.core.fight.events import Event, Reading, Record, Redone, Undone, Voided, attacks_of, criticals_of
from tracker.core.fight.history import History
from tracker.core.library.lessons import Lessons
from tracker.core.library.library import Library
from tracker.core.tables.cells import format_cell
from tracker.core.tables.managing.editing import CellEdit, Edit, EntryEdit
from tracker.core.tables.model import Entry, TableKind
from tracker.core.tables.spans import HIGHEST, Span
from tracker.core.tables.table_set import TableSet

# The kind and name of a table, and the change to it.
_TableEdit = tuple[TableKind, str, Edit]


def learn(record: Record, history: History, library: Library) -> None:
    """Store the record's results from the book in the learned tables, unless they are known already.

    An undo or a void takes back what its records have taught, and a redo teaches it again.
    """
    own, learned = library.tables(history.fight.setup), library.learned()
    known, lessons = (learned, own), Lessons(own, learned)
    match record.event:
        case Undone(numbers):
            lessons.take_back([f"{history.began} {n}" for n in numbers])
        case Voided(record=n, only=""):
            lessons.take_back([f"{history.began} {n}"])
        case Redone(numbers):
            for n in numbers:
                learn(history[n], history, library)
    # An edited record repeats its old answers, which may have been corrected in the table since.
    repeated = _new_results(history[record.corrects].event, known) if record.corrects else []
    edits: dict[tuple[TableKind, str], list[Edit]] = {}
    for kind, name, edit in _new_results(record.event, known):
        if (kind, name, edit) not in repeated:
            edits.setdefault((kind, name), []).append(edit)
    for (_kind, name), changes in edits.items():
        lessons.teach(f"{history.began} {record.n}", name, changes)


def _new_results(event: Event, known: tuple[TableSet, TableSet]) -> list[_TableEdit]:
    return [*_new_attack_cells(event, known), *_new_critical_entries(event, known)]


def _new_attack_cells(event: Event, known: tuple[TableSet, TableSet]) -> Iterator[_TableEdit]:
    for result in attacks_of(event):
        name = attack_table_name(result.table, result.weapon)
        for index, reading in enumerate(result.readings):
            # A fumble comes from the natural roll, and says nothing about the total.
            if reading.source != "book" or reading.cell.fumble or not 1 <= reading.total <= HIGHEST:
                continue
            natural = result.roll.natural if result.roll and index == 0 else None
            cell = remembered_cell(known, name, reading.total, result.at, natural)
            if cell is None or format_cell(cell) != format_cell(reading.cell):
                yield "attack", name, _cell_edit(known, name, reading, result.at, natural)


def _new_critical_entries(event: Event, known: tuple[TableSet, TableSet]) -> Iterator[_TableEdit]:
    for _victim, critical in criticals_of(event):
        if critical.source != "book" or critical.softened or critical.case or not critical.entry:
            continue
        former = remembered_entry(known, critical)
        if 1 <= critical.line <= HIGHEST and (former is None or former.wound != critical.entry.wound):
            row = Span(critical.line, critical.line)
            entry = Entry(critical.entry.wound, critical.entry.text)
            yield "critical", critical.table, EntryEdit(row, critical.column, entry)


def _cell_edit(
    known: tuple[TableSet, TableSet], name: str, reading: Reading, at: int, natural: int | None
) -> CellEdit:
    """Return the edit for the row that was read: the natural roll's if there is one, or else the total's."""
    for tables in known:
        table = tables.attack(name, builtin=False)
        if table and natural is not None and table.natural(natural, at):
            return CellEdit(Span(natural, natural), at, reading.cell, natural=True)
    return CellEdit(Span(reading.total, reading.total), at, reading.cell)
