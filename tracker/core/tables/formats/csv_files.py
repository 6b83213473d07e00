"""Reading CSV files however they were saved, and writing tables as CSV."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import dropwhile, islice
from pathlib import Path

from tracker.core.base.errors import FileFault, Invalid
from tracker.core.base.files import read_text, write_atomically
from tracker.core.base.language import _, ngettext
from tracker.core.base.strings import slug
from tracker.core.tables.formats.attack_sheet import read_attack
from tracker.core.tables.formats.critical_sheet import read_critical
from tracker.core.tables.formats.sheets import Problem, TextRows
from tracker.core.tables.grids import AttackGrid, CriticalGrid
from tracker.core.tables.spans import parse_span

CSV_SUFFIXES = (".csv", ".tsv")
MOST_ROWS = 2000
MOST_COLUMNS = 200
_MOST_PROBLEMS = 100
_DELIMITERS = ",;\t"
# An open quote silently swallows the rest of the file, which shows when it swallows this added line too.
_END_MARK = "\0"
# A copied cell that begins with a quote. Either the spreadsheet has quoted it, or it is as in `"Lefty" Joe`.
_OPENS_WITH_QUOTE = re.compile(r'(?<![^\t\n])(?:"(?:[^"]|"")*"(?![^\t\n])|(?P<unquoted>"[^\t\n]*))')


def load_attack(path: Path) -> AttackGrid:
    grid, problems = read_attack(read_table_rows(path))
    _refuse_problems(path, problems)
    return grid


def load_critical(path: Path) -> CriticalGrid:
    grid, problems = read_critical(read_table_rows(path), slug(path.stem))
    _refuse_problems(path, problems)
    return grid


def _refuse_problems(path: Path, problems: Sequence[Problem]) -> None:
    if problems:
        raise FileFault(list_mistakes(path, problems))


def list_mistakes(source: object, mistakes: Sequence[object], count: int = 0) -> str:
    """Return a message that lists the mistakes in a file, up to a limit. `count` includes their repeats."""
    count = count or len(mistakes)
    lines = [ngettext("{path} has {n} mistake:", "{path} has {n} mistakes:", count, path=source)]
    lines += [f"  {mistake}" for mistake in mistakes[:_MOST_PROBLEMS]]
    if len(mistakes) > _MOST_PROBLEMS:
        lines.append("  " + _("… and {count} more.", count=len(mistakes) - _MOST_PROBLEMS))
    return "\n".join(lines)


def read_csv(
    path: Path, score: Callable[[TextRows], tuple[int, ...]], *, strict: bool = False
) -> Iterator[list[str]]:
    """Yield the rows of a CSV file, without the empty cells at their ends.

    The first rows are split at commas, at semicolons and at tabs, and the delimiter whose rows get the
    highest `score` is used. A quote that is never closed is refused; with `strict`, so is one that
    closes in the middle of a cell.
    """
    # Old programs pad the end with zeros, or mark it with Ctrl+Z.
    text = read_text(path).rstrip("\0\x1a").removesuffix("\n")
    if "\0" in text:
        raise FileFault(_("{path} is not text. Save it as CSV or .xlsx.", path=path))
    delimiter = max(_DELIMITERS, key=lambda delimiter: score(_first_rows(text, delimiter)))
    count = 0
    with suppress(csv.Error):
        for row in _split(f"{text}\n{_END_MARK}", delimiter, strict=strict):
            if row == [_END_MARK]:
                return
            if row and row[-1].endswith(_END_MARK):
                break
            while row and not row[-1].strip():
                row.pop()
            count += 1
            yield row
    raise FileFault(
        _("{path}, row {row}: a double quote is not closed where its cell ends.", path=path, row=count + 1)
    )


def pasted_rows(text: str) -> list[list[str]]:
    """Return the cells that were copied from a spreadsheet. It quotes one that holds a line break."""

    def quoted(cell: re.Match[str]) -> str:
        return '"' + cell[0].replace('"', '""') + '"' if cell["unquoted"] else cell[0]

    lines = _OPENS_WITH_QUOTE.sub(quoted, "\n".join(text.splitlines()))
    try:
        return list(csv.reader(io.StringIO(lines), csv.excel_tab))
    except csv.Error:
        raise Invalid(_("This can have at most {limit} characters.", limit=csv.field_size_limit())) from None


def read_table_rows(path: Path) -> list[list[str]]:
    """Return the rows of a table's CSV file, without the empty ones at its end."""
    rows = list(read_csv(path, _score_as_table))
    while rows and not rows[-1]:
        rows.pop()
    refuse_oversize(path, len(rows), max(map(len, rows), default=0))
    return rows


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


def write_csv(path: Path, sheet: TextRows, *, replace: bool = False, delimiter: str = ",") -> None:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(sheet)
    # Excel reads UTF-8 only after a BOM.
    encoding = "utf-8" if text.getvalue().isascii() else "utf-8-sig"
    write_atomically(path, text.getvalue().encode(encoding), replace=replace)


def _split(text: str, delimiter: str, *, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict)


def _first_rows(text: str, delimiter: str) -> list[list[str]]:
    rows = []
    with suppress(csv.Error):  # a wrong delimiter can make one overlong cell of the rest
        for row in islice(_split(text, delimiter), MOST_ROWS):
            rows.append(row[:MOST_COLUMNS])
    return rows


def _score_as_table(rows: TextRows) -> tuple[int, int]:
    """Count the rows that begin with a number or range. Prose is full of commas, so cells only break ties."""
    from_first_cell = (list(dropwhile(lambda text: not text, row)) for row in rows)
    numbered = sum(1 for row in from_first_cell if len(row) > 1 and parse_span(row[0]))
    return numbered, sum(map(len, rows))
