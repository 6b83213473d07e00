"""Percentile dice."""

from collections.abc import Sequence
from typing import Literal

from attrs import frozen

from tracker.core.rules.ruleset import DiceRules

# A flat roll is one die. A high one is open-ended upward, and an open one in both directions.
Openness = Literal["flat", "high", "open"]


@frozen
class Roll:
    """The dice of one roll as they fell.

    In a `low` roll, the later dice are subtracted from the first. `auto` has the indexes of the dice that
    the tracker rolled.
    """

    dice: tuple[int, ...]
    low: bool = False
    auto: tuple[int, ...] = ()

    @property
    def natural(self) -> int:
        return self.dice[0]

    @property
    def open_ended(self) -> bool:
        return len(self.dice) > 1

    @property
    def total(self) -> int:
        return self.dice[0] - sum(self.dice[1:]) if self.low else sum(self.dice)


def goes_low(rules: DiceRules, openness: Openness, natural: int) -> bool:
    """Return whether the dice that follow this first one are subtracted."""
    return openness == "open" and natural <= rules.low


def needs_another(rules: DiceRules, openness: Openness, dice: Sequence[int]) -> bool:
    """Return whether the roll needs another die after these."""
    if not dice:
        return True
    if openness == "flat":
        return False
    return dice[-1] >= rules.high or (len(dice) == 1 and goes_low(rules, openness, dice[0]))
