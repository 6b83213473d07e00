"""Matching typed names to combatants, weapons and other named things."""

from collections.abc import Callable, Container, Sequence
from fnmatch import fnmatchcase
from typing import TypeVar

from tracker.core.base.errors import Ambiguous, Invalid, excerpt, hint, listing
from tracker.core.base.language import _
from tracker.core.base.strings import folded

T = TypeVar("T")

_MOST_PIECES_IN_A_NAME = 8


def matches(word: str, among: Sequence[T], name: Callable[[T], str]) -> list[T]:
    """Return the items whose whole name is the word, or else all whose name begins with it."""
    if exact := [item for item in among if name(item) == word]:
        return exact
    wanted = folded(word)
    if not wanted:
        return []
    by_prefix = [item for item in among if folded(name(item)).startswith(wanted)]
    return [item for item in by_prefix if folded(name(item)) == wanted] or by_prefix


def find(word: str, among: Sequence[T], name: Callable[[T], str], missing: str) -> T:
    """Return the one item that the word names.

    `missing` is the error message for no match, in which `{name}` stands for the word.
    """
    found = matches(word, among, name)
    if len(found) > 1:
        names = listing(map(name, found))
        raise Ambiguous(_("“{name}” could be {names}. Type more of it.", name=excerpt(word), names=names))
    if not found:
        # Not `format`: the message may already hold a user's text, with braces in it.
        raise Invalid(missing.replace("{name}", excerpt(word)) + " " + hint(word, map(name, among)))
    return found[0]


def name_length(pieces: Sequence[str], known: Container[str]) -> int:
    """Count the pieces of a comma-separated list that make up its first name.

    A name may itself contain commas, so the longest known name wins.
    """
    for length in range(min(len(pieces), _MOST_PIECES_IN_A_NAME), 1, -1):
        if folded(",".join(pieces[:length])) in known:
            return length
    return 1


def find_all(words: str, among: Sequence[T], name: Callable[[T], str], missing: str) -> list[T]:
    """Like `find`, but for a list (`Bera,Odo`) that may have wildcards (`orc*`). No item comes twice."""
    by_name = {folded(name(item)): item for item in among}
    found: dict[str, T] = {}
    pieces = words.split(",")
    while pieces:
        length = name_length(pieces, by_name)
        word, pieces = ",".join(pieces[:length]).strip(), pieces[length:]
        named = []
        if folded(word) in by_name:
            named = [by_name[folded(word)]]
        elif "*" in word:
            pattern = folded(word).replace("[", "[[]").replace("?", "[?]")  # only * is a wildcard
            named = [item for key, item in by_name.items() if fnmatchcase(key, pattern)]
        found |= {name(item): item for item in named or [find(word, among, name, missing)]}
    return list(found.values())
