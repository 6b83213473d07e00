"""Ranks and distances in words, the same for the GM, the players and the display."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from tracker.core.base.language import N_, _
from tracker.core.fight import places
from tracker.core.fight.names import unnumbered
from tracker.core.fight.sheet import NEUTRAL, Weapon
from tracker.core.fight.sides import party_sides
from tracker.core.fight.state import Combatant, Fight
from tracker.core.rules.terms import Rank
from tracker.core.text.words import signed

WIDTH_NOTE = N_("How many of a side fit side by side, as in a door; 0 for any number")

_RANKS: dict[Rank, str] = {"front": N_("front rank"), "back": N_("back rank")}
_OBSTACLES: dict[places.Obstacle, str] = {
    "too-far": N_("out of reach"),
    "held": N_("behind the front rank"),
    "no-room": N_("no room"),
}
_MOST_KINDS = 6  # that one group of the line names


def feet(distance: int) -> str:
    return _("{n} ft", n=distance)


def rank_in_words(rank: Rank) -> str:
    return _(_RANKS[rank])


def reach_in_words(fight: Fight, attacker: Combatant, target: Combatant, weapon: Weapon | None) -> str:
    """Say how far off the target is, what that costs and what is in the way, as in “60 ft, OB −20”."""
    distance = places.distance(attacker, target)
    facts = [feet(distance)] if distance else []
    if weapon:
        if distance and (cost := places.cost(fight, attacker, target, weapon)):
            facts.append(f"{_('OB')} {signed(cost)}")
        if obstacle := places.obstacle_for(fight, attacker, target, weapon):
            facts.append(_(_OBSTACLES[obstacle]))
    return ", ".join(facts)


class Group(NamedTuple):
    """Those of one side who stand in the same place and rank."""

    away: int
    side: str
    party: bool
    rank: Rank
    names: list[str]


class Piece(NamedTuple):
    """A part of the battle line's text. `tone` says whose names it holds, if any."""

    text: str
    tone: Literal["party", "foe", "plain"]


def battle_line(fight: Fight) -> list[Group]:
    """Return all who fight, from the party's back rank to the farthest foe.

    It is empty if there is nothing to tell: all are in one place of any width, and no side has two ranks.
    """
    party = party_sides(fight)
    names: dict[tuple[int, str, Rank], list[str]] = {}
    for combatant in filter(fight.engaged, fight.combatants):
        key = combatant.away, combatant.sheet.side, places.rank(combatant)
        names.setdefault(key, []).append(combatant.name)
    line = [Group(away, side, side in party, rank, who) for (away, side, rank), who in names.items()]
    # The front ranks face each other.
    line.sort(key=lambda at: (at.away, not at.party, at.side, (at.rank == "front") == at.party))
    is_spread = len({group.away for group in line}) > 1
    has_ranks = len({group.side for group in line}) < len(line)
    return line if is_spread or has_ranks or fight.setup.width else []


def place_in_words(line: Sequence[Group], combatant: Combatant) -> str:
    """Say that the combatant is behind a front rank and how far the nearest foe is, or return ""."""
    side, away = combatant.sheet.side, combatant.away
    has_front = any((group.side, group.away, group.rank) == (side, away, "front") for group in line)
    facts = [rank_in_words("back")] if has_front and places.rank(combatant) == "back" else []
    gaps = (abs(group.away - away) for group in line if group.side not in (side, NEUTRAL))
    if gap := min(gaps, default=0):
        facts.append(_("{distance} off", distance=feet(gap)))
    return ", ".join(facts)


def line_in_words(line: Sequence[Group], width: int, columns: int) -> list[Piece]:
    """Describe the line, as in “Mirel behind Bera, Odo ── 60 ft ── 6 × Orc in front of Archer”.

    `width` is the fight's. To fit into `columns`, the longest lists count some of their names instead.
    """
    kinds = [_kinds(group.names) for group in line]
    named = [min(len(of_group), _MOST_KINDS) for of_group in kinds]
    while True:
        labels = [_label(of_group, most) for of_group, most in zip(kinds, named, strict=True)]
        pieces = list(_pieces(line, labels, width))
        if sum(len(piece.text) for piece in pieces) <= columns or not any(named):
            return pieces
        longest = max(range(len(line)), key=lambda place: (min(named[place], 2), len(labels[place])))
        named[longest] -= 1


def _kinds(names: Sequence[str]) -> list[tuple[str, int]]:
    """Return the words for each kind with its count. A single copy keeps its number."""
    whole = {unnumbered(name): name for name in names}
    counts = Counter(map(unnumbered, names))
    return [(f"{count} × {kind}" if count > 1 else whole[kind], count) for kind, count in counts.items()]


def _label(kinds: Sequence[tuple[str, int]], most: int) -> str:
    named, rest = ", ".join(words for words, _count in kinds[:most]), sum(n for _words, n in kinds[most:])
    return f"{named} +{rest}" if named and rest else named or str(rest)


def _pieces(line: Sequence[Group], labels: Sequence[str], width: int) -> Iterator[Piece]:
    for place, (group, label) in enumerate(zip(line, labels, strict=True)):
        if place:
            yield Piece(f" {_between(line[place - 1], group)} ", "plain")
        yield Piece(label, "party" if group.party else "foe")
    if line and width:
        yield Piece(f" · {_('{n} abreast', n=width)}", "plain")


def _between(left: Group, right: Group) -> str:
    if left.away != right.away:
        return f"── {feet(right.away - left.away)} ──"
    if left.side != right.side:
        return "│"
    return _("behind") if left.rank == "back" else _("in front of")
