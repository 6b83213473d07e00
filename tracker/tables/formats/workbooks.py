"""Reading spreadsheets (.xlsx) as rows of text."""

import io
import re
import warnings
import zipfile
from datetime import date, time, timedelta
from pathlib import Path
from typing import Any

from tracker.base.errors import FileFault, Refusal, excerpt
from tracker.base.files import MEBIBYTE, read_bytes
from tracker.base.language import _
from tracker.base.strings import printable

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm")
LARGEST_UNPACKED = 32 * MEBIBYTE
MOST_SHEETS = 200
MOST_ROWS = 20_000
MOST_COLUMNS = 200
MOST_CELLS = 1_000_000

# A spreadsheet has no more, and a file that claims to would be walked row by row.
_LAST_ROW = 2**20


def read_workbook(path: Path) -> dict[str, list[list[str]]]:
    """Return each sheet's rows by its name. Empty rows are kept, so that rows keep their numbers.

    A date is given as `2024-01-05`, and a time as `01:05:00`. A formula is given as its saved result, or as
    itself where none was saved.
    """
    data = read_bytes(path)
    try:
        _refuse_huge(data, path)
        with warnings.catch_warnings(action="ignore"):  # they are about styles, which we do not read
            sheets = _sheets(data, path, results=False)
            if any(text.startswith("=") for rows in sheets.values() for row in rows for text in row):
                _fill_in(sheets, _sheets(data, path, results=True))
    except Refusal:
        raise
    except Exception:  # openpyxl lets through whatever zipfile, zlib and its XML parser raise
        raise FileFault(
            _("{path} cannot be read as a workbook. Save it again as .xlsx, without a password.", path=path)
        ) from None
    return sheets


def _refuse_huge(data: bytes, path: Path) -> None:
    """Refuse a file that unpacks too far. zipfile never unpacks more than a part's stated size."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED:
            limit = LARGEST_UNPACKED // MEBIBYTE
            raise FileFault(
                _("{path} unpacks to more than the limit of {limit} MiB.", path=path, limit=limit)
            )


def _sheets(data: bytes, path: Path, *, results: bool) -> dict[str, list[list[str]]]:
    import openpyxl  # it takes longer to import than all of the tracker

    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=results, keep_links=False)
    if len(book.worksheets) > MOST_SHEETS:
        raise FileFault(_("{path} has more than the limit of {limit} sheets.", path=path, limit=MOST_SHEETS))
    sheets, cells = {}, 0
    for sheet in book.worksheets:
        rows = sheets[printable(sheet.title)] = _rows(sheet, path)
        cells += sum(map(len, rows))
        if cells > MOST_CELLS:
            raise FileFault(
                _("{path} has more than the limit of {limit} cells.", path=path, limit=MOST_CELLS)
            )
    return sheets


def _rows(sheet: Any, path: Path) -> list[list[str]]:
    sheet.reset_dimensions()  # the size that a file states is often wrong
    rows: list[list[str]] = []
    for number, cells in enumerate(sheet.iter_rows(), 1):
        texts = ["" if cell.value is None else _text(cell) for cell in cells]
        while texts and not texts[-1]:
            texts.pop()
        if number > (MOST_ROWS if texts else _LAST_ROW) or len(texts) > MOST_COLUMNS:
            raise FileFault(
                _(
                    "{path}: the sheet “{sheet}” is beyond the limit of {rows} rows and {columns} columns.",
                    path=path,
                    sheet=excerpt(sheet.title),
                    rows=MOST_ROWS,
                    columns=MOST_COLUMNS,
                )
            )
        if texts:
            rows += [[] for _gap in range(number - 1 - len(rows))]
            rows.append(texts)
    return rows


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, str):
        return printable(value).strip()
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        if re.search("E[-+]", cell.number_format):  # as it is shown: `12E` typed in would else pass for 12
            return f"{value:.2E}"
        return f"{value:.15g}"
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60:02}:{minutes % 60:02}:{seconds:02}"
    if isinstance(value, time):
        return f"{value:%H:%M:%S}"
    if isinstance(value, date):
        return f"{value.year:04}-{value:%m-%d}"
    return printable(str(getattr(value, "text", value)))  # an array formula


def _fill_in(formulas: dict[str, list[list[str]]], results: dict[str, list[list[str]]]) -> None:
    """Replace each formula with its saved result, where there is one."""
    for name, rows in formulas.items():
        for row, saved in zip(rows, results[name], strict=False):
            row[: len(saved)] = [result or text for text, result in zip(row, saved, strict=False)]
