"""Tables as CSV files, however they were saved."""

import csv
import io
from collections.abc import Sequence
from pathlib import Path

from tracker.base.errors import FileFault
from tracker.base.files import read_text, write_atomically
from tracker.base.language import _, ngettext
from tracker.base.strings import slug
from tracker.tables.formats.attack_sheet import read_attack
from tracker.tables.formats.critical_sheet import read_critical
from tracker.tables.formats.sheets import Problem, Sheet
from tracker.tables.grids import AttackGrid, CriticalGrid
from tracker.tables.spans import read_span

MOST_ROWS = 2000
MOST_COLUMNS = 200
_MOST_PROBLEMS = 100
DELIMITERS = ",;\t"


def load_attack(path: Path) -> AttackGrid:
    grid, problems = read_attack(read_sheet(path))
    refuse_problems(path, problems)
    return grid


def load_critical(path: Path) -> CriticalGrid:
    grid, problems = read_critical(read_sheet(path), slug(path.stem))
    refuse_problems(path, problems)
    return grid


def refuse_problems(path: Path, problems: Sequence[Problem]) -> None:
    if problems:
        raise FileFault(mistakes_in(path, problems))


def mistakes_in(source: object, mistakes: Sequence[object]) -> str:
    lines = [ngettext("{path} has {n} mistake:", "{path} has {n} mistakes:", len(mistakes), path=source)]
    lines += [f"  {mistake}" for mistake in mistakes[:_MOST_PROBLEMS]]
    if len(mistakes) > _MOST_PROBLEMS:
        lines.append("  " + _("… and {count} more.", count=len(mistakes) - _MOST_PROBLEMS))
    return "\n".join(lines)


def read_sheet(path: Path) -> list[list[str]]:
    """The file's rows, split at commas, semicolons or tabs."""
    text = csv_text(path)
    sheet = _split(path, text, max(DELIMITERS, key=lambda delimiter: _fit(text, delimiter)))
    refuse_oversize(path, len(sheet), max(map(len, sheet), default=0))
    return sheet


def csv_text(path: Path) -> str:
    """Old programs fill up the end with zeros, or mark it with Ctrl+Z."""
    if "\0" in (text := read_text(path).rstrip("\0\x1a")):
        raise FileFault(_("{path} is not text. Save it as CSV or .xlsx.", path=path))
    return text


def refuse_oversize(path: Path, rows: int, columns: int, most_rows: int = MOST_ROWS) -> None:
    if rows > most_rows or columns > MOST_COLUMNS:
        raise FileFault(
            _(
                "{path} is beyond the limit of {rows} rows and {columns} columns.",
                path=path,
                rows=most_rows,
                columns=MOST_COLUMNS,
            )
        )


def write_sheet(path: Path, sheet: Sheet, *, replace: bool = False) -> None:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(sheet)
    # Excel reads UTF-8 only after a BOM.
    encoding = "utf-8" if text.getvalue().isascii() else "utf-8-sig"
    write_atomically(path, text.getvalue().encode(encoding), replace=replace)


def _fit(text: str, delimiter: str) -> tuple[int, int]:
    """How many rows begin with a number or range and then this delimiter. Prose is full of commas."""
    lines = text.split("\n", MOST_ROWS)[:MOST_ROWS]
    labels = (line.lstrip(delimiter).partition(delimiter) for line in lines)
    numbered = sum(1 for label, found, _rest in labels if found and read_span(label.strip('" ')))
    return numbered, text.count(delimiter)


def _split(path: Path, text: str, delimiter: str) -> list[list[str]]:
    sheet: list[list[str]] = []
    # An open quotation mark would silently swallow the rest of the file, and this last line with it.
    last = "\0"
    try:
        for row in csv.reader(io.StringIO(f"{text}\n{last}"), delimiter=delimiter, skipinitialspace=True):
            while row and not row[-1].strip():
                row.pop()
            sheet.append(row)
    except csv.Error:
        sheet.append([])  # the row that grew too long to be one
    if sheet[-1] != [last]:
        raise FileFault(
            _("{path}, row {row}: a double quote is opened and never closed.", path=path, row=len(sheet))
        )
    sheet.pop()
    while sheet and not sheet[-1]:
        sheet.pop()
    return sheet
