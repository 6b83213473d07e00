"""Finding what a typed name means."""

from collections.abc import Callable, Iterable, Sequence
from fnmatch import fnmatchcase
from typing import TypeVar

from tracker.base.errors import Ambiguous, Invalid, excerpt, hint, listing
from tracker.base.language import _
from tracker.base.letters import folded, slug

T = TypeVar("T")


def matches(word: str, among: Sequence[T], name: Callable[[T], str]) -> list[T]:
    """The exact match if there is one, or else all that begin so."""
    if exact := [each for each in among if name(each) == word]:
        return exact
    wanted = folded(word)
    if not wanted:
        return []
    begun = [each for each in among if folded(name(each)).startswith(wanted)]
    return [each for each in begun if folded(name(each)) == wanted] or begun


def find(word: str, among: Sequence[T], name: Callable[[T], str], missing: str) -> T:
    """The one that the word names. `missing` is the sentence for none, with a `{name}` in it."""
    found = matches(word, among, name)
    if len(found) > 1:
        names = listing(map(name, found))
        raise Ambiguous(_("“{name}” could be {names}. Type more of it.", name=excerpt(word), names=names))
    if not found:
        raise Invalid(missing.replace("{name}", excerpt(word)) + " " + hint(word, map(name, among)))
    return found[0]


def find_all(words: str, among: Sequence[T], name: Callable[[T], str], missing: str) -> list[T]:
    """Those named by a list (`Bera,Odo`) or a pattern (`orc*`), each once."""
    by_name = {folded(name(each)): each for each in among}
    found: dict[str, T] = {}
    pieces = words.split(",")
    while pieces:
        # A name may itself hold commas, so the longest exact one goes first.
        lengths = range(min(len(pieces), 8), 1, -1)
        length = next((n for n in lengths if folded(",".join(pieces[:n])) in by_name), 1)
        word, pieces = ",".join(pieces[:length]).strip(), pieces[length:]
        if folded(word) in by_name:
            named = [by_name[folded(word)]]
        else:
            pattern = folded(word).replace("[", "[[]").replace("?", "[?]")
            named = [each for key, each in by_name.items() if "*" in word and fnmatchcase(key, pattern)]
        found |= {name(each): each for each in named or [find(word, among, name, missing)]}
    return list(found.values())


def copy_names(name: str, count: int, taken: Iterable[str]) -> list[str]:
    """`Orc 1`, `Orc 2`…, going on from the highest there is. A first single one gets no number."""
    stem, others = folded(name), [folded(each) for each in taken]
    endings = [each[len(stem) :] for each in others if each.startswith(stem)]
    numbers = [int(each or 1) for each in endings if not each or (each.isascii() and each.isdigit())]
    numbered = name[-1:].isdigit() and stem not in others  # `Orc 12` is no copy of `Orc 1`
    if count == 1 and (numbered or not numbers):
        return [name]
    first = max(numbers, default=0) + 1
    return [f"{name} {number}" for number in range(first, first + count)]


def fresh_id(name: str, record: int, taken: Iterable[str] | set[str]) -> str:
    """An id that reads like the name. The record's number keeps it from ever coming again."""
    stem = (slug(name) or "x") + (f"#{record}" if record else "")
    used = taken if isinstance(taken, set) else set(taken)
    candidates = (stem if place == 1 else f"{stem}~{place}" for place in range(1, len(used) + 2))
    return next(each for each in candidates if each not in used)
