"""Every way that a roll can fall, with its chance."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from tracker.core.rules import movement
from tracker.core.rules.dice import Openness, Roll, goes_low, needs_another
from tracker.core.rules.ruleset import DiceRules, Ruleset

FACES = range(1, 101)
# An open-ended roll is followed until going on is less likely than this.
NEGLIGIBLE = 1e-12
ROUGHLY = 0.01  # the same for an estimate, which is then much quicker

# For each special first die (or 0), total, and whether there are several dice: sample dice and the chance.
_MergedRolls = dict[tuple[int, int, bool], tuple[tuple[int, ...], float]]


class RollChance(NamedTuple):
    """The chance of all rolls that count as the same as `example`."""

    example: Roll
    natural: int
    total: int
    open_ended: bool
    chance: float


@lru_cache(maxsize=32)
def roll_chances(
    rules: DiceRules,
    openness: Openness,
    special: frozenset[int] = frozenset(),
    negligible: float = NEGLIGIBLE,
) -> tuple[RollChance, ...]:
    """Return the chances, which add up to 1, for a roll of this kind.

    Open-ended rolls count as the same if they have the same total, unless their natural roll is `special`.
    """
    finished: _MergedRolls = {}
    unfinished: list[tuple[tuple[int, ...], float]] = [((), 1.0)]
    while sum(chance for _dice, chance in unfinished) >= negligible:
        continuing: _MergedRolls = {}
        for earlier_dice, chance in unfinished:
            for face in FACES:
                dice = (*earlier_dice, face)
                merged = continuing if needs_another(rules, openness, dice) else finished
                apart = dice[0] in special or goes_low(rules, openness, dice[0])
                key = (dice[0] if apart else 0, sum(dice), len(dice) > 1)
                sample, chance_so_far = merged.get(key, (dice, 0.0))
                merged[key] = sample, chance_so_far + chance / len(FACES)
        unfinished = list(continuing.values())
    rolls = (
        (Roll(dice, goes_low(rules, openness, dice[0])), chance)
        for dice, chance in (*finished.values(), *unfinished)
    )
    return tuple(
        RollChance(roll, roll.natural, roll.total, roll.open_ended, chance) for roll, chance in rolls
    )


def closing_chances(
    rules: Ruleset, move: int, way: movement.Closing, bonus: int, negligible: float = NEGLIGIBLE
) -> dict[int, float]:
    """Return the chance of each penalty with which a run arrives. The rest, up to 1, falls short.

    `bonus` is all that is added to the roll for the manoeuvre.
    """
    results, penalties = defaultdict[int, float](float), defaultdict[int, float](float)
    for roll in roll_chances(rules.dice, "open", negligible=negligible):
        results[movement.manoeuvre_result(rules.manoeuvres, roll.total + bonus)] += roll.chance
    for percent, chance in results.items():
        if (run := movement.closing(rules.closing_in, move, way.feet, way.pace, max(0, percent))).reaches:
            penalties[run.penalty] += chance
    return penalties
