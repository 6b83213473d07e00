"""The JSON of the RolemasterSS system for Foundry, turned into rows of text."""

import json
from pathlib import Path
from typing import Any

from tracker.base.errors import FileFault, Invalid, excerpt
from tracker.base.files import read_text
from tracker.base.language import _
from tracker.base.strings import printable
from tracker.base.values import whole
from tracker.tables.cells import COMPOUND
from tracker.tables.formats.csv_files import refuse_oversize
from tracker.tables.formats.sheets import Problem
from tracker.tables.importing.raw_table import RawTable
from tracker.tables.spans import read_span
from tracker.tables.table_set import TableKind

_Object = dict[str, Any]

_UNITS = {"HP": "h", "HPR": "bl", "STUN": "st", "NP": "np", "P": "p"}
_LABELS = ("result", "lower", "upper")


def read_foundry(path: Path) -> RawTable:
    data = _load(path)
    rows = [{key.lower(): value for key, value in row.items()} for row in data["rows"]]
    columns = list(dict.fromkeys(key for row in rows for key in row if key not in _LABELS))
    refuse_oversize(path, len(rows), len(columns))
    kind: TableKind = "critical" if any("lower" in row for row in rows) else "attack"
    header = ["roll", *(_text(each).upper() for each in columns)]
    piece = RawTable(str(path), _text(data.get("name")) or path.stem, kind, [header], numbered=False)
    if kind == "attack":
        # These go first: a mistake in them is the cause of many in the cells.
        _add_severities(piece, data.get("critical_severity") or {})
        _add_attack(piece, rows, columns, data.get("um"))
    else:
        _add_critical(piece, rows, columns)
    return piece


def _load(path: Path) -> _Object:
    try:
        data = json.loads(read_text(path), strict=False)
    except (ValueError, RecursionError) as error:
        raise FileFault(_("{path} is not valid JSON: {reason}", path=path, reason=error)) from None
    rows = data.get("rows") if isinstance(data, dict) else None
    if not (isinstance(rows, list) and all(isinstance(row, dict) for row in rows)):
        raise FileFault(_("{path} is no table from Foundry: it needs a list of “rows”.", path=path))
    return dict(data)


def _add_attack(piece: RawTable, rows: list[_Object], columns: list[str], um: object) -> None:
    naturals = {read_span(_text(each)) for each in _listed(um)} - {None}
    for row in rows:
        label = _text(row.get("result"))
        cells = [_text(row.get(column)) for column in columns]
        piece.sheet.append([f"natural {label}" if read_span(label) in naturals else label, *cells])


def _add_severities(piece: RawTable, severities: object) -> None:
    for key, value in (severities if isinstance(severities, dict) else {"default": severities}).items():
        if key.lower() == "default":
            piece.sheet.append(["type", _text(value)])
        elif key.upper() in COMPOUND:
            piece.sheet.append([key, *_criticals(value)])
        else:
            piece.notes.append(Problem(0, 0, _("The severity “{key}” is passed over.", key=excerpt(key))))


def _criticals(several: object) -> list[str]:
    """The worst first, because the keys of JSON have no order to rely on."""
    if not isinstance(several, dict):
        return [_text(several)]
    criticals = (
        f"{_text(each).upper()} {_text(table)}" for table in several for each in _listed(several[table])
    )
    return sorted(criticals, key=lambda each: each[0], reverse=True)


def _add_critical(piece: RawTable, rows: list[_Object], columns: list[str]) -> None:
    for index, row in enumerate(rows, 1):
        piece.sheet.append([f"{_text(row.get('lower'))}-{_text(row.get('upper'))}", *[""] * len(columns)])
        for place, column in enumerate(columns, 1):
            try:
                text, remarks = _entry(row.get(column))
            except Invalid as mistake:
                piece.complain(index, place, str(mistake))
            else:
                piece.mend(index, place, text, " ".join(remarks))


def _entry(cell: object) -> tuple[str, list[str]]:
    """`text | shorthand`, and a remark on all that the shorthand cannot say."""
    if not isinstance(cell, dict):
        return _text(cell), []
    cases = _listed(cell.get("metadata")) or [{}]
    if not isinstance(cases[0], dict):
        raise Invalid(_("“{value}” is not a table of keys and values.", value=excerpt(cases[0])))
    remarks = [_("It has several cases, and only the first is taken.")] if cases[1:] else []
    words = []
    for key, value in cases[0].items():
        word, whole_of_it = _effect(key.upper(), value)
        words.append(word)
        if not whole_of_it:
            remarks.append(_("Not all of “{effect}” can be tracked.", effect=excerpt(f"{key}: {value}")))
    return f"{_text(cell.get('text'))} | {' '.join(words)}", remarks


def _effect(key: str, value: object) -> tuple[str, bool]:
    """Its shorthand, and whether that says all of it."""
    if key not in (*_UNITS, "PE", "BONUS") or value in (None, ""):
        return "", not value
    main = "ROUNDS" if key in ("STUN", "NP", "P") else "VALUE"
    parts = {name.upper(): part for name, part in value.items()} if isinstance(value, dict) else {main: value}
    if main not in parts:
        return "", not parts
    amount = whole(parts.pop(main))
    if key in _UNITS:
        return f"{amount}{_UNITS[key]}", not any(parts.values())
    rounds = whole(parts.pop("ROUNDS", None) or 0)
    if key == "PE":
        return f"{rounds or ''}(-{abs(amount)})", not any(parts.values())
    return f"({amount:+})", rounds <= 1 and not any(parts.values())


def _listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else printable(str(value)).strip()
