"""Attack tables that have a row for each armour type, turned so that they have a row for each total."""

from collections.abc import Mapping
from itertools import groupby, zip_longest

from tracker.core.base.language import N_, _
from tracker.core.base.strings import bare
from tracker.core.rules.terms import SEVERITIES
from tracker.core.tables.cells import COMPOUND_SEVERITIES
from tracker.core.tables.formats.attack_sheet import armour_type
from tracker.core.tables.formats.sheets import TextRows
from tracker.core.tables.model import BRAWL, TOP_TOTAL
from tracker.core.tables.spans import parse_span
from tracker.features.importing.formats.fields import field_of
from tracker.features.importing.formats.raw_table import RawTable

_TOTALS = range(1, TOP_TOTAL + 1)
# The headings of the totals from which there is such a critical, the mildest first. TA is an A tiny.
_THRESHOLDS = (*(f"T{severity}" for severity in SEVERITIES), *SEVERITIES, *COMPOUND_SEVERITIES)
_UNARMED = {"st": "strike", "sw": "sweep", "br": BRAWL}


def turned_table(source: str, name: str, sheet: TextRows) -> RawTable | None:
    """Return the table, if armour types run down the sheet, and totals or thresholds along its top."""
    header, *body = [[text.strip() for text in row] for row in sheet if any(row)] or [[""]]
    if field_of(header[0]) != "at" or not (body and all(armour_type(row[0]) for row in body)):
        return None
    keys = [bare(text).upper() for text in header]
    if {"START", "LOW", "HIGH", *SEVERITIES} <= set(keys):
        raw = RawTable(source, name, "attack", [["roll", *(row[0] for row in body)]], numbered=False)
        _add_thresholds(raw, [dict(zip(keys, row, strict=False)) for row in body])
        return raw
    if not any(parse_span(text) and not armour_type(text) for text in header):
        return None
    columns = zip_longest(["roll", *header[1:]], *body, fillvalue="")
    return RawTable(source, name, "attack", list(map(list, columns)), numbered=False)


def _add_thresholds(raw: RawTable, armours: list[dict[str, str]]) -> None:
    for cells, run in groupby(_TOTALS, lambda total: [_cell(armour, total) for armour in armours]):
        totals = list(run)
        raw.rows.append([f"{totals[0]}-{totals[-1]}", *cells])
    naturals = [
        f"{armour['UM']} {_type(armour, TOP_TOTAL + 1)}" if armour.get("UM") else "" for armour in armours
    ]
    if any(naturals):
        raw.rows.append(["natural 100", *naturals])
    raw.caution(
        N_("Hits are estimated, since the files give only the least and the most: {names}."),
        _("It gives only the least and the most hits, so those between are spread evenly."),
    )


def _cell(armour: Mapping[str, str], total: int) -> str:
    """Return the result of a total. There are `LOW` hits at the total `START`, and `HIGH` at the top."""
    numbers = {key: int(text) for key, text in armour.items() if text.isdecimal() and len(text) < 5}
    unreadable = any(armour.get(key) and key not in numbers for key in _THRESHOLDS)
    if unreadable or not numbers.keys() >= {"START", "LOW", "HIGH"}:
        return ""
    start, low, high = numbers["START"], numbers["LOW"], numbers["HIGH"]
    if total < start:
        return "0"
    hits = low + round((high - low) * (total - start) / max(1, TOP_TOTAL - start))
    reached = [key for key in _THRESHOLDS if key in numbers and numbers[key] <= total]
    if not reached:
        return str(hits)
    return f"{hits}{reached[-1][-1]} {'T' if len(reached[-1]) > 1 else _type(armour, total)}".strip()


def _type(armour: Mapping[str, str], total: int) -> str:
    """Return the type of critical. The letters of `PATTERN` take turns, and from `FIRST` on it is `TYPE`."""
    pattern, last = armour.get("PATTERN", ""), armour.get("TYPE", "")
    first, start = (parse_span(armour.get(key, "")) for key in ("FIRST", "START"))
    if pattern.lower() in _UNARMED and not pattern.isupper():
        return _UNARMED[pattern.lower()]
    if not (pattern and start) or (last and first and total >= first.low):
        return last[:1]
    return pattern[(total - start.low) % len(pattern)]
