"""The sides of a fight: which is the party, whether one has won, and how their names are spelled."""

from collections import Counter
from collections.abc import Iterable
from difflib import get_close_matches

from tracker.core.base.language import N_, _, translations
from tracker.core.base.strings import folded, slug
from tracker.core.fight.order import free_strikes
from tracker.core.fight.sheet import NEUTRAL
from tracker.core.fight.state import Fight

PARTY, FOES = N_("party"), N_("foes")  # the usual names of the sides

_LEAST_LIKENESS = 0.8
_MOST_WARNINGS = 5


def fighting_sides(fight: Fight) -> set[str]:
    """Return the sides that can still fight, counting those who have yet to arrive."""
    return {combatant.sheet.side for combatant in fight.roster.values() if combatant.fighting} - {NEUTRAL}


def is_decided(fight: Fight) -> bool:
    """Tell whether at most one of several sides fights on, and nobody is left to strike at those who flee."""
    if len(fighting_sides(fight)) > 1 or len(set(fight.sides) - {NEUTRAL}) < 2:
        return False
    return not any(slot.open for combatant in fight.combatants for slot in free_strikes(fight, combatant))


def party_side(fight: Fight) -> str:
    """Return the side with the most player characters, or else the first. All other sides fight it."""
    players = Counter(combatant.sheet.side for combatant in fight.combatants if combatant.sheet.player)
    return max((side for side in fight.sides if side != NEUTRAL), key=players.__getitem__, default=NEUTRAL)


def party_sides(fight: Fight) -> set[str]:
    """Return the party's side, and any other that has a player character."""
    return {combatant.sheet.side for combatant in fight.combatants if combatant.sheet.player} or {
        party_side(fight)
    }


def is_party_beaten(fight: Fight) -> bool:
    return not fighting_sides(fight) & party_sides(fight)


def known_side(side: str, sides: Iterable[str]) -> str:
    """Return a side as it is spelled among these, or as it is if it is a new one.

    `Orcs` and `orcs` are one side, and so are `party` and its translation `Helden`.
    """
    known = {folded(other): other for other in sides}
    return next((known[spelling] for spelling in _spellings(folded(side)) if spelling in known), side)


def is_misspelling(side: str, other: str, *, of_characters: bool) -> bool:
    """Return whether a side can only be a slip for another, as `praty` is for `party`.

    It is close to the other, and either has the same letters, or both have player characters.
    """
    name, others = slug(side), slug(other)
    is_close = not _told_apart(name, others) and get_close_matches(name, [others], cutoff=_LEAST_LIKENESS)
    return bool(is_close) and (of_characters or (name != others and sorted(name) == sorted(others)))


def _spellings(side: str) -> list[str]:
    """Return the folded name of a side, followed by its translations if it is one of the two usual sides."""
    for usual in (PARTY, FOES):
        translated = [folded(name) for name in translations(usual)]
        if side in translated:
            return [side, *translated]
    return [side]


def similar_side_warnings(sides: Iterable[str], earlier: Iterable[str] = ()) -> list[str]:
    """Return a warning for each side that looks like a misspelling of another, which makes foes of friends.

    The `earlier` sides get no warning.
    """
    seen = {side: slug(side) for side in (NEUTRAL, *earlier)}
    warnings: list[str] = []
    for side in sides:
        if side in seen or len(warnings) == _MOST_WARNINGS:
            continue
        name = slug(side)
        others = {key: other for other, key in seen.items() if key and not _told_apart(name, key)}
        for nearest in get_close_matches(name, others, n=1, cutoff=_LEAST_LIKENESS):
            warnings.append(
                _(
                    "“{side}” and “{other}” are two different sides. If you meant one, spell them alike.",
                    side=side,
                    other=others[nearest],
                )
            )
        seen[side] = name
    return warnings


def _told_apart(name: str, other: str) -> bool:
    """Return whether the names differ on purpose, by a number or a letter: `orcs-2`, `team-b`."""
    return _mark(name) != _mark(other)


def _mark(name: str) -> str:
    """Return the single letter or the digits that set a name apart."""
    last_word = name.rpartition("-")[2]
    return last_word if len(last_word) == 1 else "".join(filter(str.isdigit, name))
