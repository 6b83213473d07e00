"""One sheet of a spreadsheet of combatants: its headings, and its rows as the values of an encounter."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tracker.base.errors import excerpt, listing
from tracker.base.language import _
from tracker.base.strings import folded, plain_dashes
from tracker.fight.conversion import Raw
from tracker.fight.sheet_data import parse_weapon_list
from tracker.library.spreadsheets.columns import (
    Column,
    TableNames,
    column_of,
    nearest_heading,
    standard_value,
)
from tracker.tables.formats.sheets import NumberedRow, TextRows, numbered_rows

# A title may stand above the headings, but hardly a page of text.
HEADINGS_WITHIN = 30

_NAME = Column("name")
_NOTES = Column("notes")
_TEXT_KEYS = ("name", "side", "notes", "table")
_WORDS_FOR_SUM = ("total", "sum", "summe", "gesamt")
_ZERO_FRACTION = re.compile(r"([-+]?[0-9]+)[.,]00?")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?:[.,'\s][0-9]{3})+")
_SCIENTIFIC = re.compile(r"[-+]?[0-9](?:[.,](?P<decimals>[0-9]{1,15}))?[Ee]\+?(?P<exponent>0?[0-9])")


class Row(NamedTuple):
    number: int
    values: Raw


def header_of(sheet: TextRows) -> tuple[int, NumberedRow]:
    """Return the number of known headings in the row that has the most, and that row.

    A row only counts if it has the heading for names and at least one more.
    """

    def heading_count(line: NumberedRow) -> int:
        columns = set(map(column_of, line.texts)) - {None}
        return len(columns) if _NAME in columns and len(columns) > 1 else 0

    best = max(numbered_rows(sheet)[:HEADINGS_WITHIN], key=heading_count, default=NumberedRow(0, ()))
    return heading_count(best), best


class CombatantSheet:
    """A sheet read into `rows`, with `mistakes` by row number and `remarks` on what is left out."""

    def __init__(self, sheet: TextRows, tables: TableNames) -> None:
        self.mistakes: list[tuple[int, str]] = []
        self.remarks: list[str] = []
        self.rows: list[Row] = []
        self._tables = tables
        self._header = header_of(sheet)[1]
        self._columns: dict[int, Column] = {}
        self._read_headings()
        for line in numbered_rows(sheet):
            if line.number > self._header.number and line.texts != self._header.texts:
                self._read_row(line)

    def _read_headings(self) -> None:
        ignored = []
        for index, text in enumerate(self._header.texts):
            column = column_of(text)
            while column and column.weapon and column in self._columns.values():  # Weapon, OB, Weapon, OB
                column = column._replace(weapon=column.weapon + 1)
            if column in self._columns.values() and column != _NOTES:
                self._add_mistake(self._header, _("“{text}” repeats a column.", text=excerpt(text)))
            elif column:
                self._columns[index] = column
            elif nearest := nearest_heading(text):
                sentence = _(
                    "“{text}” is not a known heading. Did you mean “{word}”?",
                    text=excerpt(text),
                    word=nearest,
                )
                self._add_mistake(self._header, sentence)
            elif text:
                ignored.append(excerpt(text))
        if ignored:
            self.remarks.append(_("These columns are left out: {names}.", names=listing(ignored)))

    def _read_row(self, line: NumberedRow) -> None:
        filled = {index: text for index, text in enumerate(line.texts) if plain_dashes(text).strip("- ")}
        groups = self._group_cells(filled)
        values = groups.pop(0)
        weapons = [weapon for number in sorted(groups) for weapon in self._weapons(groups[number])]
        if weapons and not values and self.rows:  # a further weapon of the row above
            self.rows[-1].values["weapons"] += weapons
        elif len(filled) == 1:
            (text,) = filled.values()
            sentence = _(
                "Row {row} holds only “{text}”, and is left out.", row=line.number, text=excerpt(text)
            )
            self.remarks.append(sentence)
            return
        elif folded(values.get("name", "")).rstrip(":") in _WORDS_FOR_SUM:
            self.remarks.append(_("Row {row} holds sums, and is left out.", row=line.number))
        elif filled:
            if "spells" in values:
                values["spells"] = [{"name": name} for name in _split(values["spells"], "[,;]")]
            self.rows.append(Row(line.number, values | {"weapons": weapons}))
        self._check_for_stray_cells(line, filled)

    def _check_for_stray_cells(self, line: NumberedRow, filled: dict[int, str]) -> None:
        first_column = min(self._columns)
        for index, text in filled.items():
            if index > first_column and not self._header.text(index):
                sentence = _(
                    "“{text}” has no heading above it. Put a cell with a comma in double quotes.",
                    text=excerpt(text),
                )
                self._add_mistake(line, sentence)

    def _group_cells(self, filled: dict[int, str]) -> dict[int, Raw]:
        """Return the combatant's own values under 0, and each weapon's values under its number."""
        groups: dict[int, Raw] = {0: {}}
        for index, text in filled.items():
            if column := self._columns.get(index):
                group, value = groups.setdefault(column.weapon, {}), _cell_value(column.key, text)
                group[column.key] = f"{group[column.key]} {value}" if column.key in group else value
        return groups

    def _weapons(self, cells: Raw) -> Iterator[Raw]:
        """Yield the weapons in one group of cells.

        That is a single weapon, a list such as `mace:60, dagger:30`, or `mace/dagger` with the OBs `60/30`.
        """
        names = _split(cells.get("name", ""), "[,;/]")
        bonuses = _split(cells.get("ob", ""), "[,;/]")
        if "name" in cells and "ob" not in cells:
            weapons = [cells | weapon for weapon in parse_weapon_list(cells["name"])]
        elif len(names) == len(bonuses) > 1:
            weapons = [cells | {"name": name, "ob": ob} for name, ob in zip(names, bonuses, strict=True)]
        else:
            weapons = [cells]
        for weapon in weapons:
            table = cells.get("table") or weapon.get("table") or weapon.get("name") or ""
            yield weapon | {"table": self._tables[table]}

    def _add_mistake(self, line: NumberedRow, sentence: str) -> None:
        self.mistakes.append((line.number, sentence))


def _cell_value(key: str, text: str) -> str:
    """Undo a column's number format, which may save 45 as `45,00` or `4.5E+01`, and translate a word."""
    if key in _TEXT_KEYS:
        return text
    number = plain_dashes(text)
    if match := _ZERO_FRACTION.fullmatch(number):
        return match[1]
    if key == "experience" and _THOUSANDS.fullmatch(number):
        return re.sub(r"\D", "", number)
    # `1.2E+03` has lost digits, so it is left to be refused.
    if (match := _SCIENTIFIC.fullmatch(number)) and len(match["decimals"] or "") >= int(match["exponent"]):
        return f"{float(number.replace(',', '.')):.15g}"
    return standard_value(key, text)


def _split(text: str, separators: str) -> list[str]:
    return [part.strip() for part in re.split(separators, text) if part.strip()]
