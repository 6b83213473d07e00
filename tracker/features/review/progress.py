"""How a fight went: hits, strength and morale at its start and at the end of each round."""

from collections import defaultdict
from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

from tracker.core.experience.effective_log import Hindsight, effective_log
from tracker.core.fight import side_morale
from tracker.core.fight.history import History
from tracker.core.fight.seats import Seat
from tracker.core.fight.state import Fight, Status
from tracker.core.fight.visibility.preparation import Preparation
from tracker.core.fight.visibility.review import Numbers, SeenCombatant, seen_morale, seen_roster

# A value for the start, and one for each round. It is None where there is none, or it is secret.
Series = list[int | None]


class CombatantProgress(NamedTuple):
    """A combatant as it was last seen, with the hits that it had `left` in each round."""

    name: str
    hits: int
    status: Status
    left: Series


class SideProgress(NamedTuple):
    """How many of a side fight, their hits as a percentage of all its hits, and their chance to hold."""

    side: str
    fighting: Series
    strength: Series
    morale: Series


class Progress(NamedTuple):
    rounds: range
    combatants: list[CombatantProgress]
    sides: list[SideProgress]


def fight_progress(history: History, seat: Seat) -> Progress:
    """Return how things stood in each round. A voided or amended wound counts as it was corrected."""
    rounds = range(history.opening.round, history.fight.round + 1)
    combatants: dict[str, CombatantProgress] = {}
    sides: dict[str, SideProgress] = {}

    def blank() -> Series:
        return [None] * (len(rounds) + 1)

    for index, fight in enumerate(_start_and_round_ends(history, seat)):
        morale = _chances_to_hold(fight, seat)
        for side, members in _members_by_side(fight, seat).items():
            progress = sides.setdefault(side, SideProgress(side, blank(), blank(), blank()))
            progress.fighting[index] = sum(member.fighting for member in members.values())
            progress.strength[index] = _strength(list(members.values()))
            progress.morale[index] = morale.get(side)
            for who, member in members.items():
                if numbers := member.numbers:
                    left = combatants[who].left if who in combatants else blank()
                    left[index] = 0 if member.status == "dead" else _hits_left(numbers)
                    combatants[who] = CombatantProgress(member.name, numbers.hits, member.status, left)
    return Progress(rounds, list(combatants.values()), list(sides.values()))


def _start_and_round_ends(history: History, seat: Seat) -> Iterator[Fight]:
    yield Preparation(history, seat).applied(history.opening, 0)
    reached = history.opening.round  # a hand edit can make a round come twice
    log = list(effective_log(history))
    hindsight = Hindsight(history, log)
    for entry in log:
        while reached < min(entry.after.round, history.fight.round):
            reached += 1
            yield hindsight.fight(entry.after, entry.record.n)
    yield history.fight


def _members_by_side(fight: Fight, seat: Seat) -> dict[str, dict[str, SeenCombatant]]:
    sides: dict[str, dict[str, SeenCombatant]] = defaultdict(dict)
    for who, combatant in seen_roster(fight, seat).items():
        if combatant.arrived and not combatant.removed:
            sides[combatant.side][who] = combatant
    return sides


def _hits_left(numbers: Numbers) -> int:
    return max(0, numbers.hits - numbers.hits_taken)


def _strength(members: list[SeenCombatant]) -> int | None:
    """Return the percentage of a side's hits that is still in the fight, if all its numbers are known."""
    left = full = 0
    for member in members:
        if member.numbers is None:
            return None
        full += member.numbers.hits
        if member.fighting:
            left += _hits_left(member.numbers)
    return round(100 * left / full)


def _chances_to_hold(fight: Fight, seat: Seat) -> dict[str, int]:
    return {
        side: round(fmean(side_morale.chances_of(fight, member, morale).holds for member in morale.checkers))
        for side, morale in seen_morale(fight, seat).items()
        if morale.checkers
    }
