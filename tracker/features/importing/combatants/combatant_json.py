"""Combatants in JSON: a list or a map of objects, at any depth and whatever the spelling of their keys."""

import json
import re
from collections.abc import Iterator
from itertools import count, islice
from typing import Any

from tracker.core.base.errors import FileFault, Invalid
from tracker.core.base.language import _
from tracker.core.base.limits import MOST_COMBATANTS
from tracker.core.base.strings import bare, printable
from tracker.core.tables.spans import parse_span
from tracker.features.importing.combatants.columns import (
    MISSILE,
    UNNUMBERED,
    Column,
    column_of,
    plain_column_of,
)
from tracker.features.importing.combatants.rows import Cell, Row
from tracker.features.importing.combatants.vocabulary import Vocabulary
from tracker.features.importing.combatants.weapon_codes import WeaponCodes
from tracker.features.importing.combatants.words import index

_Object = dict[str, Any]
_Path = tuple[str, ...]

_DEEPEST = 8
_NAME = Column("name")
# As in "hits": {"max": 60}. Of several, the first here counts, since `value` may be what is left.
_AMOUNTS = ("max", "maximum", "total", "gesamt", "value", "wert")
_PARTS_OF_AN_OB = ("bonus", "skill", "value", "wert")
_ATTACK_KEYS = index(
    {
        "name": "name, label, Bezeichnung",
        "ob": "bonus, value, total, skill, Wert",
        "type": "type, code, Typ, Art",
        "size": "size, attack size, Größe",
    }
)


def json_rows(text: str, source: str, vocabulary: Vocabulary) -> list[Row]:
    """Return a row for each combatant, but no more than one beyond the limit."""
    try:
        data = json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        raise FileFault(_("{path} is not valid JSON: {reason}", path=source, reason=error)) from None
    found = islice(_combatants(data, "", vocabulary, _DEEPEST), MOST_COMBATANTS + 1)
    rows = [
        Row(
            _("{source}, entry {number}", source=source, number=number),
            _cells(one, key, vocabulary),
            vocabulary,
        )
        for number, (key, one) in enumerate(found, 1)
    ]
    if not rows:
        raise Invalid(_("{path} holds no objects with keys such as name, hits and at.", path=source))
    return rows


def _combatants(data: object, key: str, vocabulary: Vocabulary, depth: int) -> Iterator[tuple[str, _Object]]:
    """Yield each object that is a combatant, with the key under which a map has it."""
    if isinstance(data, list) and depth:
        is_the_list = any(isinstance(item, dict) and _is_combatant(item, vocabulary) for item in data)
        for item in data:
            if is_the_list and isinstance(item, dict):  # so that one without values is refused, and not lost
                yield "", item
            else:
                yield from _combatants(item, "", vocabulary, depth - 1)
    elif isinstance(data, dict) and depth:
        if _is_combatant(data, vocabulary):
            if _has_name(data, vocabulary) or not parse_span(key):  # else it is a line of a critical table
                yield key, data
        else:
            for name, item in data.items():
                yield from _combatants(item, name, vocabulary, depth - 1)


def _is_combatant(data: _Object, vocabulary: Vocabulary) -> bool:
    """It has hits or an AT. Only one with a name may have them further down, since a map of them has none."""
    has_name = _has_name(data, vocabulary)
    paths = [path for path, _value in _leaves(data, (), vocabulary)]
    own = [path for path in paths if has_name or len(path) == 1 or _is_amount(path)]
    keys = [column.key for path in own if (column := _column(path, vocabulary))]
    if keys.count("hits") > 1 and not any(column_of(key) == Column("hits") for key in data):
        return False  # a bestiary with a name of its own
    has_values = has_name and len(set(keys)) > 2 and not any(map(_holds_objects_with_hits, data.values()))
    return has_values or not {"hits", "at", "at_db"}.isdisjoint(keys)


def _has_name(data: _Object, vocabulary: Vocabulary) -> bool:
    return any(vocabulary.column(key) == _NAME and isinstance(data[key], str) for key in data)


def _is_amount(path: _Path) -> bool:
    return len(path) == 2 and bare(path[1]) in _AMOUNTS


def _holds_objects_with_hits(value: object) -> bool:
    objects = [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []
    return any(column_of(key) == Column("hits") for item in objects for key in item)


def _leaves(data: _Object, path: _Path, vocabulary: Vocabulary) -> Iterator[tuple[_Path, Any]]:
    """Yield the values of an object and of those in it. Attacks are left whole."""
    for key, value in data.items():
        column = vocabulary.column(key)
        if isinstance(value, dict) and len(path) < _DEEPEST and not (column and column.weapon):
            yield from _leaves(value, (*path, key), vocabulary)
        elif value not in (None, "", [], {}):
            yield (*path, key), value


def _heading(path: _Path) -> str:
    return printable(".".join(path))


def _column(path: _Path, vocabulary: Vocabulary) -> Column | None:
    """`armor.type`, `hits.max` and `stats.level` are all understood, but `race.name` is not the name."""
    *parents, key = path
    if not parents or vocabulary.answer_for(_heading(path)):
        return vocabulary.column(_heading(path))
    if (column := column_of(f"{parents[-1]} {key}")) and column.key != "at_db":  # `armor.db` is the DB alone
        return column
    if bare(key) in _AMOUNTS:
        return column_of(parents[-1])
    column = plain_column_of(key) or (column_of(key) if len(key) > 2 else None)  # `stats.St` is strength
    return None if column == _NAME else column


def _precedence(path: _Path) -> tuple[int, bool, int]:
    """Of two keys for one value, the outer one counts, and then the plainer one."""
    key = bare(path[-1])
    return len(path), not plain_column_of(path[-1]), _AMOUNTS.index(key) if key in _AMOUNTS else 0


def _cells(data: _Object, key_in_map: str, vocabulary: Vocabulary) -> list[Cell]:
    cells: list[Cell] = []
    melee_numbers, missile_numbers = count(UNNUMBERED), count(MISSILE + UNNUMBERED)
    leaves = _leaves(data, (), vocabulary)
    for path, value in sorted(leaves, key=lambda leaf: _precedence(leaf[0])):
        heading, column = _heading(path), _column(path, vocabulary)
        is_answered = bool(vocabulary.answer_for(heading))
        is_taken = column != Column("notes") and any(column == cell.column for cell in cells)
        if column and column.weapon and isinstance(value, list | dict):
            for attack, is_missile in _attacks(value, is_missile=column.weapon >= MISSILE):
                number = next(missile_numbers if is_missile else melee_numbers)
                cells += _attack_cells(heading, attack, number, vocabulary)
        elif column and (is_answered or not is_taken):
            cells.append(Cell(heading, column, _text(value)))
        elif not is_answered:
            vocabulary.ask_about_unknown_column(heading, _text(value))
        if is_answered:
            vocabulary.ask_about_column(heading, _text(value))
    if key_in_map and all(cell.column != _NAME for cell in cells):
        cells.append(Cell("", _NAME, _text(key_in_map)))
    return cells


def _attacks(value: list[Any] | _Object, *, is_missile: bool) -> Iterator[tuple[object, bool]]:
    """Yield the attacks in a list, a map such as `{"bite": 50}` or one object, and which are missiles."""
    if isinstance(value, list):
        for item in value:
            yield " ".join(map(_text, item)) if isinstance(item, list) else item, is_missile
    elif any(_attack_key(key) == "ob" and not isinstance(item, list | dict) for key, item in value.items()):
        yield value, is_missile
    else:
        for name, item in value.items():
            kind = column_of(name)
            if kind and isinstance(item, list):  # "melee": [...], "missile": [...]
                yield from _attacks(item, is_missile=kind.weapon >= MISSILE)
            else:
                yield _named_attack(name, item), is_missile


def _named_attack(name: str, item: object) -> object:
    column = column_of(name)
    if isinstance(item, dict):
        return item if any(_attack_key(key) in ("name", "type") for key in item) else {"name": name} | item
    is_bonus = re.fullmatch(r"[-+]?[0-9]+", _text(item))
    return item if column and not is_bonus else {"name": name, "ob": item}


def _attack_key(key: str) -> str:
    column = column_of(key)
    return _ATTACK_KEYS.get(bare(key)) or (column.key if column and column.weapon else "")


def _attack_cells(heading: str, attack: object, number: int, vocabulary: Vocabulary) -> list[Cell]:
    if not isinstance(attack, dict):
        return [Cell(heading, Column("name", number), _text(attack))]
    values: dict[str, str] = {}
    # Beside an `ob` or a `total`, a `bonus` is only a part of it.
    for key, value in sorted(attack.items(), key=lambda item: bare(item[0]) in _PARTS_OF_AN_OB):
        full = _heading((heading, key))
        answer = vocabulary.answer_for(full)
        meant = _attack_key(answer or key)
        if meant == "name" and meant in values:  # "name": "Orcrist", "weapon": "broadsword"
            meant = "type"
        if meant and _text(value):
            values.setdefault(meant, _text(value))
        if answer or not meant:
            vocabulary.ask_about_column(full, _text(value))
    _merge_type(values, vocabulary.codes)
    _merge_size(values, vocabulary.codes)
    return [Cell(heading, Column(key, number), text) for key, text in values.items()]


def _merge_type(values: dict[str, str], codes: WeaponCodes) -> None:
    """An attack's type is its name if it has none, or else the table of a name that gives none."""
    kind = values.pop("type", "")
    if not kind or column_of(kind):  # `melee` names no table
        return
    if "name" not in values:
        values["name"] = kind
    elif not codes.meaning(values["name"]).table:
        values.setdefault("table", kind)


def _merge_size(values: dict[str, str], codes: WeaponCodes) -> None:
    """An attack's size goes before its table or its name, as in `large horn`, where that makes sense."""
    size, key = values.pop("size", ""), "table" if "table" in values else "name"
    if size and key in values and codes.meaning(sized := f"{size} {values[key]}").table:
        values[key] = sized


def _text(value: object, depth: int = _DEEPEST) -> str:
    """Return a value as a cell would have it. An object in a list, such as a spell, counts by its name."""
    if value is None or not depth:
        return ""
    if isinstance(value, list):
        return "; ".join(_text(item, depth - 1) for item in value)
    if isinstance(value, dict):
        return next((_text(item, depth - 1) for key, item in value.items() if column_of(key) == _NAME), "…")
    if isinstance(value, bool):
        return "yes" if value else "no"
    return " ".join(printable(str(value)).split())
