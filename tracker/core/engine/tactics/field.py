"""What a side can know when it declares: its foes, who attacks whom, and where there is room."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from functools import lru_cache
from itertools import islice
from random import Random
from typing import NamedTuple

from tracker.core.engine.tactics import figures
from tracker.core.engine.tactics.figures import HEAD_ON, Angle, Figure, Prospect, Strike
from tracker.core.engine.tactics.harm import Gauge
from tracker.core.engine.tactics.kinds import Arms
from tracker.core.fight import order, places
from tracker.core.fight.melee import last_opponent
from tracker.core.fight.modifiers import condition_modifiers
from tracker.core.fight.sheet import NEUTRAL
from tracker.core.fight.state import Combatant, Fight, Reason
from tracker.core.fight.targeting import within_reach
from tracker.core.rules.sums import total
from tracker.core.rules.tactics import Choice, relieves_danger, room_around
from tracker.core.rules.terms import Rank

PARRY_STEP = 10
_RANKS: tuple[Rank, ...] = ("front", "back")
_LIKELY_PARRY = 30  # the most that a foe who can attack is expected to parry, in percent of what it may
_ROUNDS_AHEAD = 3.5  # in which one can expect to stand and strike, in an even fight
_EQUALLY_FAR = 100  # to one who shoots, all foes within each so many feet

# How far a foe is, how little it is wanted, and its place in the shuffled list, which settles ties.
_Queued = tuple[int, tuple[float, ...], int, Combatant]


def is_foe(fight: Fight, side: str, other: Combatant) -> bool:
    """Tell whether that side knows the other as a foe who still fights."""
    sheet = other.sheet
    hostile = sheet.side != side and NEUTRAL not in (side, sheet.side)
    return hostile and not sheet.hidden and fight.engaged(other)


def caught(fight: Fight, side: str, target: Combatant) -> list[Combatant]:
    """Return the foes whom a ball catches: its target, and the ruleset's number of those in that place."""
    near = (
        other
        for other in fight.roster.values()
        if other.id != target.id and other.away == target.away and is_foe(fight, side, other)
    )
    return [target, *islice(near, fight.rules.auto.ball_targets - 1)]


@lru_cache
def _shuffled(count: int, seed: int | None, side: str) -> tuple[int, ...]:
    """Return the places in a list of so many foes, in the order in which this side looks at them."""
    places = list(range(count))
    Random(f"{seed}/{side}").shuffle(places)
    return tuple(places)


class Stance(NamedTuple):
    """What anyone can see of a combatant as the round opens."""

    figure: Figure
    modifier: int  # on its OB, from wounds and effects
    hits: int  # those that it has left, rounded up to a quarter of all
    able: bool  # to attack
    parry: int  # the points that it is expected to put against its foe
    opponent: str  # whom it has last struck in melee


class _Stances(dict[str, Stance]):
    """Everyone's stance by id, each worked out when it is first asked for."""

    def __init__(self, fight: Fight, gauge: Gauge) -> None:
        self._fight, self._gauge = fight, gauge

    def __missing__(self, who: str) -> Stance:
        fight, combatant = self._fight, self._fight[who]
        figure, hits = figures.figure_of(self._gauge, combatant), combatant.sheet.hits
        modifier, able = total(condition_modifiers(fight, combatant)), not order.hindrance(fight, combatant)
        left = hits - min(3, combatant.held.hits * 4 // hits) * hits // 4
        share = min(_LIKELY_PARRY, figure.tactics.parry) if able else 100
        parry = max(0, figure.parry_limit + modifier) * share // 100 // PARRY_STEP * PARRY_STEP
        self[who] = stance = Stance(figure, modifier, left, able, parry, last_opponent(combatant))
        return stance


class Field:
    """The fight as those who are about to declare see it. It counts their attacks as they choose them.

    Of a foe or a player character it knows only whom that one has last struck, and never its declaration.
    Each choice takes logarithmic time, so that a battle is declared as quickly as it can be read.
    """

    def __init__(self, fight: Fight, gauge: Gauge, declaring: Collection[str]) -> None:
        self.fight, self.gauge, self.declaring = fight, gauge, declaring
        self.standing = [combatant for combatant in fight.combatants if fight.engaged(combatant)]
        self.stances = _Stances(fight, gauge)
        self.spoken_for: set[str] = set()  # those on whom a healing or an effect has been declared
        self._attackers = defaultdict[str, list[Combatant]](list)
        self._crowd = defaultdict[str, int](int)
        self._in_melee = defaultdict[str, int](int)  # by side
        self._opponents: dict[str, Combatant] = {}
        self._foes: dict[str, list[Combatant]] = {}
        self._wounded: dict[str, list[Combatant]] = {}
        self._shooters: dict[str, set[int]] = {}
        self._odds: dict[str, float] = {}
        self._guards: dict[tuple[str, int], list[str]] = {}
        self._queues: dict[tuple[str, int, Choice, Rank | None], list[_Queued]] = {}
        for combatant in self.standing:
            opponent = last_opponent(combatant)
            if struck := fight.roster.get(opponent):
                if is_foe(fight, struck.sheet.side, combatant):
                    self._attackers[opponent].append(combatant)
                if is_foe(fight, combatant.sheet.side, struck):
                    self._opponents[combatant.id] = struck
            if combatant.id not in declaring:
                declaration = combatant.declaration
                planned = declaration.target if declaration.action == "melee" else ""
                if foe_id := opponent if combatant.sheet.player and not combatant.reason else planned:
                    self.close_with(combatant, fight[foe_id])

    def foes(self, side: str) -> list[Combatant]:
        """Return a side's foes, shuffled so that the first in the list is not always the first to suffer."""
        if side not in self._foes:
            foes = [other for other in self.standing if is_foe(self.fight, side, other)]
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
                and relieves_danger(self.fight.rules.auto, friend.held, friend.sheet.hits, friend.held)
                and within_reach(friend)
                and self.fight.arrived(friend)
            ]
        return self._wounded[side]

    def shooters(self, side: str) -> set[int]:
        """Return the places of those of a side who would rather shoot or cast than close in, and can."""
        if side not in self._shooters:
            self._shooters[side] = {
                other.away
                for other in self.standing
                if other.sheet.side == side and not other.sheet.hidden and self._can_shoot(other)
            }
        return self._shooters[side]

    def _can_shoot(self, combatant: Combatant) -> bool:
        figure = self.stances[combatant.id].figure
        bolts = (spell for spell in combatant.sheet.spells if spell.weapon and combatant.can_pay_for(spell))
        return figure.tactics.prefers != "melee" and bool(figure.ranged or any(bolts))

    def attackers(self, combatant: Combatant) -> list[Combatant]:
        """Return the foes whose last blow in melee was at this combatant."""
        return self._attackers.get(combatant.id, [])

    def opponent(self, combatant: Combatant) -> Combatant | None:
        """Return the foe whom the combatant has last struck in melee, if it still stands."""
        return self._opponents.get(combatant.id)

    def rival(self, combatant: Combatant) -> Combatant | None:
        """Return a foe with whom the combatant is in melee, whichever of them has struck."""
        return self.opponent(combatant) or next(iter(self.attackers(combatant)), None)

    # What attacks are expected to do

    def worth(self, combatant: Combatant) -> float:
        return self.stances[combatant.id].figure.worth

    def rounds_ahead(self, side: str) -> float:
        """Return for how many rounds a lasting gain will serve one of this side: few if it is far ahead."""
        if side not in self._odds:
            friends = (other for other in self.standing if other.sheet.side == side)
            self._odds[side] = self._strength(self.foes(side)) / self._strength(friends)
        return _ROUNDS_AHEAD * min(1.0, self._odds[side])

    def _strength(self, combatants: Iterable[Combatant]) -> float:
        stances = (self.stances[combatant.id] for combatant in combatants)
        return sum(stance.figure.worth * stance.hits / stance.figure.sheet.hits for stance in stances)

    def strike(self, attacker: Combatant, foe: Combatant, arms: Arms, angle: Angle = HEAD_ON) -> Strike:
        if attacker.positions:
            position = attacker.position_against(foe.id)
            angle = angle._replace(position=position.position, cover=position.cover)
        return figures.strike(self.stances[attacker.id].figure, self.stances[foe.id].figure, arms, angle)

    def prospects(
        self, attacker: Combatant, foe: Combatant, strike: Strike, modifier: int = 0, attacks: int = 0
    ) -> Callable[[int], Prospect]:
        """Return what the strike does against the foe's likely parry, for each number of points held back."""
        stance, modifier = self.stances[foe.id], self.stances[attacker.id].modifier + modifier
        parry = stance.parry if stance.opponent in ("", attacker.id) else 0
        return lambda held_back: strike.prospect(modifier - held_back, parry, stance.hits, attacks)

    def harm(self, attacker: Combatant, foe: Combatant, strike: Strike, modifier: int = 0) -> float:
        """Return the share of the foe that the strike takes if nothing is held back."""
        return self.prospects(attacker, foe, strike, modifier)(0).harm

    # Room in melee

    def crowd(self, foe: Combatant) -> int:
        """Return how many are known to attack the foe in melee this round."""
        return self._crowd[foe.id]

    def close_with(self, attacker: Combatant, foe: Combatant) -> None:
        self._crowd[foe.id] += 1
        self._in_melee[attacker.sheet.side] += foe.fighting

    def can_join(self, attacker: Combatant, foe: Combatant) -> bool:
        """Tell whether there is room beside the foe, and no front rank in the way."""
        return self._has_place(attacker, foe) and not self._is_held(attacker, foe)

    def _has_place(self, attacker: Combatant, foe: Combatant) -> bool:
        return self._has_room(foe) and not 0 < self.fight.setup.width <= self._in_melee[attacker.sheet.side]

    def _has_room(self, foe: Combatant) -> bool:
        return self._crowd[foe.id] < room_around(self.fight.rules.auto, foe.size)

    def _is_held(self, attacker: Combatant, foe: Combatant) -> bool:
        """Like `places.is_held`, by the attacks that are known and not by those that are declared."""
        fight = self.fight
        if self.stances[foe.id].figure.rank == "front":
            return False
        if (key := (foe.sheet.side, foe.away)) not in self._guards:
            self._guards[key] = [guard.id for guard in places.guards(fight, foe) if not guard.sheet.hidden]
        guards = self._guards[key]
        has_hands_full = sum(map(self._crowd.__getitem__, guards)) >= len(guards) * fight.rules.ranks.holds
        if not guards or (has_hands_full and not fight.setup.width):
            return False
        return not places.slips_past(fight, attacker, foe)

    # Choosing a foe

    def target_for(
        self, combatant: Combatant, choice: Choice, *, melee: bool
    ) -> tuple[Combatant, Reason] | None:
        """Return the foe that the combatant goes for, and why. In melee it must be able to get at it."""
        if melee and (foe := self.opponent(combatant)) and self._has_place(combatant, foe):
            return foe, "engaged"  # it is past any front rank
        if melee or choice == "attacker":
            for foe in self.attackers(combatant):
                if not melee or self.can_join(combatant, foe):
                    return foe, "attacked"
        if melee:
            firsts = filter(None, [self._first(combatant, choice, rank) for rank in _RANKS])
            foe = next((foe for *_order, foe in sorted(firsts) if self.can_join(combatant, foe)), None)
        else:
            foe = first[-1] if (first := self._first(combatant, choice, None)) else None
        return (foe, "free" if choice == "attacker" else choice) if foe else None

    def _first(self, combatant: Combatant, choice: Choice, rank: Rank | None) -> _Queued | None:
        """Return the foe who comes first for this choice: of all, or of those in a `rank` with room."""
        side = combatant.sheet.side
        if (queue := self._queues.get(key := (side, combatant.away, choice, rank))) is None:
            queue = self._queues[key] = sorted(
                (
                    places.distance(combatant, foe) // (1 if rank else _EQUALLY_FAR),
                    self._preference(choice, foe),
                    place,
                    foe,
                )
                for place, foe in enumerate(self.foes(side))
                if not rank or rank == self.stances[foe.id].figure.rank
            )
        while queue:
            far, preference, place, foe = queue[0]
            if rank and not self._has_room(foe):
                heapq.heappop(queue)
            elif preference != (now := self._preference(choice, foe)):  # it can only have moved back
                heapq.heapreplace(queue, (far, now, place, foe))
            else:
                return queue[0]
        return None

    def _preference(self, choice: Choice, foe: Combatant) -> tuple[float, ...]:
        """The foe with the least value comes first."""
        match choice:
            case "attacker":
                # In a narrow place, those who wait behind the melee are no danger.
                waits = bool(self.fight.setup.width) and not self.stances[foe.id].opponent
                return foe.helpless, waits, self._crowd[foe.id], -self.worth(foe)
            case "weakest":
                return (foe.sheet.hits - foe.held.hits,)
            case "soft":
                return not foe.sheet.spells, foe.sheet.at
            case "dangerous":
                return foe.helpless or foe.id in self.spoken_for, -self.worth(foe)
