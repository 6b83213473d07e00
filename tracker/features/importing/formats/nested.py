"""Finding a table's results in lists and maps, however they are nested.

JSON and XML are read through this, and so is a sheet that has a row for each result.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from attrs import Factory, evolve, frozen

from tracker.core.base.strings import printable
from tracker.core.tables.cases import names_a_case
from tracker.core.tables.formats.attack_sheet import armour_type, natural_rolls
from tracker.core.tables.formats.critical_sheet import critical_column
from tracker.core.tables.spans import parse_span
from tracker.features.importing.formats.effects import EFFECTS
from tracker.features.importing.formats.fields import (
    FATES,
    field_of,
    is_case,
    is_duration,
    is_no,
    weapon_group,
    words_of,
)

_ROLL_FIELDS = ("roll", "low", "high")
_HEADINGS = ("columns", "cols", "header", "headers", "headings", "spalten", "columnas")
_PLACES = (*_ROLL_FIELDS, "natural", "at", "severity", "group", "table", "name", "type")


@frozen
class Found:
    """One result: the fields that say where it stands, and the `fields` that are left, by the file's keys.

    `keys` are those on the way to it that mean nothing to us. One of them may name its table. `cases` have
    the fields that hold only for some victims, by their labels.
    """

    place: Mapping[str, str] = Factory(dict)
    fields: Mapping[str, str] = Factory(dict)
    keys: tuple[str, ...] = ()
    cases: Mapping[str, Mapping[str, str]] = Factory(dict)

    @property
    def has_roll(self) -> bool:
        return any(field in self.place for field in _ROLL_FIELDS)

    @property
    def has_column(self) -> bool:
        return any(field in self.place for field in ("at", "severity", "group"))

    def at(self, field: str, value: str) -> "Found":
        return evolve(self, place={**self.place, field: value})


def results_in(node: object, above: Found = Found()) -> Iterator[Found]:
    """Yield each result that has a roll. `above` is what the enclosing lists and maps have said of it."""
    if (
        isinstance(node, list)
        and above.has_roll
        and above.has_column
        and all(isinstance(x, str) for x in node)
    ):
        yield from results_in(" ".join(node), above)  # a text in parts, such as its words and its shorthand
    elif isinstance(node, list):
        for item in node:
            yield from results_in(item, above)
    elif isinstance(node, dict):
        yield from _results_in_map(node, above)
    elif above.has_roll:
        yield evolve(above, fields={"text": text_of(node)})


def text_of(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else printable(str(value)).strip()


def flattened(node: object, key: str = "") -> Iterator[tuple[str, str]]:
    """Yield the plain values within a result, each under the key that says most about it."""
    if isinstance(node, list):
        for item in node:
            is_flag = isinstance(item, str) and field_of(item) in EFFECTS
            yield from [(item, "true")] if is_flag else flattened(item, key)
    elif isinstance(node, dict):
        # As in `{"type": "stun", "rounds": 2}`
        named = [k for k, v in node.items() if field_of(k) in ("type", "name") and _is_effect(text_of(v))]
        if named and key:
            key, node = node[named[0]], {k: v for k, v in node.items() if k != named[0]} or {"value": True}
        if is_case(key) and not field_of(key):
            yield "condition", words_of(key)
        for inner, value in node.items():
            yield from flattened(value, _inner_key(key, inner))
    elif field_of(key) == "condition" and field_of(text_of(node)) in FATES:
        yield text_of(node), "true"  # a state such as “unconscious” is called a condition too
    else:
        yield key, text_of(node)


def _inner_key(outer: str, inner: str) -> str:
    """Return what to call `rounds` within `stun`, or `stun` within `attacker`."""
    if outer.lower() in ("attacker", "angreifer") or (_is_effect(outer) and is_duration(inner)):
        return f"{outer} {inner}"
    is_amount = inner.lower() in ("value", "amount", "wert", "instant", "minutes", "hours", "days")
    return outer if _is_effect(outer) and is_amount else inner


def _is_effect(key: str) -> bool:
    return field_of(key) in EFFECTS and field_of(key) != "shorthand"


def _results_in_map(node: dict[str, Any], above: Found) -> Iterator[Found]:
    found, rest = _placed(_with_headings(node), above)
    if found.has_roll and found.has_column:
        cases: dict[str, dict[str, str]] = {}
        yield evolve(found, fields=_fields(_without_cases(rest, cases)), cases=cases)
    elif keyed := _keyed(rest, found):
        for key, field in keyed.items():
            yield from results_in(rest[key], found.at(field, key))
    else:
        inner = [
            result
            for key, value in rest.items()
            if isinstance(value, list | dict)
            for result in results_in(value, evolve(found, keys=(*found.keys, key)))
            if result.has_column or not found.has_roll
        ]
        # A fumble table may have no columns.
        yield from inner or ([evolve(found, fields=_fields(rest))] if found.has_roll else [])


def _with_headings(node: dict[str, Any]) -> dict[str, Any]:
    """Return a map that lists its columns once, with each row's list of cells put under those headings."""
    headings = next((value for key, value in node.items() if key.lower() in _HEADINGS), None)
    if not (isinstance(headings, list) and all(isinstance(text, str | int) for text in headings)):
        return node

    def headed(row: object) -> object:
        if not isinstance(row, dict):
            return row
        return row | {
            key: dict(zip(map(str, headings), cells, strict=True))
            for key, cells in row.items()
            if isinstance(cells, list) and len(cells) == len(headings) and field_of(key) not in _PLACES
        }

    return {
        key: list(map(headed, value)) if isinstance(value, list) else value for key, value in node.items()
    }


def _without_cases(node: object, cases: dict[str, dict[str, str]]) -> object:
    """Move the maps that hold one case into `cases`. Each is under a key such as `noHelm`, or has a label."""
    if isinstance(node, list):
        return [_without_cases(item, cases) for item in node if not _take_labelled_case(item, cases)]
    if not isinstance(node, dict):
        return node
    keys = [key for key, value in node.items() if isinstance(value, dict) and is_case(key)]
    cases.update({words_of(key): _fields(node[key]) for key in keys})
    return {key: _without_cases(value, cases) for key, value in node.items() if key not in keys}


def _take_labelled_case(item: object, cases: dict[str, dict[str, str]]) -> bool:
    for key, label in item.items() if isinstance(item, dict) else ():
        if isinstance(label, str) and field_of(key) in ("text", "name", "condition") and names_a_case(label):
            cases[text_of(label)] = {own: value for own, value in _fields(item).items() if own != key}
            return True
    return False


def _fields(node: object) -> dict[str, str]:
    """Return a result's fields. Of a key that comes up twice, the first counts, but every condition does."""
    fields: dict[str, str] = {}
    for key, value in flattened(node):
        if field_of(key) == "condition" and fields.get(key) and value:
            fields[key] += f" / {value}"
        elif is_no(fields.get(key, "")):
            fields[key] = value
    return fields


def _placed(node: dict[str, Any], above: Found) -> tuple[Found, dict[str, Any]]:
    """Take the fields that say where a result stands out of a map. Return them, and the rest."""
    if above.has_roll and above.has_column:
        return above, node
    place, rest = dict(above.place), {}
    is_attack = "at" in place or any(field_of(key) == "at" for key in node)
    for key, value in node.items():
        field, text = field_of(key), _place_text(value)
        if field == "text" and key.lower() in ("result", "resultado", "ergebnis") and _is_row(node, above):
            field = "roll"
        if field == "natural" and (rolls := _listed_rolls(value)):
            place["naturals"] = rolls
        elif field not in _PLACES or text is None or not _fits(field, text, is_attack):
            rest[key] = value
        elif text and not (field == "natural" and is_no(text)):
            place[field] = text
    found = evolve(above, place=place)
    if (
        not found.has_roll
        and (identifier := _identifier(node))
        and place.get("name") == above.place.get("name")
    ):
        place["name"] = identifier
    if not found.has_roll and any(field_of(key) in _ROLL_FIELDS for key in node.keys() - rest.keys()):
        # An empty roll is kept, so that it is reported and the next range does not cover for it.
        found = found.at("roll", "") if any(map(text_of, rest.values())) else found
    if found.has_roll and place.get("name") != above.place.get("name") and not _is_row(node, above):
        place["name"] = above.place.get("name", "")  # it names the result, and not its table
    return found, rest


def _identifier(node: dict[str, Any]) -> str:
    """Return an `id` that is a word, which names a table that has no other name."""
    ids = (value for key, value in node.items() if key.lower() in ("id", "key", "slug"))
    return next(
        (text_of(value) for value in ids if isinstance(value, str) and not re.search("[0-9]", value)), ""
    )


def _listed_rolls(value: object) -> str:
    """Return a list of rolls with commas between them, or "" for anything else, such as a row's mark."""
    if isinstance(value, str) and "-" in value:
        value = value.split(",")
    rolls = [text_of(item) for item in value] if isinstance(value, list) else []
    return ",".join(rolls) if all(map(parse_span, rolls)) else ""


def _place_text(value: object) -> str | None:
    """Return a plain value as text, `[1, 5]` or `{"min": 1, "max": 5}` as a range, and else None."""
    if isinstance(value, dict) and sorted(map(field_of, value)) == ["high", "low"]:
        value = list(value.values())
    if isinstance(value, list) and len(value) == 2 and all(text_of(end).isdigit() for end in value):
        return "-".join(map(text_of, value))
    return None if isinstance(value, list | dict) else text_of(value)


def _fits(field: str, text: str, is_attack: bool) -> bool:
    if field == "severity":  # on an attack table, it is part of the result
        return not is_attack
    return field != "group" or weapon_group(text) is not None


def _is_row(node: dict[str, Any], above: Found) -> bool:
    """Return whether the map is a whole row, with a key for each armour type or severity."""
    return not above.has_roll and any(armour_type(key) or critical_column("large", key) for key in node)


def _keyed(node: dict[str, Any], found: Found) -> dict[str, str]:
    """Return the keys that are themselves rolls or columns, each with the field that it gives."""
    rolls = [key for key in node if parse_span(natural_rolls(key) or key)]
    if not found.has_column:
        ats = [key for key in node if armour_type(key)]
        if ats and (found.has_roll or set(rolls) <= set(ats)):
            return dict.fromkeys([*ats, *rolls], "at")
        if severities := [key for key in node if critical_column("large", key) and not _has_at(node[key])]:
            return dict.fromkeys([*severities, *(key for key in node if len(key) == 1)], "severity")
        groups = [key for key in node if weapon_group(key)]
        if groups and (found.has_roll or all(_lacks_columns(node[key]) for key in groups)):
            return dict.fromkeys(groups, "group")
    if found.has_roll or not rolls:
        return {}
    # A mistyped roll is kept, so that it is reported.
    return dict.fromkeys([key for key in node if key in rolls or key[:1].isdigit()], "roll")


def _has_at(node: object) -> bool:
    """Tell an element `<d at="1">` from one for the severity D."""
    return "at" in map(field_of, _keys_within(node))


def _lacks_columns(node: object) -> bool:
    """Tell a fumble table's `bows` from an attack table's `long bow`."""
    return not any(map(_has_columns, _maps_within(node)))


def _has_columns(node: dict[str, Any]) -> bool:
    if any(field_of(key) in ("at", "severity") or critical_column("large", key) for key in node):
        return True
    # A fumble table's rolls may be 1 or 5 too, but then there are higher ones beside them.
    numbers = [key for key in node if parse_span(key) or armour_type(key)]
    return bool(numbers) and all(map(armour_type, numbers))


def _keys_within(node: object) -> Iterator[str]:
    return (key for inner in _maps_within(node) for key in inner)


def _maps_within(node: object) -> Iterator[dict[str, Any]]:
    if isinstance(node, dict):
        yield node
    if isinstance(node, list | dict):
        for item in node.values() if isinstance(node, dict) else node:
            yield from _maps_within(item)
