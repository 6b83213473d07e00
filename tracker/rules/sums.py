"""Sums that show their work: OB, DB and the like are lists of named parts."""

from collections.abc import Iterable, Mapping

from attrs import frozen

from tracker.rules.ruleset import AttackRules, ChangeRules, Modifier
from tracker.rules.terms import Action, Kind

# The OB modifiers that follow from the fight or have a key of their own; the GM picks any others.
AUTOMATIC = ("flank", "rear", "stunned", "down", "prone", "surprise")


@frozen
class Part:
    """`label` is a user's name for it, such as an effect's; `basis` the figure that it came from."""

    key: str
    value: int
    label: str = ""
    basis: int = 0


Sum = tuple[Part, ...]


def total(parts: Iterable[Part]) -> int:
    return sum(part.value for part in parts)


def nonzero(parts: Iterable[Part]) -> Sum:
    return tuple(part for part in parts if part.value)


def adjusted(parts: Sum, key: str, to: int | None, basis: int = 0) -> Sum:
    """The sum with one more part that brings it to a given total."""
    if to is None:
        return parts
    return parts + nonzero([Part(key, to - total(parts), basis=basis)])


def counting(modifiers: Mapping[str, Modifier], names: Iterable[str], kind: Kind) -> list[str]:
    """Those of the named modifiers that count: of each group, only the best."""
    best: dict[tuple[str, str], str] = {}
    for name in names:
        modifier = modifiers.get(name)
        if modifier and kind in modifier.kinds:
            group = (modifier.group, "" if modifier.group else name)
            if group not in best or modifier.value > modifiers[best[group]].value:
                best[group] = name
    return list(best.values())


def hits_lost_penalty(rules: AttackRules, taken: int, hits: int) -> int:
    return min((each.penalty for each in rules.hits_lost if taken * 100 > each.over * hits), default=0)


def change_penalty(rules: ChangeRules, was: Action, now: Action, *, manoeuvre: bool = False) -> int:
    usual = rules.manoeuvre if manoeuvre else rules.attack
    return next((each.penalty for each in rules.special if (each.was, each.now) == (was, now)), usual)
