"""One sheet of a spreadsheet of combatants: its headings, and a row or a column for each combatant."""

from collections.abc import Callable
from itertools import zip_longest
from typing import NamedTuple

from tracker.core.base.errors import excerpt
from tracker.core.base.language import _
from tracker.core.base.strings import bare, folded
from tracker.core.tables.formats.csv_files import MOST_COLUMNS
from tracker.core.tables.formats.sheets import NumberedRow, TextRows, column_letters, numbered_rows
from tracker.features.importing.combatants.answers import Vocabulary
from tracker.features.importing.combatants.cell_values import is_empty
from tracker.features.importing.combatants.columns import (
    REPEATABLE,
    UNNUMBERED,
    Column,
    column_of,
    plain_column_of,
)
from tracker.features.importing.combatants.rows import Cell, Row

# A title may stand above the headings, but hardly a page of text.
HEADINGS_WITHIN = 30

NAME = Column("name")
_OTHER_STATS = {"qu", "ag", "co", "sd", "pr", "ge", "ko", "sn", "in"}
_WORDS_FOR_SUM = ("total", "sum", "summe", "gesamt")


class Header(NamedTuple):
    """The line with the most known headings, and how many those are. If `is_column`, it runs downward."""

    known: int
    line: NumberedRow
    is_column: bool


def header_of(sheet: TextRows, meaning: Callable[[str], Column | None] = column_of) -> Header:
    """A line only counts if it has the heading for names and one more, or that for hits and two more."""

    def heading_count(line: NumberedRow) -> int:
        columns = set(map(meaning, line.texts)) - {None}
        counts = len(columns) > 1 if NAME in columns else len(columns) > 2 and Column("hits") in columns
        return len(columns) if counts else 0

    headers = [
        Header(heading_count(line), line, is_column)
        for is_column, lines in ((False, numbered_rows(sheet)[:HEADINGS_WITHIN]), (True, _turned(sheet)[:1]))
        for line in lines
    ]
    return max(headers, key=lambda header: header.known, default=Header(0, NumberedRow(0, ()), False))


def _turned(sheet: TextRows) -> list[NumberedRow]:
    """Return the columns as rows, without the titles and the headings that have nothing beside them."""
    rows = [row for row in sheet if set(row) - {"", *row[:1]}]
    return numbered_rows(list(zip_longest(*rows, fillvalue=""))) if len(rows) <= MOST_COLUMNS else []


class CombatantSheet:
    """A sheet read into `rows`, with the `mistakes` of its layout and `remarks` on what is left out."""

    def __init__(self, source: str, sheet: TextRows, vocabulary: Vocabulary, *, is_csv: bool) -> None:
        self.mistakes: list[str] = []
        self.remarks: list[str] = []
        self.rows: list[Row] = []
        self._source, self._vocabulary, self._is_csv = source, vocabulary, is_csv
        _known, self._header, self._is_turned = header_of(sheet, vocabulary.column)
        self._body = [
            line
            for line in (_turned(sheet) if self._is_turned else numbered_rows(sheet))
            if line.number > self._header.number and line.texts != self._header.texts
        ]
        self._columns: dict[int, Column] = {}
        self._join_second_line_of_headings()
        self._read_headings()
        sizes = [index for index, column in self._columns.items() if column.key == "size"]
        self._has_crit_codes = any("/" in line.text(index) for line in self._body for index in sizes)
        if NAME in self._columns.values():
            for line in self._body:
                self._read_row(line)

    def _join_second_line_of_headings(self) -> None:
        """Modules print `Melee` above `OB`, or `OB` above `Melee` and `Missile`."""
        if not self._body or any(character.isdigit() for character in "".join(self._body[0].texts)):
            return
        pairs = zip_longest(self._header.texts, self._body[0].texts, fillvalue="")
        joined = tuple(" ".join(dict.fromkeys(pair)).strip() for pair in pairs)
        added = [text for text in joined if text not in self._header.texts]
        if any((column := column_of(text)) and column.weapon for text in added):
            self._header = NumberedRow(self._header.number, joined)
            del self._body[0]

    def _read_headings(self) -> None:
        vocabulary, unknown = self._vocabulary, []
        headings = [(index, text) for index, text in enumerate(self._header.texts) if text]
        for index, text in sorted(headings, key=lambda heading: not plain_column_of(heading[1])):
            column = self._column(index)
            if column and column.key != "ob" and self._is_merged_with_the_last(index):
                continue
            while column and column.weapon and column in self._columns.values():  # Weapon, OB, Weapon, OB
                column = column._replace(weapon=column.weapon + 1)
            repeats = column and column in self._columns.values() and column.key not in REPEATABLE
            if vocabulary.answer_for(text):
                vocabulary.ask_about_column(text, self._example(index))
            if column and (not repeats or vocabulary.answer_for(text)):
                self._columns[index] = column
            elif repeats and plain_column_of(text):
                self._add_mistake(self._header, _("“{text}” repeats a column.", text=excerpt(text)))
            else:
                unknown.append(index)
        if NAME not in self._columns.values():
            self._find_names(sorted(unknown))
        for index in sorted(unknown):
            heading, example = self._header.text(index), self._example(index)
            if column := vocabulary.unknown_column(heading, example, self._columns.values()):
                self._columns[index] = column

    def _column(self, index: int) -> Column | None:
        """Return what a heading means on this sheet, which may depend on its cells and the other headings."""
        heading, vocabulary = self._header.text(index), self._vocabulary
        if vocabulary.answer_for(heading):
            return vocabulary.column(heading)
        if bare(heading) == "st" and not _OTHER_STATS.isdisjoint(map(bare, self._header.texts)):
            return None  # strength, and not the German for level
        if vocabulary.codes.table_named(heading) and self._example(index).lstrip("+-").isdigit():
            return Column("ob", UNNUMBERED)
        return column_of(heading)

    def _find_names(self, unknown: list[int]) -> None:
        """Names may stand in a first column without a heading. If it has one, the GM is asked."""
        first = min(self._columns)
        if first and not self._header.text(first - 1):
            self._columns[first - 1] = NAME
        elif unknown and not self._vocabulary.answer_for(heading := self._header.text(unknown[0])):
            self._vocabulary.ask_about_column(heading, self._example(unknown[0]), suggestion="name")
        else:
            self._add_mistake(self._header, _("No column has the names. Give one the heading “Name”."))

    def _is_merged_with_the_last(self, index: int) -> bool:
        return index > 0 and all(
            line.text(index) == line.text(index - 1) for line in (self._header, *self._body)
        )

    def _example(self, index: int) -> str:
        return next((line.text(index) for line in self._body if not is_empty(line.text(index))), "")

    def _read_row(self, line: NumberedRow) -> None:
        filled = {index: text for index, text in enumerate(line.texts) if not is_empty(text)}
        texts = set(filled.values())
        own = [index for index in filled if index in self._columns and not self._columns[index].weapon]
        # A title or a footnote may be merged across the columns.
        is_lone = len(texts) == 1 and (len(filled) == 1 or not "".join(texts).isdigit())
        is_further_weapon = bool(self.rows and not own and filled.keys() & self._columns.keys())
        if is_lone and not is_further_weapon:
            sentence = _(
                "Row {row} holds only “{text}”, and is left out.", row=line.number, text=excerpt(*texts)
            )
            self._leave_out(line, sentence)
            return
        cells = [self._cell(index, text) for index, text in filled.items() if index in self._columns]
        row = Row(self._place(line), cells, self._vocabulary)
        self._note_stray_cells(row, filled)
        if is_further_weapon or self._continues_the_last(row):
            self.rows[-1].take_weapons_of(row)
        elif folded(row.values.get("name", "")).rstrip(":") in _WORDS_FOR_SUM:
            self._leave_out(line, _("Row {row} holds sums, and is left out.", row=line.number))
        elif filled:
            self.rows.append(row)

    def _cell(self, index: int, text: str) -> Cell:
        """Where other sizes have a code for criticals, as in `L/LA`, a lone size takes the usual ones."""
        column = self._columns[index]
        is_lone_size = column.key == "size" and self._has_crit_codes and text in ("L", "H")
        return Cell(self._header.text(index), column, f"{text}/-" if is_lone_size else text)

    def _continues_the_last(self, row: Row) -> bool:
        """Cells that are merged with those above repeat the combatant beside each further weapon."""
        if not (self.rows and row.attacks):
            return False
        last = self.rows[-1]
        return row.values.items() <= last.values.items() and row.attacks != last.attacks

    def _note_stray_cells(self, row: Row, filled: dict[int, str]) -> None:
        """A cell without a heading is a note, except in CSV, where a comma may have shifted the whole row."""
        for index, text in filled.items():
            if index <= min(self._columns) or self._header.text(index):
                continue
            if self._is_csv:
                sentence = _("“{text}” has no heading above it. Put a cell with a comma in double quotes.")
                row.mistakes.append(sentence.format(text=excerpt(text)))
            else:
                row.doubt("", text)

    def _leave_out(self, line: NumberedRow, sentence_for_a_row: str) -> None:
        column = _("Column {column} holds no combatant, and is left out.", column=column_letters(line.number))
        self.remarks.append(column if self._is_turned else sentence_for_a_row)

    def _place(self, line: NumberedRow) -> str:
        if self._is_turned:
            return _("{source}, column {column}", source=self._source, column=column_letters(line.number))
        return _("{source}, row {row}", source=self._source, row=line.number)

    def _add_mistake(self, line: NumberedRow, sentence: str) -> None:
        self.mistakes.append(f"{self._place(line)}: {sentence}")
