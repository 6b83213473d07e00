"""That whatever a save refers to exists. A hand edit can leave an id that names nobody."""

from collections.abc import Collection, Iterator
from functools import cache
from typing import Any, NamedTuple, get_args

import attrs

from tracker.base.errors import Invalid, excerpt, hint
from tracker.base.language import _
from tracker.fight.changes import Join
from tracker.fight.events import Record
from tracker.fight.sheet import Sheet
from tracker.fight.state import Combatant, Fight

# The attributes, in any class, that hold combatants' ids; the second kind may be empty.
_SOMEBODY = ("who", "attacker", "target", "targets", "aimed_at", "affected", "foes", "surplus")
_ANYBODY = ("against", "by", "caster", "winner", "only", "parry_foe")
_RECORDS = ("record", "corrects")


class _Plan(NamedTuple):
    """Where a class has references. Every record is checked as it loads, so nothing else is visited."""

    ids: tuple[tuple[str, bool], ...]
    records: tuple[tuple[str, int], ...]
    inner: tuple[str, ...]


def check_combatants(combatants: Collection[Combatant]) -> None:
    ids: set[str] = set()
    for one in combatants:
        _enrol(one, ids)
    for one in combatants:
        _check(one, ids, 0)


def check_record(record: Record, before: Fight) -> None:
    ids: Collection[str] = before.roster
    if joined := [each.combatant for each in record.changes if isinstance(each, Join)]:
        ids = set(ids)
        for one in joined:
            _enrol(one, ids)
    _check(record, ids, record.n)


def _enrol(one: Combatant, ids: set[str]) -> None:
    if not one.id or one.id in ids:
        raise Invalid(_("{name} needs an id of its own.", name=one.name))
    ids.add(one.id)


def _check(value: Any, ids: Collection[str], last: int) -> None:
    if type(value) is Sheet:
        _check_spells(value)
        return
    plan = _plan(type(value))  # type: ignore[arg-type]
    for name, may_be_empty in plan.ids:
        held = getattr(value, name)
        for who in (held,) if type(held) is str else held:
            if who not in ids and (who or not may_be_empty):
                raise Invalid(
                    f"{name}: " + _("Nobody has the id “{id}”.", id=excerpt(who)) + " " + hint(who, ids)
                )
    for name, least in plan.records:
        if not least <= (n := getattr(value, name)) <= last:
            raise Invalid(f"{name}: " + _("There is no record {n} before this.", n=n))
    for name in plan.inner:
        if held := getattr(value, name):
            for each in held if type(held) is tuple else (held,):
                _check(each, ids, last)


def _check_spells(sheet: Sheet) -> None:
    for spell in sheet.spells:
        if spell.weapon and not sheet.weapon(spell.weapon):
            raise Invalid(
                _("{name} has no weapon with the id “{id}”.", name=sheet.name, id=excerpt(spell.weapon))
            )


@cache
def _plan(shape: type) -> _Plan:
    fields = attrs.fields(shape)
    texts = [each for each in fields if each.type in (str, tuple[str, ...])]
    return _Plan(
        tuple(
            (each.name, each.name in _ANYBODY or each.default == "")
            for each in texts
            if each.name in _SOMEBODY + _ANYBODY
        ),
        tuple((each.name, 0 if each.default == 0 else 1) for each in fields if each.name in _RECORDS),
        tuple(
            each.name
            for each in fields
            if any(inner is Sheet or any(_plan(inner)) for inner in _classes(each.type))
        ),
    )


def _classes(annotation: Any) -> Iterator[type]:
    if isinstance(annotation, type) and attrs.has(annotation):
        yield annotation
    for each in get_args(annotation):
        yield from _classes(each)
