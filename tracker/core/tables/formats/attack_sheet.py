"""Reading and writing an attack table as rows of text."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from typing import TypeVar

from tracker.core.base.errors import Invalid, excerpt
from tracker.core.base.language import _
from tracker.core.base.strings import folded, plain_dashes
from tracker.core.rules.terms import ARMOUR_TYPES
from tracker.core.tables.cells import (
    COMPOUND_SEVERITIES,
    Untyped,
    format_cell,
    format_critical,
    parse_cell,
    parse_critical,
    parse_type,
)
from tracker.core.tables.formats.sheets import Layout, NumberedRow, Problem, TextRows, numbered_rows
from tracker.core.tables.grids import AttackGrid, GridRow
from tracker.core.tables.model import Cell

_Value = TypeVar("_Value")

_HEADING = re.compile(r"(?:at|rk|ta|armou?r(?:type)?|rüstung(?:sklasse)?)?[-_.:]?([0-9]{1,2})(?:[.,]0+)?")
_NATURAL = re.compile(r"(?:natural|um)\b[ :]*(.*)|um([0-9].*)|(.*[0-9]) ?um", re.IGNORECASE)
_TYPE_LABELS = ("type", "typ")


def read_attack(sheet: TextRows) -> tuple[AttackGrid, list[Problem]]:
    """Return as much of the table as can be read, and the problems with the rest."""
    lines = numbered_rows(sheet)
    settings = [line for line in lines if _setting(line)]
    wanted = _("The columns are armour types from 1 to 20, each once.")
    layout = Layout([line for line in lines if not _setting(line)], armour_type, wanted)
    default_type, several = _read_settings(settings, layout.problems)

    @cache  # most cells come up many times
    def parse(text: str) -> Cell:
        cell = parse_cell(text)
        own = several.get(cell.severity)
        if cell.severity and not (cell.table or default_type or (own and own[0][1])):
            raise Untyped(
                _(
                    "“{text}” has no type of critical. Add its letter, or give the table a row “{row}”.",
                    text=excerpt(text),
                    row="type,slash",
                )
            )
        return cell

    totals, naturals = [], []
    for line in layout.body():
        if (rolls := natural_rolls(layout.label(line))) is not None:
            naturals.append((line, rolls))
        else:
            totals.append((line, layout.label(line)))
    grid = AttackGrid(layout.rows(totals, parse), layout.rows(naturals, parse), default_type, several)
    return grid, sorted(layout.problems)


def default_type_in(sheet: TextRows) -> str:
    """Return the type of critical that the sheet's row `type` gives, if it has one that can be read."""
    return _read_settings([line for line in numbered_rows(sheet) if _setting(line) == "type"], [])[0]


def attack_sheet(grid: AttackGrid) -> list[list[str]]:
    """Return the rows that `read_attack` reads back, with AT 20 at the left and the top total first."""
    armour_types = ARMOUR_TYPES[::-1]

    def texts(row: GridRow[int, Cell]) -> list[str]:
        return [format_cell(row.results[at]) if at in row.results else "" for at in armour_types]

    sheet = [["total", *map(str, armour_types)]]
    sheet += [[str(row.span), *texts(row)] for row in reversed(grid.rows)]
    sheet += [[f"natural {row.span}", *texts(row)] for row in reversed(grid.naturals)]
    sheet += [["type", grid.default_type]] if grid.default_type else []
    for severity, criticals in sorted(grid.several.items()):
        sheet.append([severity, *(format_critical(*critical) for critical in criticals)])
    return sheet


@lru_cache(maxsize=4096)  # every cell is tried as a heading
def armour_type(heading: str) -> int | None:
    """Return the armour type that a heading such as `AT 12` or `RK12` stands for, or None."""
    match = _HEADING.fullmatch(folded(plain_dashes(heading)))
    return int(match[1]) if match and int(match[1]) in ARMOUR_TYPES else None


def natural_rolls(label: str) -> str | None:
    """Return the `1-2` of the label `natural 1-2`, or None for a row of totals."""
    match = _NATURAL.fullmatch(label)
    return (match[1] or match[2] or match[3] or "") if match else None


def _setting(line: NumberedRow) -> str:
    """Return `type` or one of F to J if the row is a setting for the whole table, or else ""."""
    label, *values = filter(None, line.texts)
    # With a number in it, this is a header with such a word in its corner, or a row of fumbles.
    if not values or any(map(str.isdigit, "".join(values))):
        return ""
    word = folded(label).rstrip(":")
    if word in _TYPE_LABELS:
        return "type"
    return word.upper() if word.upper() in COMPOUND_SEVERITIES else ""


def _read_settings(
    lines: list[NumberedRow], problems: list[Problem]
) -> tuple[str, dict[str, tuple[tuple[str, str], ...]]]:
    """Return the default type and the criticals of F to J. Mistakes are added to `problems`."""

    def values(line: NumberedRow, parse: Callable[[str], _Value]) -> list[_Value]:
        read = []
        for index, text in [(index, text) for index, text in enumerate(line.texts) if text][1:]:
            try:
                read += [parse(part) for part in re.split("[+/,]", text)]
            except Invalid as error:
                problems.append(Problem(line.number, index + 1, str(error)))
        return read

    types: list[str] = []
    several: dict[str, tuple[tuple[str, str], ...]] = {}
    for line in lines:
        setting = _setting(line)
        if setting == "type":
            types += values(line, parse_type)
            repeated = len(set(types)) > 1
        else:
            repeated = setting in several
            several[setting] = tuple(values(line, lambda text: parse_critical(text, untyped=True)))
        if repeated:
            problems.append(Problem(line.number, 1, _("“{text}” is given twice. Keep one.", text=setting)))
    return (types[0] if types else ""), several
