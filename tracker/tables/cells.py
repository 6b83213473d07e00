"""The notation of attack tables: `14CS` is 14 hits and a C slash critical."""

import re

from tracker.base.errors import Invalid, excerpt, hint
from tracker.base.language import _
from tracker.base.strings import plain_dashes
from tracker.rules.terms import SEVERITIES
from tracker.tables.critical_text import table_name
from tracker.tables.model import CRITICAL_TYPES, FUMBLE, MISS, NORMAL_TABLES, Cell

# The severities that stand for several criticals.
COMPOUND = ("F", "G", "H", "I", "J")

_LETTERS = {table: letter for letter, table in CRITICAL_TYPES.items()}
_CRITICAL = r"(?P<severity>[a-z])[ :-]*(?P<type>[a-z]*)"
_CELL = re.compile(rf"(?P<hits>[0-9]{{1,4}})(?: ?{_CRITICAL})?")
# What a spreadsheet makes of `12E`, which it takes for a number with an exponent.
_EXPONENT = re.compile(r"[0-9][0-9.,]*e[-+][0-9]+")


def parse_cell(text: str) -> Cell:
    """Read `14CS`, `3`, `9B strike`, `12E` (no type), `F` (a fumble), or `0` or `-` (a miss)."""
    plain = _plain(text)
    if plain in ("f", "fumble"):
        return FUMBLE
    if plain and not plain.strip("-"):
        return MISS
    found = _CELL.fullmatch(plain)
    if found is None:
        raise Invalid(_no_cell(text))
    if not found["severity"]:
        return Cell(int(found["hits"]))
    severity = found["severity"].upper()
    if severity not in (*SEVERITIES, *COMPOUND):
        raise Invalid(
            _(
                "“{text}” has no severity. After the hits comes one of A to J, and then the type: 14CS.",
                text=excerpt(text.strip()),
            )
        )
    return Cell(int(found["hits"]), severity, parse_type(found["type"]) if found["type"] else "")


def format_cell(cell: Cell) -> str:
    """The notation, which `parse_cell` reads back. A table's own F to J are not part of it."""
    if cell.fumble:
        return "F"
    return f"{cell.hits}{format_critical(cell.severity, cell.table) if cell.severity else ''}"


def parse_critical(text: str, *, untyped: bool = False) -> tuple[str, str]:
    """The severity and table of `CK`, `C crush` or `c-crush`; with `untyped`, also of a bare `C`."""
    found = re.fullmatch(_CRITICAL, _plain(text))
    if found is None or found["severity"].upper() not in SEVERITIES or not (found["type"] or untyped):
        raise Invalid(
            _(
                "“{text}” is no critical. Write a severity from A to E and a type: CK or C crush.",
                text=excerpt(text.strip()),
            )
        )
    return found["severity"].upper(), parse_type(found["type"]) if found["type"] else ""


def format_critical(severity: str, table: str) -> str:
    return severity + _LETTERS[table] if table in _LETTERS else f"{severity} {table}".strip()


def parse_type(text: str) -> str:
    """The critical table that a type letter or a name stands for."""
    word = _plain(text)
    if word in NORMAL_TABLES:
        return word
    if word.upper() in CRITICAL_TYPES:
        return CRITICAL_TYPES[word.upper()]
    if len(word) > 2:
        advice = hint(word, NORMAL_TABLES)
    else:
        types = (f"{_LETTERS.get(each, each)} ({table_name(each)})" for each in NORMAL_TABLES)
        advice = _("Choose from: {choices}.", choices=", ".join(types))
    raise Invalid(_("“{word}” is no type of critical. {advice}", word=excerpt(text), advice=advice))


def _plain(text: str) -> str:
    return " ".join(plain_dashes(text).lower().split())


def _no_cell(text: str) -> str:
    if _EXPONENT.fullmatch(_plain(text)):
        return _(
            "“{text}” looks like a cell such as 12E that a spreadsheet took for a number. "
            "Type it again with its type letter: 12ES.",
            text=excerpt(text.strip()),
        )
    return _(
        "“{text}” is no result of an attack. Write hits, severity and type (14CS, 9B strike), "
        "hits alone (3), 0 for a miss or F for a fumble.",
        text=excerpt(text.strip()),
    )
