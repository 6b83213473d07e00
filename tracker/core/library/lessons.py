"""What each record has taught the learned tables, so that undoing or voiding it takes that back."""

import json
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

from attrs import evolve, frozen

from tracker.core.base.errors import Refusal
from tracker.core.base.files import read_text, write_atomically
from tracker.core.fight.conversion import structure, unstructure
from tracker.core.tables.managing.catalogue import Catalogue
from tracker.core.tables.managing.editing import CellEdit, Edit, EntryEdit
from tracker.core.tables.table_set import TableSet

_FILE = ".lessons.json"  # among the learned tables
_MOST_LESSONS = 200


@frozen
class _Lesson:
    """One cell that a record has taught. One of the lists holds its edits: as it was, and as it became."""

    record: str
    table: str
    cells: tuple[CellEdit, ...] = ()
    entries: tuple[EntryEdit, ...] = ()


@frozen
class _Contents:
    lessons: tuple[_Lesson, ...] = ()


class Lessons:
    """Changes the learned tables in the name of records. `record` is any text that identifies one."""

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
