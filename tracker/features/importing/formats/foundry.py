"""Reading the JSON tables of the RolemasterSS system for Foundry as rows of text."""

from pathlib import Path
from typing import Any, TypeGuard

from tracker.core.base.errors import Invalid, excerpt
from tracker.core.base.language import _
from tracker.core.base.values import whole_number
from tracker.core.tables.cases import names_a_case
from tracker.core.tables.cells import COMPOUND_SEVERITIES
from tracker.core.tables.formats.attack_sheet import armour_type
from tracker.core.tables.formats.critical_sheet import critical_column
from tracker.core.tables.formats.csv_files import refuse_oversize
from tracker.core.tables.formats.sheets import Problem
from tracker.core.tables.model import TableKind
from tracker.core.tables.spans import parse_span
from tracker.features.importing.formats.effects import EFFECTS, Effects, cell_with_cases
from tracker.features.importing.formats.fields import field_of, weapon_group
from tracker.features.importing.formats.nested import flattened, text_of
from tracker.features.importing.formats.raw_table import RawTable

_Object = dict[str, Any]

_UNITS = {"HP": "h", "HPR": "bl", "STUN": "st", "NP": "np", "P": "p"}
_OWN_EFFECTS = (*_UNITS, "PE", "BONUS")
_LABELS = ("result", "lower", "upper")


def is_foundry(document: object) -> TypeGuard[_Object]:
    """Return whether it has Foundry's rows: `Result` with armour types, or `lower` with severities."""
    rows = document.get("rows") if isinstance(document, dict) else None
    if not (isinstance(rows, list) and all(isinstance(row, dict) for row in rows)):
        return False
    keys = {key.lower() for row in rows for key in row}
    if "lower" in keys and sum(1 for key in keys if weapon_group(key)) < 2:
        cells = [cell for row in rows for cell in row.values() if isinstance(cell, dict)]
        has_columns = any(critical_column("large", key) for key in keys)
        return any("metadata" in cell for cell in cells) or (has_columns and not cells)
    return "result" in keys and any(map(armour_type, keys))


def read_foundry(data: _Object, path: Path) -> RawTable:
    rows = [{key.lower(): value for key, value in row.items()} for row in data["rows"]]
    columns = list(dict.fromkeys(key for row in rows for key in row if key not in _LABELS))
    refuse_oversize(path, len(rows), len(columns))
    kind: TableKind = "critical" if any("lower" in row for row in rows) else "attack"
    header = ["roll", *(text_of(column).upper() for column in columns)]
    raw = RawTable(str(path), text_of(data.get("name")) or path.stem, kind, [header], numbered=False)
    raw.other_names = (path.stem,)
    if kind == "attack":
        # These go first: a mistake in them is the cause of many in the cells.
        _add_severities(raw, data.get("critical_severity") or {})
        _add_attack(raw, rows, columns, data.get("um"))
    else:
        _add_critical(raw, rows, columns)
    return raw


def _add_attack(raw: RawTable, rows: list[_Object], columns: list[str], um: object) -> None:
    """Add the rows of an attack table. Foundry's `um` lists the spans that are natural rolls."""
    naturals = {parse_span(text_of(rolls)) for rolls in _listed(um)} - {None}
    for row in rows:
        label = text_of(row.get("result"))
        cells = [text_of(row.get(column)) for column in columns]
        raw.rows.append([f"natural {label}" if parse_span(label) in naturals else label, *cells])


def _add_severities(raw: RawTable, severities: object) -> None:
    for key, value in (severities if isinstance(severities, dict) else {"default": severities}).items():
        if key.lower() == "default":
            raw.rows.append(["type", text_of(value)])
        elif key.upper() in COMPOUND_SEVERITIES:
            raw.rows.append([key, *_criticals(value)])
        else:
            raw.notes.append(Problem(0, 0, _("The severity “{key}” is skipped.", key=excerpt(key))))


def _criticals(several: object) -> list[str]:
    """Return the criticals of one of F to J with the worst first, since JSON keys have no order."""
    if not isinstance(several, dict):
        return [text_of(several)]
    criticals = (
        f"{text_of(severity).upper()} {text_of(table)}"
        for table in several
        for severity in _listed(several[table])
    )
    return sorted(criticals, key=lambda critical: critical[0], reverse=True)


def _add_critical(raw: RawTable, rows: list[_Object], columns: list[str]) -> None:
    cells = [cell for row in rows for column in columns if isinstance(cell := row.get(column), dict)]
    effects = Effects([_other_effects(cell, _listed(cell.get("metadata"))[:1]) for cell in cells])
    for index, row in enumerate(rows, 1):
        raw.rows.append([f"{text_of(row.get('lower'))}-{text_of(row.get('upper'))}", *[""] * len(columns)])
        for column_index, column in enumerate(columns, 1):
            try:
                text, remarks = _entry(row.get(column), effects)
            except Invalid as error:
                raw.reject(index, column_index, str(error))
            else:
                raw.replace(index, column_index, text, " ".join(remarks))


def _other_effects(cell: _Object, parts: list[Any]) -> dict[str, str]:
    """Return the fields that a group has added to a cell or to these parts of it, such as one for death."""
    fields = cell | {key: value for part in parts if isinstance(part, dict) for key, value in part.items()}
    return dict(flattened({key: value for key, value in fields.items() if _is_other_effect(key)}))


def _is_other_effect(key: str) -> bool:
    return key.upper() not in _OWN_EFFECTS and field_of(key) in EFFECTS


def _entry(cell: object, effects: Effects) -> tuple[str, list[str]]:
    """Return the cell as `text | shorthand`, and remarks on whatever the shorthand cannot express."""
    if not isinstance(cell, dict):
        return text_of(cell), []
    texts, remarks = [text_of(cell.get("text"))], []
    parts = _listed(cell.get("metadata")) or [{}]
    cases: dict[str, str] = {}
    for number, part in enumerate(parts, 1):
        if not isinstance(part, dict):
            raise Invalid(_("“{value}” is not a table of keys and values.", value=excerpt(part)))
        label = " ".join(text_of(value) for key, value in part.items() if field_of(key) == "text")
        if len(parts) == 1 and not names_a_case(label):
            texts.append(label)
            label = ""
        elif not label or label in cases:
            label = f"{_('case {n}', n=number)} {label}"
        shorthand, condition = effects.read(_other_effects(cell, [part]))
        texts.append(condition)
        for key, value in part.items():
            if not (_is_other_effect(key) or field_of(key) == "text"):
                word, complete = _effect(key.upper(), value)
                shorthand += f" {word}"
                if not complete:
                    effect = excerpt(f"{key}: {value}")
                    remarks.append(_("Not all of “{effect}” can be tracked.", effect=effect))
        cases[label] = shorthand
    text = " ".join(filter(None, texts))
    return f"{text} | {cases['']}" if "" in cases else cell_with_cases(text, cases), remarks


def _effect(key: str, value: object) -> tuple[str, bool]:
    """Return the shorthand for one of Foundry's effects, and whether it expresses all of the effect."""
    if key not in _OWN_EFFECTS or value in (None, ""):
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
