"""Noticing a side that is probably a misspelling of another, which would make enemies of friends."""

from collections.abc import Iterable
from difflib import get_close_matches

from tracker.core.base.language import _
from tracker.core.base.strings import slug
from tracker.core.fight.sheet import NEUTRAL

_LEAST_LIKENESS = 0.8
_MOST_WARNINGS = 5


def similar_side_warnings(sides: Iterable[str], earlier: Iterable[str] = ()) -> list[str]:
    """Return a warning for each side that is nearly the same as one before it. `earlier` ones get none."""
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


def _told_apart(one: str, other: str) -> bool:
    """Return whether the names differ on purpose, by a number or a letter: `orcs-2`, `team-b`."""
    return _mark(one) != _mark(other)


def _mark(name: str) -> str:
    last_word = name.rpartition("-")[2]
    return last_word if len(last_word) == 1 else "".join(filter(str.isdigit, name))
