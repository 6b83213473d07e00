"""Shooting into melee."""

from collections.abc import Sequence
from itertools import accumulate

from tracker.core.rules.ruleset import ShootingRules


def picked_partner(weights: Sequence[int], roll: int) -> int:
    """Return the index of the melee partner whom a d100 picks. The first takes the lowest numbers."""
    whole = sum(weights)
    return next(
        index for index, cumulative in enumerate(accumulate(weights)) if roll <= cumulative * 100 // whole
    )


def diverted(rules: ShootingRules, penalty: int, roll: int) -> bool:
    """Return whether a shot into melee with this penalty goes to someone other than its target."""
    return roll <= penalty * rules.divert_share // 100
