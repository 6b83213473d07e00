"""Checks that whatever a save refers to exists. A hand edit can leave an id that names nobody."""

from collections.abc import Collection
from functools import cache
from typing import Any, get_args

import attrs

from tracker.core.base.errors import Invalid, excerpt, hint
from tracker.core.base.language import _
from tracker.core.fight.changes import Join
from tracker.core.fight.events import Record
from tracker.core.fight.sheet import Sheet
from tracker.core.fight.state import Combatant, Fight
from tracker.core.store.schema import TABLES


def check_combatants(combatants: Collection[Combatant]) -> None:
    """Check the combatants of a fight's opening."""
    ids = _ids_with((), combatants)
    for combatant in combatants:
        _check(combatant, ids, 0)


def check_record(record: Record, before: Fight) -> None:
    ids: Collection[str] = before.roster
    if newcomers := [change.combatant for change in record.changes if isinstance(change, Join)]:
        ids = _ids_with(ids, newcomers)
    _check(record, ids, record.n)


def _ids_with(taken: Collection[str], newcomers: Collection[Combatant]) -> set[str]:
    """Return the ids with those of the newcomers, each of which must be new."""
    ids = set(taken)
    for combatant in newcomers:
        if not combatant.id or combatant.id in ids:
            raise Invalid(_("{name} needs an id of its own.", name=combatant.name))
        ids.add(combatant.id)
    return ids


def _check(value: Any, ids: Collection[str], last_record: int) -> None:
    """Check the references that the schema marks, in this value and in all its parts."""
    if isinstance(value, Sheet):
        _check_spells(value)
        return
    table = TABLES[type(value)]
    for key in table.ids + table.optional_ids:
        held = getattr(value, table.fields[key])
        for who in (held,) if isinstance(held, str) else held or ():
            if who not in ids and (who or key in table.ids):
                nobody = _("Nobody has the id “{id}”.", id=excerpt(who))
                raise Invalid(f"{key}: {nobody} {hint(who, ids)}")
    for key in table.records + table.optional_records:
        first = 1 if key in table.records else 0
        if not first <= (n := getattr(value, table.fields[key])) <= last_record:
            raise Invalid(f"{key}: " + _("There is no record {n} before this.", n=n))
    for field in _fields_with_references(table.cls):
        if held := getattr(value, field):
            for part in held if isinstance(held, tuple) else (held,):
                _check(part, ids, last_record)


def _check_spells(sheet: Sheet) -> None:
    for spell in sheet.spells:
        if spell.weapon and not sheet.weapon(spell.weapon):
            raise Invalid(
                _("{name} has no weapon with the id “{id}”.", name=sheet.name, id=excerpt(spell.weapon))
            )


@cache
def _fields_with_references(cls: type) -> list[str]:
    """Return the fields that lead to a reference. Every record is checked, so the others are skipped."""
    return [field.name for field in attrs.fields(cls) if _has_references(field.type)]


def _has_references(annotation: Any) -> bool:
    if table := TABLES.get(annotation):
        marked = table.ids + table.optional_ids + table.records + table.optional_records
        return table.cls is Sheet or bool(marked or _fields_with_references(table.cls))
    return any(_has_references(argument) for argument in get_args(annotation))
