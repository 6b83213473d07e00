"""Naming new combatants: singulars of counted names, numbered copies, and ids."""

import itertools
import re
from collections.abc import Container, Iterable

from tracker.core.base.strings import folded, slug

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
