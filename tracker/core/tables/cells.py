"""The notation of attack tables: `14CS` is 14 hits and a C slash critical."""

import re

from tracker.core.base.errors import Invalid, excerpt, hint
from tracker.core.base.language import _
from tracker.core.base.strings import plain_dashes
from tracker.core.rules.terms import SEVERITIES
from tracker.core.tables.critical_text import critical_table_label
from tracker.core.tables.model import BRAWL, CRITICAL_TYPES, FUMBLE, MISS, NORMAL_TABLES, Cell

# The severities that stand for several criticals.
COMPOUND_SEVERITIES = ("F", "G", "H", "I", "J")

_LETTERS = {table: letter for letter, table in CRITICAL_TYPES.items()}
_CRITICAL = r"(?P<severity>[a-z])[ :-]*(?P<type>[a-z]*)"
_CELL = re.compile(rf"(?P<hits>[0-9]{{1,4}})(?: ?{_CRITICAL})?")
_SEVERAL = re.compile(r"(?P<hits>[0-9]{1,4})(?P<criticals>[a-z ]+(?:[,+&][a-z ]+){1,4})")
# What a spreadsheet makes of `12E`, which it takes for a number with an exponent.
_EXPONENT = re.compile(r"[0-9][0-9.,]*e[-+][0-9]+")


class NoResult(Invalid):
    """The error for a text that is nothing like a cell of an attack table."""


class Untyped(Invalid):
    """The error for a cell with a critical whose type neither the cell nor its table gives."""


def parse_cell(text: str) -> Cell:
    """Read `14CS`, `3`, `9B strike`, `12E` (no type), `27EP,BU`, `F` (a fumble), or `0` or `-` (a miss)."""
    plain = _normalised(text)
    if plain in ("f", "fumble"):
        return FUMBLE
    if plain and not plain.strip("-"):
        return MISS
    if listed := _SEVERAL.fullmatch(plain):
        several = tuple(map(parse_critical, re.split("[,+&]", listed["criticals"])))
        return Cell(int(listed["hits"]), *several[0], several)
    match = _CELL.fullmatch(plain)
    if match is None:
        raise NoResult(_unreadable_cell_message(text))
    if not match["severity"]:
        return Cell(int(match["hits"]))
    severity = match["severity"].upper()
    if severity not in (*SEVERITIES, *COMPOUND_SEVERITIES):
        raise Invalid(
            _(
                "“{text}” has no severity. After the hits comes one of A to J, and then the type: 14CS.",
                text=excerpt(text.strip()),
            )
        )
    return Cell(int(match["hits"]), severity, parse_type(match["type"]) if match["type"] else "")


def format_cell(cell: Cell) -> str:
    """Return the notation that `parse_cell` reads back. A table's own F to J are not part of it."""
    if cell.fumble:
        return "F"
    if cell.several and cell.severity in SEVERITIES:
        return f"{cell.hits}{','.join(format_critical(*critical) for critical in cell.several)}"
    return f"{cell.hits}{format_critical(cell.severity, cell.table) if cell.severity else ''}"


def parse_critical(text: str, *, untyped: bool = False) -> tuple[str, str]:
    """Read `CK`, `C crush` or `c-crush` as a severity and a table. `untyped` allows a bare `C`."""
    match = re.fullmatch(_CRITICAL, _normalised(text))
    if match is None or match["severity"].upper() not in SEVERITIES or not (match["type"] or untyped):
        raise Invalid(
            _(
                "“{text}” is not a critical. Write a severity from A to E and a type: CK or C crush.",
                text=excerpt(text.strip()),
            )
        )
    return match["severity"].upper(), parse_type(match["type"]) if match["type"] else ""


def format_critical(severity: str, table: str) -> str:
    return severity + _LETTERS[table] if table in _LETTERS else f"{severity} {table}".strip()


def parse_type(text: str) -> str:
    """Return the critical table that a type letter or a name stands for."""
    word = _normalised(text)
    if word in (*NORMAL_TABLES, BRAWL):
        return word
    if word.upper() in CRITICAL_TYPES:
        return CRITICAL_TYPES[word.upper()]
    if len(word) > 2:
        advice = hint(word, NORMAL_TABLES)
    else:
        types = (f"{_LETTERS.get(table, table)} ({critical_table_label(table)})" for table in NORMAL_TABLES)
        advice = _("Choose from: {choices}.", choices=", ".join(types))
    raise Invalid(_("“{word}” is not a type of critical. {advice}", word=excerpt(text), advice=advice))


def _normalised(text: str) -> str:
    return " ".join(plain_dashes(text).lower().split())


def _unreadable_cell_message(text: str) -> str:
    if _EXPONENT.fullmatch(_normalised(text)):
        return _(
            "“{text}” looks like a cell such as 12E that a spreadsheet took for a number. "
            "Type it again with its type letter: 12ES.",
            text=excerpt(text.strip()),
        )
    return _(
        "“{text}” is not an attack result. Write hits, severity and type (14CS, 9B strike), "
        "hits alone (3), 0 for a miss or F for a fumble.",
        text=excerpt(text.strip()),
    )
