"""The few primitive changes of which every record's consequences are made, and `evolve`.

Applying them needs no rules, dice, clock or files, so an old fight always reads the same.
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
    Setup,
    Step,
    Turn,
)
from tracker.rules.ruleset import Ruleset


@frozen
class Join:
    combatant: Combatant


@frozen
class Set:
    """New values for some of a combatant's attributes."""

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


@frozen
class Put:
    """An injury, effect or delivery is added, or replaces the one with its id."""

    who: str
    injury: Injury | None = None
    effect: Effect | None = None
    delivery: DelayedSpell | None = None


@frozen
class Drop:
    """The injury, effect or delivery with this id is gone."""

    who: str
    injury: str = ""
    effect: str = ""
    delivery: str = ""


@frozen
class Clock:
    """A new round also gives everyone a fresh turn."""

    round: Count
    step: Step
    ended: bool = False


@frozen
class Configure:
    setup: Setup | None = None
    rules: Ruleset | None = None


Change = Join | Set | Put | Drop | Clock | Configure

SETTABLE = tuple(each.name for each in attrs.fields(Set) if each.name != "who")
_PLACES = {name: place for place, name in enumerate(attrs.fields_dict(Combatant))}
_fields_of = attrgetter(*_PLACES)


def evolve(fight: Fight, changes: Iterable[Change]) -> Fight:
    """The fight after these changes."""
    setup, rules, roster = fight.setup, fight.rules, fight.roster.copy()
    clock: Clock | Fight = fight
    for change in changes:
        match change:
            case Set() | Put() | Drop():
                roster[change.who] = changed(roster[change.who], change)
            case Join(combatant):
                roster[combatant.id] = combatant
            case Clock():
                if change.round != clock.round:
                    roster = {who: _fresh(each) for who, each in roster.items()}
                clock = change
            case Configure():
                setup, rules = change.setup or setup, change.rules or rules
            case _:
                assert_never(change)
    return Fight(setup, rules, roster, clock.round, clock.step, clock.ended)


def touched_by(changes: Iterable[Change]) -> list[str]:
    """The id of the combatant that each change is to, if it is to one."""
    return [
        each.combatant.id if isinstance(each, Join) else each.who
        for each in changes
        if not isinstance(each, Clock | Configure)
    ]


def changed(one: Combatant, change: Set | Put | Drop) -> Combatant:
    values: dict[str, Any]
    match change:
        case Set():
            values = {name: value for name in SETTABLE if (value := getattr(change, name)) is not None}
        case Put():
            values = {
                "injuries": _with(one.injuries, change.injury),
                "effects": _with(one.effects, change.effect),
                "deliveries": _with(one.deliveries, change.delivery),
            }
        case Drop():
            values = {
                "injuries": _without(one.injuries, change.injury),
                "effects": _without(one.effects, change.effect),
                "deliveries": _without(one.deliveries, change.delivery),
            }
        case _:
            assert_never(change)
    return _but(one, values)


class Identified(Protocol):
    @property
    def id(self) -> str: ...


Item = TypeVar("Item", bound=Identified)


def _with(items: tuple[Item, ...], new: Item | None) -> tuple[Item, ...]:
    if new is None:
        return items
    if any(each.id == new.id for each in items):
        return tuple(new if each.id == new.id else each for each in items)
    return (*items, new)


def _without(items: tuple[Item, ...], gone: str) -> tuple[Item, ...]:
    return tuple(each for each in items if each.id != gone) if gone else items


def _fresh(one: Combatant) -> Combatant:
    return one if one.turn is FRESH_TURN else _but(one, {"turn": FRESH_TURN})


def _but(one: Combatant, values: dict[str, Any]) -> Combatant:
    """As `attrs.evolve` in half the time, since opening a fight replays every change."""
    fields = list(_fields_of(one))
    for name, value in values.items():
        fields[_PLACES[name]] = value
    return Combatant(*fields)
