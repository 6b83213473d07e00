"""The pieces of which a story is made."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from tracker.core.base.language import _
from tracker.core.text import words

_LONG_PARAGRAPH = 320  # characters
_MOST_NAMES = 8
_SHORTEST_RANGE = 3
_NUMBERED = re.compile(r"(.+) ([0-9]+)")


class Phrase(NamedTuple):
    """A piece of a paragraph. A `grave` one, such as a death, is set in bold."""

    text: str
    grave: bool = False


class Chapter(NamedTuple):
    round: int
    paragraphs: list[list[Phrase]]


def paragraphs(phrases: Iterable[Phrase]) -> list[list[Phrase]]:
    """Group phrases so that a long paragraph ends, but never before a fall or its last phrase."""
    grouped: list[list[Phrase]] = []
    length = 0
    for phrase in phrases:
        if not grouped or (length > _LONG_PARAGRAPH and not phrase.grave):
            grouped.append([])
            length = 0
        grouped[-1].append(phrase)
        length += len(phrase.text)
    if len(grouped) > 1 and len(grouped[-1]) == 1:
        grouped[-2:] = [grouped[-2] + grouped[-1]]
    return grouped


def listed(names: Iterable[str], most: int = _MOST_NAMES) -> str:
    """Join names as in “Chief, Orc 1 to 6 and Troll”."""
    names = list(names)
    short = list(_with_ranges(names))
    # A list that is cut short says how many more there are, and there a range would count as one.
    return words.names(short if len(short) <= most else names, most)


def _with_ranges(names: list[str]) -> Iterator[str]:
    def series(placed: tuple[int, str]) -> tuple[str, int]:
        """Return a key that stays the same while the numbers count up."""
        place, name = placed
        match = _NUMBERED.fullmatch(name)
        return (match[1], int(match[2]) - place) if match else ("", place)

    for _key, group in groupby(enumerate(names), series):
        run = [name for _place, name in group]
        if len(run) >= _SHORTEST_RANGE:
            yield _("{first} to {last}", first=run[0], last=run[-1].rpartition(" ")[2])
        else:
            yield from run
