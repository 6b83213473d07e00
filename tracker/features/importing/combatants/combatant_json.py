"""Combatants in JSON: a list or a map of objects, at any depth and whatever the spelling of their keys."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice
from typing import Any, NamedTuple

from tracker.core.base.errors import FileFault, Invalid
from tracker.core.base.language import _
from tracker.core.base.limits import MOST_COMBATANTS
from tracker.core.base.strings import bare, printable
from tracker.core.tables.spans import parse_span
from tracker.features.importing.combatants.answers import Vocabulary
from tracker.features.importing.combatants.cell_values import plain_number
from tracker.features.importing.combatants.columns import (
    FIGURES,
    LISTS,
    MISSILE,
    REPEATABLE,
    UNNUMBERED,
    Column,
    column_of,
    figure_in,
    index,
    plain_column_of,
)
from tracker.features.importing.combatants.rows import Cell, Row
from tracker.features.importing.combatants.weapon_codes import WeaponCodes

_Object = dict[str, Any]
_Path = tuple[str, ...]
_Attack = tuple[str, object, bool]  # a heading, an attack as the file has it, and whether it is a missile

_DEEPEST = 8
_NAME, _SKILLS = Column("name"), Column("skills")
# As in "hits": {"max": 60}. Of several, the first here counts, since `value` may be what is left.
_AMOUNTS = ("max", "maximum", "total", "gesamt", "value", "wert")
_PARTS_OF_AN_OB = ("bonus", "skill", "value", "wert")
_BONUSES = ("totalbonus", "total", "gesamt", "ob", "skillbonus", "value", "wert", "bonus")
_COUNTS = ("quantity", "count", "doses", "number", "amount", "anzahl", "value")
_BELONGINGS = ("items", "inventory", "equipment", "ausruestung", "inventar")
_WRAPPERS = ("system", "data")  # of the values in an item of a virtual tabletop
_MONEY = ("money", "purse", "coins", "currency", "geld")  # `PP` and `TP` are coins there
_AT_ANY_DEPTH = (*FIGURES, *LISTS, "power_points", "experience", "move", "size", "crit", "shield")
_MOST_UNKNOWN = 20  # of more unknown keys in one object, only the object is named
_ATTACK_KEYS = index(
    {
        "name": "name, label, Bezeichnung, weapon id, weapon type, weapon code",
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
    """Yield the values of an object and of those in it. Attacks and other lists are left whole."""
    for key, value in data.items():
        if isinstance(value, dict) and len(path) < _DEEPEST and not _is_a_list(key, value, vocabulary):
            yield from _leaves(value, (*path, key), vocabulary)
        elif value not in (None, "", [], {}):
            yield (*path, key), value


def _is_a_list(key: str, data: _Object, vocabulary: Vocabulary) -> bool:
    if not (column := vocabulary.column(key)):
        return bare(key) in (*_BELONGINGS, *_MONEY)
    if column.weapon:  # unless it is a category of skills, such as `Weapon - Missile`
        return not any(isinstance(data[name], list | dict) and column_of(name) == _SKILLS for name in data)
    return column.key in LISTS


def _heading(path: _Path) -> str:
    return printable(".".join(path))


def _column(path: _Path, vocabulary: Vocabulary) -> Column | None:
    """`armor.type`, `hits.max` and `stats.level` are all understood, but `race.name` is not the name."""
    *parents, key = path
    if not parents or vocabulary.answer_for(_heading(path)):
        return vocabulary.column(_heading(path))
    # `armor.db` is the DB alone.
    if (column := column_of(f"{parents[-1]} {key}")) and column.key not in ("at_db", *LISTS):
        return column
    if bare(key) in _AMOUNTS:
        return column_of(parents[-1])
    column = plain_column_of(key) or (column_of(key) if len(key) > 2 else None)  # `stats.St` is strength
    is_its_own = column and (len(parents) < 2 or column.weapon or column.key in _AT_ANY_DEPTH)
    return column if is_its_own and column != _NAME else None


def _precedence(path: _Path) -> tuple[int, bool, int]:
    """Of two keys for one value, the outer one counts, and then the plainer one."""
    key = bare(path[-1])
    return len(path), not plain_column_of(path[-1]), _AMOUNTS.index(key) if key in _AMOUNTS else 0


def _cells(data: _Object, key_in_map: str, vocabulary: Vocabulary) -> list[Cell]:
    cells: list[Cell] = []
    attacks: list[_Attack] = []
    things: list[_Thing] = []
    unknown: list[tuple[_Path, str]] = []
    for path, value in sorted(_leaves(data, (), vocabulary), key=lambda leaf: _precedence(leaf[0])):
        heading, column = _heading(path), _column(path, vocabulary)
        is_answered, is_many = bool(vocabulary.answer_for(heading)), isinstance(value, list | dict)
        is_taken = column and column.key not in REPEATABLE and any(column == cell.column for cell in cells)
        if is_answered:
            vocabulary.ask_about_column(heading, _text(value))
        if column and column.weapon and is_many:
            attacks += [(heading, *one) for one in _attacks(value, is_missile=column.weapon >= MISSILE)]
        elif is_many and (
            column.key in LISTS if column else bare(path[-1]) in _BELONGINGS and not is_answered
        ):
            things += _things(value, path, column.key if column else "")
        elif column and (is_answered or not is_taken):
            cells.append(Cell(heading, column, _text(value)))
        elif not is_answered:
            unknown.append((path, _text(value)))
    for one in _sort_out(things, vocabulary.codes):
        if isinstance(one, Cell):
            cells.append(one)
        else:
            attacks.append(one)
    numbers = count(UNNUMBERED), count(MISSILE + UNNUMBERED)
    for heading, attack, is_missile in attacks:
        cells += _attack_cells(heading, attack, next(numbers[is_missile]), vocabulary)
    if key_in_map and all(cell.column != _NAME for cell in cells):
        cells.append(Cell("", _NAME, _text(key_in_map)))
    sizes, found = Counter(path[0] for path, _example in unknown), {cell.column for cell in cells}
    for path, text in unknown:
        if sizes[path[0]] > _MOST_UNKNOWN and not figure_in(path[-1]):
            vocabulary.ask_about_column(_heading(path[:1]), "…")
        elif column := vocabulary.unknown_column(_heading(path), text, found):
            cells.append(Cell(_heading(path), column, text))
    return cells


class _Thing(NamedTuple):
    """A skill, a spell, an item or the like. `kind` is the list that has it, or a word for its type."""

    path: _Path
    kind: str
    name: str
    fields: dict[str, str]

    def first(self, *keys: str) -> str:
        return next(filter(None, map(self.fields.get, keys)), "")

    @property
    def skill(self) -> str:
        return self.first("offensiveskill", "skill")

    @property
    def bonus(self) -> str:
        return plain_number("ob", self.first(*_BONUSES))


def _things(value: object, path: _Path, kind: str, name: str = "") -> Iterator[_Thing]:
    """Yield what is in lists and maps, however they are nested. A map's key may be a name or a type."""
    if isinstance(value, list) and len(path) < _DEEPEST and not (name and kind == "skills" and path[2:]):
        for item in value:
            yield from _things(item, (*path, name), kind or name)
    elif isinstance(value, dict) and len(path) < _DEEPEST:
        flat = value | next((value[key] for key in _WRAPPERS if isinstance(value.get(key), dict)), {})
        fields = {bare(key): _text(item) for key, item in flat.items() if not isinstance(item, list | dict)}
        thing = _Thing(path, kind or _text(value.get("type")), "", fields)
        if own := thing.first("name", "label", "spell") or (
            thing.bonus and (thing.skill or name or path[-1])
        ):
            yield thing._replace(name=own)
        else:
            for key, item in value.items():
                yield from _things(item, (*path, name), kind, _text(key))
    elif not name:
        yield _Thing(path, kind, _text(value), {})
    elif isinstance(value, str | int | float) and re.fullmatch(r"[-+]?[0-9.]+", str(value)):
        yield _Thing(path, kind, name, {"value": str(value)})


def _sort_out(things: list[_Thing], codes: WeaponCodes) -> Iterator[Cell | _Attack]:
    """Yield a cell or an attack for each thing that counts in a fight."""
    skills = {one.first("id") or one.name: one for one in things if column_of(one.kind) == _SKILLS}
    of_weapons = [skills.get(one.skill) for one in things if column_of(one.kind) != _SKILLS]
    for thing in things:
        heading, name = _heading(thing.path[:1]), re.sub("[,;]", "", thing.name)
        column = column_of(thing.kind) or column_of(name) or Column("herbs" if "herb" in thing.kind else "")
        category = " ".join([*thing.path, thing.first("category", "kategorie")]).casefold()
        if column == _SKILLS and (thing.first("ranks", "rank") in ("0", "0.0") or thing in of_weapons):
            continue
        if column == _SKILLS and re.search("weapon|waffe", category) and thing.bonus:
            yield heading, {"name": name, "ob": thing.bonus}, bool(re.search("thrown|wurf", category))
        elif column.key in LISTS:
            number = thing.first(*_COUNTS) if column.key in ("herbs", "ammunition") else thing.bonus
            level = f" ({thing.first('level')})" if column.key == "spells" and thing.first("level") else ""
            yield Cell(heading, column, f"{name}{level} {number}".strip())
        elif column.weapon or "attack" in thing.kind or codes.table_named(name):
            yield from _carried(heading, thing, skills.get(thing.skill))


def _carried(heading: str, weapon: _Thing, skill: _Thing | None) -> Iterator[Cell | _Attack]:
    """A weapon among the belongings has the OB of the skill that it names. Its own `bonus` is no OB."""
    ob = weapon.bonus if "attack" in weapon.kind else weapon.first("ob", "totalbonus", "total")
    table, own_bonus = weapon.first("attacktable", "table"), weapon.first("bonus").lstrip("0")
    if ob:
        yield heading, {"name": weapon.name, "type": table, "ob": ob}, False
    elif skill:
        yield heading, {"name": weapon.name, "type": table or skill.name, "ob": skill.bonus}, False
    if not ob and (own_bonus or not skill):
        yield Cell(heading, Column("carried"), f"{weapon.name} {own_bonus}".strip())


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
        meant = "" if isinstance(value, bool) and not answer else _attack_key(answer or key)
        if meant == "name" and meant in values:  # "name": "Orcrist", "weapon": "broadsword"
            meant = "type"
        if meant == "type" and column_of(_text(value)):  # `melee` names no table
            continue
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
    if not kind:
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
