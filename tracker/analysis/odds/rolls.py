"""Every way that a roll can fall, with its chance."""

from functools import lru_cache
from typing import NamedTuple

from tracker.rules.dice import Openness, Roll, needs_another
from tracker.rules.ruleset import DiceRules

FACES = range(1, 101)
# An open-ended roll is followed until going on is less likely than this.
NEGLIGIBLE = 1e-12

_Found = dict[tuple[int, int, bool], tuple[tuple[int, ...], float]]


class RollChance(NamedTuple):
    """All rolls with this total and this natural roll, of which `roll` is one."""

    roll: Roll
    natural: int
    total: int
    open_ended: bool
    chance: float


@lru_cache(maxsize=32)
def roll_chances(
    rules: DiceRules, openness: Openness, special: frozenset[int] = frozenset()
) -> tuple[RollChance, ...]:
    """Of a flat or a high open-ended roll, which are all that an attack has. The chances add up to 1.

    Open-ended rolls count as one if they have the same total, unless their natural roll is `special`.
    """
    ended: _Found = {}
    going: list[tuple[tuple[int, ...], float]] = [((), 1.0)]
    while going:
        further: _Found = {}
        for before, chance in going:
            for face in FACES:
                dice = (*before, face)
                found = further if needs_another(rules, openness, dice) else ended
                key = (dice[0] * (dice[0] in special), sum(dice), bool(before))
                first, so_far = found.get(key, (dice, 0.0))
                found[key] = first, so_far + chance / len(FACES)
        going = list(further.values())
        if sum(chance for _dice, chance in going) < NEGLIGIBLE:
            break
    rolls = ((Roll(dice), chance) for dice, chance in (*ended.values(), *going))
    return tuple(
        RollChance(roll, roll.natural, roll.total, roll.open_ended, chance) for roll, chance in rolls
    )
