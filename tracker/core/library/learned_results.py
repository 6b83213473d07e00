"""Remembering the results that the GM has read in the printed book, to offer them the next time."""

import json
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from attrs import evolve, frozen

from tracker.core.base.errors import Refusal
from tracker.core.base.files import read_text, write_atomically
from tracker.core.engine.lookups import attack_table_name, remembered_cell, remembered_entry
from tracker.core.fight.conversion import structure, unstructure
from tracker.core.fight.events import Event, Reading, Record, Redone, Undone, Voided, attacks_of, criticals_of
from tracker.core.fight.history import History
from tracker.core.library.library import Library
from tracker.core.tables.cells import format_cell
from tracker.core.tables.managing.catalogue import Catalogue
from tracker.core.tables.managing.editing import CellEdit, Edit, EntryEdit
from tracker.core.tables.model import Entry, TableKind
from tracker.core.tables.spans import HIGHEST, Span
from tracker.core.tables.table_set import TableSet

_FILE = ".lessons.json"  # among the learned tables
_MOST_LESSONS = 200

# The kind and name of a table, and the change to it.
_TableEdit = tuple[TableKind, str, Edit]


def learn(record: Record, history: History, library: Library) -> None:
    """Store the record's results from the book in the learned tables, unless they are known already.

    An undo or a void takes back what its records have taught, and a redo teaches it again.
    """
    own, learned = library.tables(history.fight.setup), library.learned()
    known, lessons = (learned, own), _Lessons(own, learned)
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


@frozen
class _Lesson:
    """One cell that a record has taught. `cells` or `entries` holds it as it was, and then as it became."""

    record: str
    table: str
    cells: tuple[CellEdit, ...] = ()
    entries: tuple[EntryEdit, ...] = ()


@frozen
class _Contents:
    lessons: tuple[_Lesson, ...] = ()


class _Lessons:
    """Changes the learned tables, and notes which record taught each cell, so that an undo can take it back.

    A `record` here is any text that identifies one.
    """

    def __init__(self, own: TableSet, learned: TableSet) -> None:
        self._catalogue, self._learned = Catalogue(own, learned), learned
        self._path: Path = learned.folders[0] / _FILE

    def teach(self, record: str, table: str, edits: list[Edit]) -> None:
        """Store edits that are all for one table."""
        formers = [self._as_learned(table, edit) for edit in edits]
        self._store(table, edits)
        lessons = []
        for former in formers:
            versions = (former, self._as_learned(table, former))
            cells = tuple(edit for edit in versions if isinstance(edit, CellEdit))
            entries = tuple(edit for edit in versions if isinstance(edit, EntryEdit))
            lessons.append(_Lesson(record, table, cells, entries))
        self._write([*self._read(), *lessons])

    def take_back(self, records: Collection[str]) -> None:
        """Put back what was in the cells that these records taught, unless those have changed again."""
        lessons = self._read()
        if not (wrong := [lesson for lesson in lessons if lesson.record in records]):
            return
        for lesson in reversed(wrong):
            edits: tuple[Edit, ...] = (*lesson.cells, *lesson.entries)
            if edits and self._as_learned(lesson.table, edits[-1]) == edits[-1]:
                self._store(lesson.table, [edits[0]])
        self._write(lesson for lesson in lessons if lesson not in wrong)

    def _store(self, table: str, edits: list[Edit]) -> None:
        self._catalogue.learn("attack" if isinstance(edits[0], CellEdit) else "critical", table, edits)

    def _as_learned(self, name: str, edit: Edit) -> Edit:
        """Return the edit that gives the same cell the value that it has now."""
        number = edit.span.low
        if isinstance(edit, EntryEdit):
            critical = self._learned.critical(name, builtin=False)
            return evolve(edit, entry=critical.entry(number, edit.column) if critical else None)
        if (attack := self._learned.attack(name, builtin=False)) is None:
            return evolve(edit, cell=None)
        return evolve(edit, cell=(attack.natural if edit.natural else attack.cell)(number, edit.at))

    def _read(self) -> tuple[_Lesson, ...]:
        with suppress(Refusal, ValueError, RecursionError):
            return structure(json.loads(read_text(self._path)), _Contents).lessons
        return ()

    def _write(self, lessons: Iterable[_Lesson]) -> None:
        contents = _Contents(tuple(lessons)[-_MOST_LESSONS:])
        write_atomically(self._path, json.dumps(unstructure(contents)).encode(), replace=True)
