"""Whether a creature keeps fighting."""

from collections import Counter
from typing import NamedTuple

from tracker.core.rules.ruleset import Losses, MoraleRules
from tracker.core.rules.sums import Part, Sum, nonzero
from tracker.core.rules.terms import Outcome


class Strength(NamedTuple):
    """How many of a side, or of all its foes, are still in the fight, and how many are out of it."""

    standing: int = 0
    out: int = 0
    leader_out: bool = False

    def lost(self, steps: tuple[Losses, ...]) -> list[Losses]:
        """Return the steps whose share of losses has been reached."""
        whole = self.standing + self.out
        return [step for step in steps if whole and self.out * 100 >= step.share * whole]


class Chances(NamedTuple):
    """How many of a hundred rolls lead to each outcome."""

    holds: int
    withdraws: int
    flees: int
    surrenders: int


def score(rules: MoraleRules, level: int, adjustment: int, fixed: int | None) -> int:
    """Return the number that a morale roll must not exceed. A `fixed` score replaces the formula."""
    return rules.base + rules.per_level * level + adjustment if fixed is None else fixed


def situation(rules: MoraleRules, own: Strength, foes: Strength) -> Sum:
    """Return the modifiers on a morale roll. A positive one makes the check harder."""
    outnumbered = foes.standing > own.standing
    badly = outnumbered and foes.standing >= own.standing * rules.bad_odds
    return nonzero(
        [
            Part("friends-out", rules.friend_out * own.out, basis=own.out),
            *(Part("own-losses", step.modifier, basis=step.share) for step in own.lost(rules.own_losses)),
            Part("leader-out", rules.leader_out if own.leader_out else 0),
            Part("outnumbered", rules.outnumbered if outnumbered else 0),
            Part("badly-outnumbered", rules.badly_outnumbered if badly else 0, basis=rules.bad_odds),
            Part("foes-out", rules.foe_out * foes.out, basis=foes.out),
            *(Part("foe-losses", step.modifier, basis=step.share) for step in foes.lost(rules.foe_losses)),
            Part("superior", rules.superior if own.standing > foes.standing else 0),
        ]
    )


def alarms(rules: MoraleRules, own: Strength) -> tuple[str, ...]:
    """Return the reasons to suggest a check: each share of losses reached, and `leader` if one is out."""
    losses = tuple(str(step.share) for step in own.lost(rules.own_losses))
    return (*losses, "leader") if own.leader_out else losses


def outcome(
    rules: MoraleRules,
    over_by: int,
    check: int,
    *,
    cornered: bool = False,
    outpaced: bool = False,
    quarter: bool = True,
) -> Outcome:
    """Return what a creature does whose roll exceeds its score by `over_by`.

    `check` is the number of this check, from 1. An `outpaced` creature is too slow to flee, and one that
    expects no `quarter` never surrenders.
    """
    if over_by <= 0:
        return "fanatic" if check >= rules.checks else "holds"
    if over_by <= rules.withdraws:
        return "withdraws"
    if not quarter:
        return "fanatic" if cornered else "flees"
    return "flees" if over_by <= rules.flees and not (cornered or outpaced) else "surrenders"


def chances(
    rules: MoraleRules, score: int, modifier: int, *, cornered: bool = False, quarter: bool = True
) -> Chances:
    """Return the chance of each outcome of a check with this score and modifier. A fanatic holds."""

    def rolls_within(margin: int) -> int:
        return max(0, min(100, score - modifier + margin))

    holds, withdraws = rolls_within(0), rolls_within(rules.withdraws)
    flees = max(withdraws, rolls_within(rules.flees))
    rolls = Counter({"holds": holds, "withdraws": withdraws - holds})
    beyond_flight = max(rules.withdraws, rules.flees) + 1
    for over_by, count in ((rules.flees, flees - withdraws), (beyond_flight, 100 - flees)):
        rolls[outcome(rules, over_by, 1, cornered=cornered, quarter=quarter)] += count
    return Chances(rolls["holds"] + rolls["fanatic"], rolls["withdraws"], rolls["flees"], rolls["surrenders"])
