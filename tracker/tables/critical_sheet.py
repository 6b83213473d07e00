"""A critical or fumble table as rows of text, read and written."""

from contextlib import suppress

from tracker.base.errors import Invalid
from tracker.base.language import _
from tracker.base.letters import folded, harmless
from tracker.rules.terms import QUALITIES, SEVERITIES
from tracker.rules.wounds import parse_wound
from tracker.tables.grids import CriticalGrid
from tracker.tables.model import FUMBLE_TABLES, SIZE_TABLES, Entry, columns_of
from tracker.tables.prose import describe
from tracker.tables.sheets import Layout, Problem, Sheet, lines_of

_GERMAN_QUALITIES = {"magisch": "magic", "heilig": "holy", "tötend": "slaying"}


def read_critical(sheet: Sheet, name: str) -> tuple[CriticalGrid, list[Problem]]:
    """The table as far as it can be read, and all that cannot. Its name says which columns it has."""
    columns = columns_of(name)
    headings: dict[str, str] = {each.lower(): each for each in columns}
    if name in SIZE_TABLES:
        headings |= dict(zip(map(str.lower, SEVERITIES), QUALITIES, strict=True)) | _GERMAN_QUALITIES

    def column(heading: str) -> str | None:
        if not heading:
            return None
        return "" if name in FUMBLE_TABLES else headings.get(folded(heading))

    if name in FUMBLE_TABLES:
        wanted = _("A fumble table has one column of results, under any heading.")
    else:
        wanted = _("The columns are {columns}, each once.", columns=", ".join(columns))
    layout = Layout(lines_of(sheet), column, wanted)
    rows = layout.rows(((line, layout.label(line)) for line in layout.body()), parse_entry)
    return CriticalGrid(columns, rows), sorted(layout.problems)


def critical_sheet(grid: CriticalGrid) -> list[list[str]]:
    """The rows that `read_critical` reads back."""
    sheet = [["roll", *(column or "result" for column in grid.columns)]]
    for row in grid.rows:
        texts = (format_entry(row.results[each]) if each in row.results else "" for each in grid.columns)
        sheet.append([str(row.span), *texts])
    return sheet


def parse_entry(cell: str) -> Entry:
    """`text | shorthand`. Without the bar it is shorthand if it reads as that, and otherwise text."""
    text, bar, shorthand = cell.rpartition("|")
    if bar:
        return Entry(parse_wound(shorthand), harmless(text.strip()))
    with suppress(Invalid):
        return Entry(parse_wound(cell))
    return Entry(text=harmless(cell.strip()))


def format_entry(entry: Entry) -> str:
    """The cell that `parse_entry` reads back. A built-in entry is put into words."""
    text = describe(entry)
    if text and not entry.wound and "|" not in text and parse_entry(text).text == text:
        return text
    # The bar also keeps a spreadsheet from taking `+3h` for a formula.
    return f"{text} | {entry.wound or '-'}".strip()
