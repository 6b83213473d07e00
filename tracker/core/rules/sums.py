"""Sums that show their work: OB, DB and the like are lists of named parts."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from operator import attrgetter

from attrs import frozen

from tracker.core.rules.ruleset import AttackRules, ChangeRules, Modifier
from tracker.core.rules.terms import Action, Kind

# The OB modifiers that follow from the fight or have a key of their own; the GM picks any others.
AUTOMATIC = ("flank", "rear", "stunned", "down", "prone", "surprise")


@frozen
class Part:
    """One term of a sum.

    `key` says what kind of term it is, `label` is a user's name for it (an effect's, for example), and
    `basis` is the figure that the value was worked out from.
    """

    key: str
    value: int
    label: str = ""
    basis: int = 0


Sum = tuple[Part, ...]

_value = attrgetter("value")


def total(parts: Iterable[Part]) -> int:
    return sum(map(_value, parts))


def nonzero(parts: Iterable[Part]) -> Sum:
    return tuple(filter(_value, parts))


@lru_cache(maxsize=1024)
def parts_for(**values: int) -> Sum:
    """Return a part for each value that is not zero, under its key."""
    return tuple([Part(key, value) for key, value in values.items() if value])


def adjusted(parts: Sum, key: str, to: int | None, basis: int = 0) -> Sum:
    """Return the sum with one more part that brings it to the total `to`, if that is given."""
    difference = 0 if to is None else to - total(parts)
    return (*parts, Part(key, difference, basis=basis)) if difference else parts


def counting(modifiers: Mapping[str, Modifier], names: Iterable[str], kind: Kind) -> list[str]:
    """Return the named modifiers that apply to this kind of attack. Of each group, only the best does."""
    best: dict[tuple[str, str], str] = {}
    for name in names:
        modifier = modifiers.get(name)
        if modifier and kind in modifier.kinds:
            group = (modifier.group, "" if modifier.group else name)
            if group not in best or modifier.value > modifiers[best[group]].value:
                best[group] = name
    return list(best.values())


def hits_lost_penalty(rules: AttackRules, taken: int, hits: int) -> int:
    """Return the OB penalty of a combatant who has taken so many of their hits."""
    reached = [step.penalty for step in rules.hits_lost if taken * 100 > step.over * hits]
    return min(reached) if reached else 0


def change_penalty(rules: ChangeRules, was: Action, now: Action, *, manoeuvre: bool = False) -> int:
    """Return the penalty on an attack or manoeuvre for changing the declared action."""
    usual = rules.manoeuvre if manoeuvre else rules.attack
    return next((change.penalty for change in rules.special if (change.was, change.now) == (was, now)), usual)
