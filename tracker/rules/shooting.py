"""Shooting into melee."""

from collections.abc import Sequence
from itertools import accumulate

from tracker.rules.ruleset import ShootingRules


def picked_partner(weights: Sequence[int], roll: int) -> int:
    """The place of the partner whom a d100 picks; the first named take the lowest numbers."""
    whole = sum(weights)
    return next(place for place, upto in enumerate(accumulate(weights)) if roll <= upto * 100 // whole)


def diverted(rules: ShootingRules, penalty: int, roll: int) -> bool:
    return roll <= penalty * rules.divert_share // 100
