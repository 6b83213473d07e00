"""What a side can know when it declares: its foes, who attacks whom, and where there is room."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Collection
from functools import lru_cache
from random import Random

from tracker.core.fight.melee import last_opponent
from tracker.core.fight.sheet import NEUTRAL
from tracker.core.fight.state import Combatant, Fight, Reason
from tracker.core.fight.targeting import within_reach
from tracker.core.rules.tactics import Choice, room_around

Ranking = Callable[[Combatant], tuple[int, ...]]


def _weakness(foe: Combatant) -> tuple[int, ...]:
    return (foe.sheet.hits - foe.held.hits,)


def _softness(foe: Combatant) -> tuple[int, ...]:
    return not foe.sheet.spells, foe.sheet.at


def _harmlessness(foe: Combatant) -> tuple[int, ...]:
    return foe.helpless, -max((weapon.ob for weapon in foe.sheet.weapons), default=0), -foe.sheet.level


# For each way of choosing, the foe with the least value comes first. Nothing here is a declaration.
_RANKINGS: dict[Choice, Ranking] = {"weakest": _weakness, "soft": _softness, "dangerous": _harmlessness}


@lru_cache
def _shuffled(count: int, seed: int | None, side: str) -> tuple[int, ...]:
    """Return the places in a list of so many foes, in the order in which this side looks at them."""
    places = list(range(count))
    Random(f"{seed}/{side}").shuffle(places)
    return tuple(places)


class Field:
    """The fight as those who are about to declare see it. It counts their attacks as they choose them.

    Of a foe or a player character it knows only whom that one has last struck, and never its declaration.
    Each choice takes logarithmic time, so that a battle is declared as quickly as it can be read.
    """

    def __init__(self, fight: Fight, declaring: Collection[str]) -> None:
        self.fight = fight
        self.standing = [combatant for combatant in fight.combatants if fight.engaged(combatant)]
        self.patients: set[str] = set()  # those for whom a healer has declared
        self._attackers = defaultdict[str, list[Combatant]](list)
        self._crowd = defaultdict[str, int](int)
        self._foes: dict[str, list[Combatant]] = {}
        self._wounded: dict[str, list[Combatant]] = {}
        self._queues: dict[tuple[str, Choice, bool], list[tuple[tuple[int, ...], int]]] = {}
        for combatant in self.standing:
            opponent = last_opponent(combatant)
            if opponent and self.is_foe(fight[opponent].sheet.side, combatant):
                self._attackers[opponent].append(combatant)
            if combatant.id not in declaring:
                declaration = combatant.declaration
                planned = declaration.target if declaration.action == "melee" else ""
                self._crowd[opponent if combatant.sheet.player else planned] += 1

    def is_foe(self, side: str, other: Combatant) -> bool:
        """Tell whether that side knows the other as a foe who still fights."""
        sheet = other.sheet
        hostile = sheet.side != side and NEUTRAL not in (side, sheet.side)
        return hostile and not sheet.hidden and self.fight.engaged(other)

    def foes(self, side: str) -> list[Combatant]:
        """Return a side's foes, shuffled so that the first in the list is not always the first to suffer."""
        if side not in self._foes:
            foes = [other for other in self.standing if self.is_foe(side, other)]
            self._foes[side] = [foes[place] for place in _shuffled(len(foes), self.fight.setup.seed, side)]
        return self._foes[side]

    def wounded(self, side: str) -> list[Combatant]:
        """Return those of a side whom a healer could help, the fallen included."""
        if side not in self._wounded:
            self._wounded[side] = [
                friend
                for friend in self.fight.combatants
                if friend.sheet.side == side
                and friend.injuries
                and within_reach(friend)
                and self.fight.arrived(friend)
            ]
        return self._wounded[side]

    def attackers(self, combatant: Combatant) -> list[Combatant]:
        """Return the foes whose last blow in melee was at this combatant."""
        return self._attackers.get(combatant.id, [])

    def opponent(self, combatant: Combatant) -> Combatant | None:
        """Return the foe whom the combatant has last struck in melee, if it still stands."""
        foe = self.fight.roster.get(last_opponent(combatant))
        return foe if foe and self.is_foe(combatant.sheet.side, foe) else None

    def has_room(self, foe: Combatant) -> bool:
        return self._crowd[foe.id] < room_around(self.fight.rules.auto, foe.size)

    def close_with(self, foe: Combatant) -> None:
        self._crowd[foe.id] += 1

    def target_for(
        self, combatant: Combatant, choice: Choice, *, melee: bool
    ) -> tuple[Combatant, Reason] | None:
        """Return the foe that the combatant goes for, and why. In melee there must be room beside it."""
        if melee and (foe := self.opponent(combatant)) and self.has_room(foe):
            return foe, "engaged"
        if melee or choice == "attacker":
            for foe in self.attackers(combatant):
                if not melee or self.has_room(foe):
                    return foe, "attacked"
        foe = self._first(combatant.sheet.side, choice, melee)
        return (foe, "free" if choice == "attacker" else choice) if foe else None

    def _first(self, side: str, choice: Choice, melee: bool) -> Combatant | None:
        foes = self.foes(side)
        rank = _RANKINGS.get(choice, lambda foe: (self._crowd[foe.id],))
        if (key := (side, choice, melee)) not in self._queues:
            self._queues[key] = sorted((rank(foe), place) for place, foe in enumerate(foes))
        queue = self._queues[key]
        while queue:
            value, place = queue[0]
            if melee and not self.has_room(foes[place]):
                heapq.heappop(queue)
            elif choice == "attacker" and value != (now := rank(foes[place])):
                heapq.heapreplace(queue, (now, place))
            else:
                return foes[place]
        return None
