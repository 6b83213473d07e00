"""Rows as CSV: with commas for scripts, or as a German Excel reads it after a double click."""

import csv
import io
import json
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tracker.core.fight.conversion import Raw

# A spreadsheet would run such a text as a formula. Some begin a new cell after every semicolon.
_FORMULA = re.compile(r"(^|;)(?=\s*[-+=@])")
_MONTHS = (
    "jan|januar|january|jänner|feb|februar|february|mar|mär|mrz|märz|march|apr|april|mai|may|jun|juni|june|"
    "jul|juli|july|aug|august|sep|sept|september|okt|oct|oktober|october|nov|november|dez|dec|dezember|december"
)
# Excel would make a number, a date, a time or a truth value of such a text: 007, 1E5, 3-4, Jan 2, WAHR.
_CONVERTED = re.compile(
    rf"(?=.*\d)(?:[\d\s.,:/()%€$-]|e\+?|[ap]m|{_MONTHS})+|\s*(?:true|false|wahr|falsch)\s*", re.IGNORECASE
)


class Spreadsheet(NamedTuple):
    """The names of the columns, and rows that each have a value under every one of them."""

    columns: Sequence[str]
    rows: Iterable[Raw]


def plain_csv(sheet: Spreadsheet) -> str:
    return _written([[_plain(row[key]) for key in sheet.columns] for row in sheet.rows], sheet.columns, ",")


def excel_csv(sheet: Spreadsheet) -> str:
    """Return CSV with semicolons and decimal commas. Excel reads UTF-8 only after a BOM."""
    rows = [[_for_excel(row[key]) for key in sheet.columns] for row in sheet.rows]
    return "\N{BYTE ORDER MARK}" + _written(rows, sheet.columns, ";")


def _written(rows: list[list[object]], columns: Sequence[str], delimiter: str) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([columns, *rows])
    return text.getvalue()


def _plain(value: object) -> object:
    match value:
        case bool():
            return json.dumps(value)
        case tuple():
            return " ".join(map(str, value))
        case str():
            return _FORMULA.sub(r"\1'", value)
    return value


def _for_excel(value: object) -> object:
    match value:
        case float():
            return str(value).replace(".", ",")
        case tuple():  # with only spaces between them, numbers can pass for a date
            return " | ".join(map(str, value))
        case str() if _CONVERTED.fullmatch(value):
            return f"'{value}"
    return _plain(value)
