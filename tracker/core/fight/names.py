"""Matching typed names to combatants, weapons and other named things, and naming new combatants."""

import itertools
import re
from collections.abc import Callable, Container, Iterable, Sequence
from fnmatch import fnmatchcase
from typing import TypeVar

from tracker.core.base.errors import Ambiguous, Invalid, excerpt, hint, listing
from tracker.core.base.language import _
from tracker.core.base.strings import folded, slug

T = TypeVar("T")

_MOST_PIECES_IN_A_NAME = 8


_COPY = re.compile(r"(?P<stem>.*?)(?P<gap> ?)(?P<number>[0-9]+)")
_LAST_UMLAUT = re.compile("[äöü](?=[^äöü]*$)")  # Wölfe, Riesenmäuse
_WITHOUT_UMLAUT = {"ä": "a", "ö": "o", "ü": "u"}
_PLURAL_ENDINGS = ("s", "es", "e", "en", "n", "er")
# English plural endings, each with its singular. The first that fits is used.
_PLURALS = {
    "lves": "lf",
    "rves": "rf",
    "ieves": "ief",
    "aries": "ary",
    "mmies": "mmy",
    "gpies": "gpie",
    "lpies": "lpie",
    "pies": "py",
    "clopes": "clops",
    "clops": "clops",
    "atops": "atops",
    "axes": "axe",
    "xes": "x",
    "ches": "ch",
    "shes": "sh",
    "sses": "ss",
    "ss": "ss",
    "s": "",
    "men": "man",
}


# Matching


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


# Naming


def singular(name: str, count: int) -> str:
    """Return the capitalised name for one of `count` combatants: “5 guards” are Guard 1 to Guard 5."""
    if count != 1:
        for plural_ending, ending in _PLURALS.items():
            if name.endswith(plural_ending):
                name = name.removesuffix(plural_ending) + ending
                break
    return name[:1].upper() + name[1:]


def unnumbered(name: str) -> str:
    """Return the name without a copy's number: “Orc” for “Orc 3”."""
    return name.rstrip("0123456789").strip() or name


def singulars(name: str) -> list[str]:
    """Return the folded singulars that an English or German plural may have, the likeliest first."""
    word = folded(name)
    stems = [word.removesuffix(ending) for ending in _PLURAL_ENDINGS]
    stems += [_LAST_UMLAUT.sub(lambda umlaut: _WITHOUT_UMLAUT[umlaut[0]], stem) for stem in stems]
    guesses = dict.fromkeys([word, folded(singular(name, 2)), *stems])
    return [guess for guess in guesses if guess]


def copy_names(name: str, count: int, taken: Iterable[str]) -> list[str]:
    """Return `count` free names such as “Orc 1” and “Orc 2”, numbered on from the highest that is taken.

    A single combatant who is the first of its name gets no number.
    """
    others = {folded(other): other for other in taken}
    namesake = others.get(folded(name))
    if namesake and (copy := _COPY.fullmatch(namesake)) and copy["gap"]:
        name = copy["stem"]
    copies = [copy for other in others.values() if (copy := _COPY.fullmatch(other))]
    numbers = [int(copy["number"]) for copy in copies if folded(copy["stem"]) == folded(name)]
    if folded(name) in others:
        numbers.append(1)
    if count == 1 and not namesake and (name[-1:].isdigit() or not numbers):
        return [name]
    candidates = (f"{name} {number}" for number in itertools.count(max(numbers, default=0) + 1))
    free = (candidate for candidate in candidates if folded(candidate) not in others)
    return list(itertools.islice(free, count))


def fresh_id(name: str, record: int, taken: Iterable[str]) -> str:
    """Return an unused id that resembles the name. It includes the record's number, so it is never reused."""
    stem = (slug(name) or "x") + (f"#{record}" if record else "")
    used = taken if isinstance(taken, Container) else set(taken)
    candidate, number = stem, 1
    while candidate in used:
        number += 1
        candidate = f"{stem}~{number}"
    return candidate
