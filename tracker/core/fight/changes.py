"""The six kinds of change that a record can make to a fight, and `evolve`, which applies them.

Applying a change needs no rules, dice, clock or files, so an old save always gives the same fight.
"""

from collections.abc import Iterable
from typing import Protocol, TypeVar, assert_never

import attrs
from attrs import frozen

from tracker.core.base.limits import Count
from tracker.core.fight.sheet import Sheet
from tracker.core.fight.state import (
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
from tracker.core.rules.ruleset import Ruleset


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
    morale: MoraleState | None = None
    positions: tuple[AttackPosition, ...] | None = None
    loaded_in: dict[str, int] | None = None
    bonus: int | None = None
    power_spent: int | None = None
    prepared: int | None = None
    removed: bool | None = None
    turn: Turn | None = None
    opponent: str | None = None
    reason: Reason | None = None
    auto_parry: bool | None = None
    struck: tuple[str, ...] | None = None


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
_NO_VALUES, _NEW_TURN = Set(""), Set("", turn=FRESH_TURN)
# For each field of `Put` and `Drop`, the combatant's field that holds such items.
_ITEM_FIELDS = {"injury": "injuries", "effect": "effects", "delivery": "deliveries"}


def evolve(fight: Fight, changes: Iterable[Change]) -> Fight:
    """Return the fight as it is after these changes."""
    setup, rules, roster = fight.setup, fight.rules, fight.roster.copy()
    clock: Clock | Fight = fight
    items: dict[str, list[Put | Drop]] = {}  # by id; these come in numbers, so they are applied together
    for change in changes:
        match change:
            case Set():
                roster[change.who] = _changed(roster[change.who], change)
            case Put() | Drop():
                items.setdefault(change.who, []).append(change)
            case Join(combatant):
                roster[combatant.id] = combatant
                items.pop(combatant.id, None)
            case Clock():
                for who, combatant in roster.items() if change.round != clock.round else ():
                    if combatant.turn is not FRESH_TURN:
                        roster[who] = _changed(combatant, _NEW_TURN)
                clock = change
            case Configure():
                setup, rules = change.setup or setup, change.rules or rules
            case _:
                assert_never(change)
    for who, own in items.items():
        roster[who] = _changed(roster[who], _NO_VALUES, own)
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


def _changed(old: Combatant, new: Set, items: Iterable[Put | Drop] = ()) -> Combatant:
    """Return the combatant with the new values, and with these items put on it or dropped.

    Every field is spelled out, because no other step runs as often when a fight is replayed or simulated.
    """
    injuries, effects, deliveries = old.injuries, old.effects, old.deliveries
    for change in items:
        if change.injury:
            injuries = _put_or_dropped(injuries, change.injury)
        if change.effect:
            effects = _put_or_dropped(effects, change.effect)
        if change.delivery:
            deliveries = _put_or_dropped(deliveries, change.delivery)
    return Combatant(
        old.id,
        old.sheet if new.sheet is None else new.sheet,
        old.declaration if new.declaration is None else new.declaration,
        old.parries if new.parries is None else new.parries,
        old.initiative if new.initiative is None else new.initiative,
        injuries,
        old.health if new.health is None else new.health,
        effects,
        deliveries,
        old.morale if new.morale is None else new.morale,
        old.positions if new.positions is None else new.positions,
        old.loaded_in if new.loaded_in is None else new.loaded_in,
        old.bonus if new.bonus is None else new.bonus,
        old.power_spent if new.power_spent is None else new.power_spent,
        old.prepared if new.prepared is None else new.prepared,
        old.removed if new.removed is None else new.removed,
        old.turn if new.turn is None else new.turn,
        old.opponent if new.opponent is None else new.opponent,
        old.reason if new.reason is None else new.reason,
        old.auto_parry if new.auto_parry is None else new.auto_parry,
        old.struck if new.struck is None else new.struck,
    )


class _HasId(Protocol):
    @property
    def id(self) -> str: ...


Item = TypeVar("Item", bound=_HasId)


def _put_or_dropped(items: tuple[Item, ...], new: Item | str) -> tuple[Item, ...]:
    """Put an item in place of the one with its id, or else at the end. Given only an id, drop that item."""
    if isinstance(new, str):
        return tuple(item for item in items if item.id != new)
    for index, item in enumerate(items):
        if item.id == new.id:
            return (*items[:index], new, *items[index + 1 :])
    return (*items, new)
