"""Reading the JSON tables of the RolemasterSS system for Foundry as rows of text."""

import json
from pathlib import Path
from typing import Any

from tracker.base.errors import FileFault, Invalid, excerpt
from tracker.base.files import read_text
from tracker.base.language import _
from tracker.base.strings import printable
from tracker.base.values import whole_number
from tracker.tables.cells import COMPOUND_SEVERITIES
from tracker.tables.formats.csv_files import refuse_oversize
from tracker.tables.formats.raw_table import RawTable
from tracker.tables.formats.sheets import Problem
from tracker.tables.model import TableKind
from tracker.tables.spans import parse_span

_Object = dict[str, Any]

_UNITS = {"HP": "h", "HPR": "bl", "STUN": "st", "NP": "np", "P": "p"}
_LABELS = ("result", "lower", "upper")


def read_foundry(path: Path) -> RawTable:
    data = _load(path)
    rows = [{key.lower(): value for key, value in row.items()} for row in data["rows"]]
    columns = list(dict.fromkeys(key for row in rows for key in row if key not in _LABELS))
    refuse_oversize(path, len(rows), len(columns))
    kind: TableKind = "critical" if any("lower" in row for row in rows) else "attack"
    header = ["roll", *(_text(column).upper() for column in columns)]
    raw = RawTable(str(path), _text(data.get("name")) or path.stem, kind, [header], numbered=False)
    if kind == "attack":
        # These go first: a mistake in them is the cause of many in the cells.
        _add_severities(raw, data.get("critical_severity") or {})
        _add_attack(raw, rows, columns, data.get("um"))
    else:
        _add_critical(raw, rows, columns)
    return raw


def _load(path: Path) -> _Object:
    try:
        data = json.loads(read_text(path), strict=False)
    except (ValueError, RecursionError) as error:
        raise FileFault(_("{path} is not valid JSON: {reason}", path=path, reason=error)) from None
    rows = data.get("rows") if isinstance(data, dict) else None
    if not (isinstance(rows, list) and all(isinstance(row, dict) for row in rows)):
        raise FileFault(_("{path} is not a table from Foundry: it needs a list of “rows”.", path=path))
    return dict(data)


def _add_attack(raw: RawTable, rows: list[_Object], columns: list[str], um: object) -> None:
    """Add the rows of an attack table. Foundry's `um` lists the spans that are natural rolls."""
    naturals = {parse_span(_text(rolls)) for rolls in _listed(um)} - {None}
    for row in rows:
        label = _text(row.get("result"))
        cells = [_text(row.get(column)) for column in columns]
        raw.rows.append([f"natural {label}" if parse_span(label) in naturals else label, *cells])


def _add_severities(raw: RawTable, severities: object) -> None:
    for key, value in (severities if isinstance(severities, dict) else {"default": severities}).items():
        if key.lower() == "default":
            raw.rows.append(["type", _text(value)])
        elif key.upper() in COMPOUND_SEVERITIES:
            raw.rows.append([key, *_criticals(value)])
        else:
            raw.notes.append(Problem(0, 0, _("The severity “{key}” is skipped.", key=excerpt(key))))


def _criticals(several: object) -> list[str]:
    """Return the criticals of one of F to J with the worst first, since JSON keys have no order."""
    if not isinstance(several, dict):
        return [_text(several)]
    criticals = (
        f"{_text(severity).upper()} {_text(table)}"
        for table in several
        for severity in _listed(several[table])
    )
    return sorted(criticals, key=lambda critical: critical[0], reverse=True)


def _add_critical(raw: RawTable, rows: list[_Object], columns: list[str]) -> None:
    for index, row in enumerate(rows, 1):
        raw.rows.append([f"{_text(row.get('lower'))}-{_text(row.get('upper'))}", *[""] * len(columns)])
        for column_index, column in enumerate(columns, 1):
            try:
                text, remarks = _entry(row.get(column))
            except Invalid as error:
                raw.reject(index, column_index, str(error))
            else:
                raw.replace(index, column_index, text, " ".join(remarks))


def _entry(cell: object) -> tuple[str, list[str]]:
    """Return the cell as `text | shorthand`, and remarks on whatever the shorthand cannot express."""
    if not isinstance(cell, dict):
        return _text(cell), []
    cases = _listed(cell.get("metadata")) or [{}]
    if not isinstance(cases[0], dict):
        raise Invalid(_("“{value}” is not a table of keys and values.", value=excerpt(cases[0])))
    remarks = [_("It has several cases, and only the first is taken.")] if len(cases) > 1 else []
    words = []
    for key, value in cases[0].items():
        word, complete = _effect(key.upper(), value)
        words.append(word)
        if not complete:
            remarks.append(_("Not all of “{effect}” can be tracked.", effect=excerpt(f"{key}: {value}")))
    return f"{_text(cell.get('text'))} | {' '.join(words)}", remarks


def _effect(key: str, value: object) -> tuple[str, bool]:
    """Return the shorthand for one of Foundry's effects, and whether it expresses all of the effect."""
    if key not in (*_UNITS, "PE", "BONUS") or value in (None, ""):
        return "", not value
    main = "ROUNDS" if key in ("STUN", "NP", "P") else "VALUE"
    parts = {name.upper(): part for name, part in value.items()} if isinstance(value, dict) else {main: value}
    if main not in parts:
        return "", not parts
    amount = whole_number(parts.pop(main))
    if key in _UNITS:
        return f"{amount}{_UNITS[key]}", not any(parts.values())
    rounds = whole_number(parts.pop("ROUNDS", None) or 0)
    if key == "PE":
        return f"{rounds or ''}(-{abs(amount)})", not any(parts.values())
    return f"({amount:+})", rounds <= 1 and not any(parts.values())


def _listed(value: object) -> list[Any]:
    if isinstance(value, list):
        return value
    return [value] if value else []


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else printable(str(value)).strip()
