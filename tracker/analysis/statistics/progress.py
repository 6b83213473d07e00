"""How a fight went: hits, strength and morale at its start and at the end of each round."""

from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

from tracker.analysis.secrecy import sight_of
from tracker.analysis.statistics.effective_log import effective_log
from tracker.fight import side_morale
from tracker.fight.history import History
from tracker.fight.seats import Seat
from tracker.fight.state import Combatant, Fight, Status
from tracker.fight.views import Sight

# A value for the start, and one for each round. It is None where there is none, or it is secret.
Series = list[int | None]


class CombatantProgress(NamedTuple):
    name: str
    side: str
    hits: int
    status: Status
    left: Series


class SideProgress(NamedTuple):
    """A side: how many fight, their hits as a percentage of all its hits, and their chance to hold."""

    side: str
    fighting: Series
    strength: Series
    morale: Series


class Progress(NamedTuple):
    rounds: range
    lives: list[CombatantProgress]
    fortunes: list[SideProgress]


def fight_progress(history: History, seat: Seat) -> Progress:
    """As things stood then: a correction shows from the round in which it was made."""
    rounds = range(history.opening.round, history.fight.round + 1)
    lives: dict[str, CombatantProgress] = {}
    fortunes: dict[str, SideProgress] = {}

    def blank() -> Series:
        return [None] * (len(rounds) + 1)

    for place, fight in enumerate(_round_ends(history)):
        sight = sight_of(fight, seat)
        morale = _morale(fight) if seat.role == "gm" else {}
        for side, members in _sides(sight).items():
            fortune = fortunes.get(side) or fortunes.setdefault(
                side, SideProgress(side, blank(), blank(), blank())
            )
            known = [one for one in members if sight.knows(one.id)]
            fortune.fighting[place] = sum(one.fighting for one in members)
            fortune.strength[place] = _strength(members) if len(known) == len(members) else None
            fortune.morale[place] = morale.get(side)
            for one in known:
                left = lives[one.id].left if one.id in lives else blank()
                left[place] = _hits_left(one)
                lives[one.id] = CombatantProgress(one.name, side, one.sheet.hits, one.status, left)
    return Progress(rounds, list(lives.values()), list(fortunes.values()))


def _round_ends(history: History) -> Iterator[Fight]:
    yield history.opening
    for each in effective_log(history):
        yield from [each.after] * (each.after.round - each.before.round)
    yield history.fight


def _sides(sight: Sight) -> dict[str, list[Combatant]]:
    sides: dict[str, list[Combatant]] = {}
    for one in sight.fight.combatants:
        if sight.fight.arrived(one) and sight.sees(one.id):
            sides.setdefault(one.sheet.side, []).append(one)
    return sides


def _hits_left(one: Combatant) -> int:
    taken = sum(each.wound.hits for each in one.injuries)  # far cheaper than adding up whole wounds
    return 0 if one.health == "dead" else max(0, one.sheet.hits - taken)


def _strength(members: list[Combatant]) -> int:
    left = sum(_hits_left(one) for one in members if one.fighting)
    return round(100 * left / sum(one.sheet.hits for one in members))


def _morale(fight: Fight) -> dict[str, int]:
    return {
        side: round(fmean(side_morale.chances_of(fight, one, spirit).holds for one in spirit.checkers))
        for side, spirit in side_morale.morale_by_side(fight).items()
        if spirit.checkers
    }
