"""The arithmetic of special attacks: overrolls, several attacks, shots into melee, and subduing."""

from collections.abc import Sequence
from itertools import accumulate

from attrs import evolve

from tracker.core.rules.dice import Roll
from tracker.core.rules.ruleset import Ruleset, SeveralRules, ShootingRules, SubduingRules
from tracker.core.rules.terms import SEVERITIES, Grip
from tracker.core.rules.wounds import Wound


def totals_to_read(rules: Ruleset, total: int, open_ended: bool) -> range:
    """Return the total and its overrolls, which are what remains of it beyond the top of the table.

    The caller stops at the first that misses.
    """
    when = rules.overrolls.when
    overrolls = when == "over-top" or (when == "open-ended" and open_ended)
    if overrolls and total > rules.attack.top:
        return range(total, 0, -rules.attack.top)
    return range(total, total + 1)


# Several attacks with one weapon in one action


def share_of(ob: int, attacks: int, split: tuple[int, ...], place: int) -> int:
    """Return the OB of the attack with the index `place`.

    A free split keeps its proportions if the OB has changed since the declaration.
    """
    if ob < 0:
        return ob
    if place < len(split):
        return ob * split[place] // sum(split)
    return ob // attacks


def may_open(rules: SeveralRules, attacks: int, place: int) -> bool:
    """Return whether the roll of the attack with the index `place` is open-ended."""
    return rules.all_open_ended or attacks == 1 or place == 0


def highest_severity(rules: SeveralRules, attacks: int, grip: Grip) -> str:
    """Return the highest severity that each of so many attacks can cause."""
    if not rules.cap_criticals or grip == "unarmed":
        return SEVERITIES[-1]
    return SEVERITIES[max(0, len(SEVERITIES) - attacks)]


def table_cap(rules: SeveralRules, attacks: int, grip: Grip, cap: int) -> int:
    """Return the highest total that each of so many attacks can reach. Only unarmed ones are lowered."""
    if not rules.cap_criticals or grip != "unarmed":
        return cap
    steps = [cap, *sorted((lower for lower in rules.unarmed_caps if lower < cap), reverse=True)]
    return steps[min(attacks, len(steps)) - 1]


# Shooting into melee


def picked_partner(weights: Sequence[int], roll: int) -> int:
    """Return the index of the melee partner whom a d100 picks. The first takes the lowest numbers."""
    whole = sum(weights)
    return next(
        index for index, cumulative in enumerate(accumulate(weights)) if roll <= cumulative * 100 // whole
    )


def diverted(rules: ShootingRules, penalty: int, roll: int) -> bool:
    """Return whether a shot into melee with this penalty goes to someone other than its target."""
    return roll <= penalty * rules.divert_share // 100


# Subduing, which is striking to knock out


def can_soften(rules: SubduingRules, table: str, roll: Roll) -> bool:
    """Return whether the attacker may choose a milder result than this critical roll gives."""
    return table in rules.tables and roll.natural != rules.accident


def softened(chosen: Wound, rolled: Wound) -> Wound:
    """Return the chosen wound with no more hits or penalties than the rolled one, and no death."""
    return evolve(
        chosen,
        hits=min(chosen.hits, rolled.hits),
        penalty=max(chosen.penalty, rolled.penalty),
        passing=chosen.passing if chosen.penalties >= rolled.penalties else rolled.passing,
        out=chosen.out or chosen.lethal,
        dead=False,
        dies_in=0,
    )
