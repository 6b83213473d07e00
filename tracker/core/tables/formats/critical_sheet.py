"""Reading and writing a critical or fumble table as rows of text."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from tracker.core.base.errors import Invalid
from tracker.core.base.language import _
from tracker.core.base.strings import folded, printable
from tracker.core.rules.terms import QUALITIES, SEVERITIES
from tracker.core.rules.wounds import Wound, parse_wound
from tracker.core.tables.cases import entry_with_cases
from tracker.core.tables.critical_text import describe_entry
from tracker.core.tables.formats.sheets import Layout, Problem, TextRows, numbered_rows
from tracker.core.tables.grids import CriticalGrid
from tracker.core.tables.model import CRITICAL_TABLES, FUMBLE_TABLES, SIZE_TABLES, Case, Entry, columns_of

_SEVERITIES = {severity.lower(): severity for severity in SEVERITIES}
_QUALITIES: dict[str, str] = {
    **{quality: quality for quality in QUALITIES},
    **dict(zip(_SEVERITIES, QUALITIES, strict=True)),
    "magisch": "magic",
    "heilig": "holy",
    "tötend": "slaying",
}
_BESIDE_A_SEVERITY = re.compile(
    r"(?i)^(?:crit(?:ical)?|severity|krit)[- ](?=[A-E]$)|(?<=^[A-E])[- ](?:crit(?:ical)?|krit)$"
)
# A spreadsheet would run a text that begins so, unless an apostrophe goes before it.
_FORMULA = re.compile("'*[-+=@]")


def read_critical(sheet: TextRows, name: str) -> tuple[CriticalGrid, list[Problem]]:
    """Return as much of the table as can be read, and the problems. Its name decides its columns."""
    columns = columns_of(name)
    if name in FUMBLE_TABLES:
        wanted = _("A fumble table has one column of results, under any heading.")
    else:
        wanted = _("The columns are {columns}, each once.", columns=", ".join(columns))
    layout = Layout(numbered_rows(sheet), partial(critical_column, name), wanted)
    rows = layout.rows(((line, layout.label(line)) for line in layout.body()), parse_entry)
    return CriticalGrid(columns, rows), sorted(layout.problems)


def critical_column(name: str, heading: str) -> str | None:
    """Return the column that a heading stands for on the table of this name, or None."""
    if name in FUMBLE_TABLES:
        return "" if heading else None
    word = _BESIDE_A_SEVERITY.sub("", heading.strip())
    if name in CRITICAL_TABLES:
        return (_QUALITIES if name in SIZE_TABLES else _SEVERITIES).get(folded(word))
    quality = _QUALITIES.get(folded(word))  # such as the table for spells against large creatures
    return dict[str | None, str](zip(QUALITIES, SEVERITIES, strict=True)).get(quality)


def critical_sheet(grid: CriticalGrid) -> list[list[str]]:
    """Return the rows that `read_critical` reads back."""
    sheet = [["roll", *(column or "result" for column in grid.columns)]]
    for row in grid.rows:
        texts = (
            format_entry(row.results[column]) if column in row.results else "" for column in grid.columns
        )
        sheet.append([str(row.span), *texts])
    return sheet


def parse_entry(cell: str, read: Callable[[str], Wound] = parse_wound) -> Entry:
    """Read `text | shorthand`, or `text | label: shorthand | label: shorthand` with cases.

    A cell without the bar is shorthand if `read` takes it for that, or else text.
    """
    text, bar, effects = cell.rpartition("|")
    if not bar:
        with suppress(Invalid):
            return Entry(read(cell))
        return Entry(text=_unguarded(cell))
    cases: list[Case] = []
    while bar and ":" in effects:
        label, _colon, shorthand = effects.partition(":")
        cases.insert(0, Case(printable(label.strip()), read(shorthand)))
        words = text
        text, bar, effects = text.rpartition("|")
    return entry_with_cases(_unguarded(words), cases) if cases else Entry(read(effects), _unguarded(text))


def format_entry(entry: Entry) -> str:
    """Return the cell that `parse_entry` reads back. A built-in entry is put into words."""
    text = describe_entry(entry)
    if _FORMULA.match(text):
        text = f"'{text}"
    if text and not (entry.wound or entry.cases) and "|" not in text and parse_entry(text).text == text:
        return text
    # The bar also keeps a spreadsheet from taking `+3h` for a formula.
    return f"{text.replace('|', '/') if entry.cases else text} | {format_effects(entry)}".strip()


def format_effects(entry: Entry) -> str:
    """Return the part of a cell after its text."""
    return " | ".join(f"{case.label}: {case.wound or '-'}" for case in entry.cases) or str(entry.wound or "-")


def _unguarded(cell: str) -> str:
    """Return the text without the apostrophe that keeps a spreadsheet from running it as a formula."""
    text = printable(cell.strip())
    return text.removeprefix("'") if _FORMULA.match(text) else text
