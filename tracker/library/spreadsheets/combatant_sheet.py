"""One sheet of a spreadsheet of combatants: its headings, and its rows as the values of an encounter."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tracker.base.conversion import Raw
from tracker.base.errors import excerpt, listing
from tracker.base.language import _
from tracker.base.strings import folded, plain_dashes
from tracker.fight.sheet_data import brief_weapons
from tracker.library.spreadsheets.columns import Column, TableNames, column_of, meaning, misspelled
from tracker.tables.formats.sheets import Line, Sheet, lines_of

# A title may stand above the headings, but hardly a page of text.
HEADINGS_WITHIN = 30

_NAME = Column("name")
_NOTES = Column("notes")
_TEXTS = ("name", "side", "notes", "table")
_SUMS = ("total", "sum", "summe", "gesamt")
_NO_FRACTION = re.compile(r"([-+]?[0-9]+)[.,]00?")
_SCIENTIFIC = re.compile(r"[-+]?[0-9](?:[.,]([0-9]{1,15}))?[Ee]\+?(0?[0-9])")


class Row(NamedTuple):
    number: int
    values: Raw


def header_of(sheet: Sheet) -> tuple[int, Line]:
    """The row with the most headings, a name among them, and how many it has; 0 if there is none."""

    def merit(line: Line) -> int:
        columns = set(map(column_of, line.texts)) - {None}
        return len(columns) if _NAME in columns and len(columns) > 1 else 0

    best = max(lines_of(sheet)[:HEADINGS_WITHIN], key=merit, default=Line(0, ()))
    return merit(best), best


class CombatantSheet:
    """It collects `mistakes` by their rows, and `remarks` on what it leaves out."""

    def __init__(self, sheet: Sheet, tables: TableNames) -> None:
        self.mistakes: list[tuple[int, str]] = []
        self.remarks: list[str] = []
        self.rows: list[Row] = []
        self._tables = tables
        self._header = header_of(sheet)[1]
        self._columns: dict[int, Column] = {}
        self._read_headings()
        for line in lines_of(sheet):
            if line.number > self._header.number and line.texts != self._header.texts:
                self._read_row(line)

    def _read_headings(self) -> None:
        foreign = []
        for index, text in enumerate(self._header.texts):
            column = column_of(text)
            while column and column.weapon and column in self._columns.values():  # Weapon, OB, Weapon, OB
                column = column._replace(weapon=column.weapon + 1)
            if column in self._columns.values() and column != _NOTES:
                self._complain(self._header, _("“{text}” repeats a column.", text=excerpt(text)))
            elif column:
                self._columns[index] = column
            elif nearest := misspelled(text):
                sentence = _(
                    "“{text}” is no heading. Did you mean “{word}”?", text=excerpt(text), word=nearest
                )
                self._complain(self._header, sentence)
            elif text:
                foreign.append(excerpt(text))
        if foreign:
            self.remarks.append(_("These columns are left out: {names}.", names=listing(foreign)))

    def _read_row(self, line: Line) -> None:
        filled = {index: text for index, text in enumerate(line.texts) if plain_dashes(text).strip("- ")}
        groups = self._grouped(filled)
        values = groups.pop(0)
        weapons = [weapon for _place, cells in sorted(groups.items()) for weapon in self._weapons(cells)]
        if weapons and not values and self.rows:  # a further weapon of the row above
            self.rows[-1].values["weapons"] += weapons
        elif len(filled) == 1:
            (text,) = filled.values()
            sentence = _(
                "Row {row} holds only “{text}”, and is left out.", row=line.number, text=excerpt(text)
            )
            self.remarks.append(sentence)
            return
        elif folded(values.get("name", "")).rstrip(":") in _SUMS:
            self.remarks.append(_("Row {row} holds sums, and is left out.", row=line.number))
        elif filled:
            if "spells" in values:
                values["spells"] = [{"name": each} for each in _several(values["spells"], "[,;]")]
            self.rows.append(Row(line.number, values | {"weapons": weapons}))
        first = min(self._columns)
        for text in (
            text for index, text in filled.items() if index > first and not self._header.text(index)
        ):
            sentence = _(
                "“{text}” has no heading above it. Put a cell with a comma in double quotes.",
                text=excerpt(text),
            )
            self._complain(line, sentence)

    def _grouped(self, filled: dict[int, str]) -> dict[int, Raw]:
        """The combatant's own values under 0, and each weapon's under its number."""
        groups: dict[int, Raw] = {0: {}}
        for index, text in filled.items():
            if column := self._columns.get(index):
                group, value = groups.setdefault(column.weapon, {}), _value(column.key, text)
                group[column.key] = f"{group[column.key]} {value}" if column.key in group else value
        return groups

    def _weapons(self, cells: Raw) -> Iterator[Raw]:
        """One in its columns, several as `mace:60, dagger:30`, or `mace/dagger` with the OBs `60/30`."""
        names, bonuses = (_several(cells.get(key, ""), "[,;/]") for key in ("name", "ob"))
        if "name" in cells and "ob" not in cells:
            weapons = [cells | each for each in brief_weapons(cells["name"])]
        elif len(names) == len(bonuses) > 1:
            weapons = [cells | {"name": name, "ob": ob} for name, ob in zip(names, bonuses, strict=True)]
        else:
            weapons = [cells]
        for weapon in weapons:
            table = cells.get("table") or weapon.get("table") or weapon.get("name") or ""
            yield weapon | {"table": self._tables[table]}

    def _complain(self, line: Line, sentence: str) -> None:
        self.mistakes.append((line.number, sentence))


def _value(key: str, text: str) -> str:
    """A column's format may save 45 as `45,00` or `4.5E+01`. `1.2E+03` has lost digits, and stays wrong."""
    if key in _TEXTS:
        return text
    number = plain_dashes(text)
    if found := _NO_FRACTION.fullmatch(number):
        return found[1]
    if (found := _SCIENTIFIC.fullmatch(number)) and len(found[1] or "") >= int(found[2]):
        return f"{float(number.replace(',', '.')):.15g}"
    return meaning(key, text)


def _several(text: str, separators: str) -> list[str]:
    return [each.strip() for each in re.split(separators, text) if each.strip()]
