"""The six kinds of change that a record can make to a fight, and `evolve`, which applies them.

Applying a change needs no rules, dice, clock or files, so an old save always gives the same fight.
"""

from collections.abc import Iterable
from operator import attrgetter
from typing import Any, Protocol, TypeVar, assert_never

import attrs
from attrs import frozen

from tracker.base.limits import Count
from tracker.fight.sheet import Sheet
from tracker.fight.state import (
    FRESH_TURN,
    AttackPosition,
    Combatant,
    Declaration,
    DelayedSpell,
    Effect,
    Fight,
    Health,
    Injury,
    MoraleState,
    Parry,
    Reason,
    Setup,
    Step,
    Turn,
)
from tracker.rules.ruleset import Ruleset


@frozen
class Join:
    """Add a combatant to the fight."""

    combatant: Combatant


@frozen
class Set:
    """Give new values to some fields of a combatant. None leaves a field as it is."""

    who: str
    sheet: Sheet | None = None
    declaration: Declaration | None = None
    parries: tuple[Parry, ...] | None = None
    initiative: bool | None = None
    health: Health | None = None
    nerve: MoraleState | None = None
    bearings: tuple[AttackPosition, ...] | None = None
    loaded_in: dict[str, int] | None = None
    bonus: int | None = None
    power_spent: int | None = None
    prepared: int | None = None
    removed: bool | None = None
    turn: Turn | None = None
    opponent: str | None = None
    reason: Reason | None = None
    auto_parry: bool | None = None


@frozen
class Put:
    """Add an injury, effect or delayed spell to a combatant, or replace the one with the same id."""

    who: str
    injury: Injury | None = None
    effect: Effect | None = None
    delivery: DelayedSpell | None = None


@frozen
class Drop:
    """Take the injury, effect or delayed spell with this id off a combatant."""

    who: str
    injury: str = ""
    effect: str = ""
    delivery: str = ""


@frozen
class Clock:
    """Move the fight to this round and step. A new round also gives everyone a fresh turn."""

    round: Count
    step: Step
    ended: bool = False


@frozen
class Configure:
    """Replace the fight's settings, its ruleset, or both."""

    setup: Setup | None = None
    rules: Ruleset | None = None


Change = Join | Set | Put | Drop | Clock | Configure

SETTABLE = tuple(name for name in attrs.fields_dict(Set) if name != "who")
_settable_values = attrgetter(*SETTABLE)
# For each field of `Put` and `Drop`, the combatant's field that holds such items.
_ITEM_FIELDS = {"injury": "injuries", "effect": "effects", "delivery": "deliveries"}


def evolve(fight: Fight, changes: Iterable[Change]) -> Fight:
    """Return the fight as it is after these changes."""
    setup, rules, roster = fight.setup, fight.rules, fight.roster.copy()
    clock: Clock | Fight = fight
    edits: dict[str, dict[str, Any]] = {}  # the new values by id, so that each combatant is copied once
    for change in changes:
        match change:
            case Set() | Put() | Drop():
                _edit(edits.setdefault(change.who, {}), roster[change.who], change)
            case Join(combatant):
                roster[combatant.id] = combatant
                edits.pop(combatant.id, None)
            case Clock():
                for who, combatant in roster.items() if change.round != clock.round else ():
                    if who in edits or combatant.turn is not FRESH_TURN:
                        edits.setdefault(who, {})["turn"] = FRESH_TURN
                clock = change
            case Configure():
                setup, rules = change.setup or setup, change.rules or rules
            case _:
                assert_never(change)
    for who, values in edits.items():
        roster[who] = attrs.evolve(roster[who], **values)
    return Fight(setup, rules, roster, clock.round, clock.step, clock.ended)


def touched_by(changes: Iterable[Change]) -> list[str]:
    """Return the id of the combatant that each change affects, skipping changes to the whole fight."""
    return [
        change.combatant.id if isinstance(change, Join) else change.who
        for change in changes
        if not isinstance(change, Clock | Configure)
    ]


def changes_between(old: Combatant, new: Combatant) -> list[Change]:
    """Return the changes that make a combatant what it is to be."""
    values = {name: getattr(new, name) for name in SETTABLE if getattr(new, name) != getattr(old, name)}
    changes: list[Change] = [Set(old.id, **values)] if values else []
    for key, field in _ITEM_FIELDS.items():
        had, has = getattr(old, field), getattr(new, field)
        kept: list[_HasId] = []  # `Put` adds at the end, so only those in the right order can stay
        for item in had:
            if len(kept) < len(has) and item.id == has[len(kept)].id:
                kept.append(item)
            else:
                changes.append(Drop(old.id, **{key: item.id}))
        changes += [Put(old.id, **{key: item}) for item in has if item not in kept]
    return changes


def _edit(values: dict[str, Any], combatant: Combatant, change: Set | Put | Drop) -> None:
    """Add to the combatant's new `values` those that this change gives it."""
    if isinstance(change, Set):
        for name, value in zip(SETTABLE, _settable_values(change), strict=True):
            if value is not None:
                values[name] = value
        return
    for key, field in _ITEM_FIELDS.items():
        if item := getattr(change, key):
            items = values.get(field, getattr(combatant, field))
            values[field] = _with(items, item) if isinstance(change, Put) else _without(items, item)


class _HasId(Protocol):
    @property
    def id(self) -> str: ...


Item = TypeVar("Item", bound=_HasId)


def _with(items: tuple[Item, ...], new: Item) -> tuple[Item, ...]:
    """Return the items with the new one in place of the one that has its id, or else at the end."""
    for index, item in enumerate(items):
        if item.id == new.id:
            return (*items[:index], new, *items[index + 1 :])
    return (*items, new)


def _without(items: tuple[Item, ...], item_id: str) -> tuple[Item, ...]:
    return tuple(item for item in items if item.id != item_id)
