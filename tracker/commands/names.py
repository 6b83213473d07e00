"""Finding what a typed name means, and naming copies."""

import itertools
import re
from collections.abc import Callable, Container, Iterable, Sequence
from fnmatch import fnmatchcase
from typing import TypeVar

from tracker.base.errors import Ambiguous, Invalid, excerpt, hint, listing
from tracker.base.language import _
from tracker.base.strings import folded, slug

T = TypeVar("T")

_COPY = re.compile(r"(?P<stem>.*?)(?P<gap> ?)(?P<number>[0-9]+)")
_LAST_UMLAUT = re.compile("[äöü](?=[^äöü]*$)")  # Wölfe, Riesenmäuse
_ENDINGS = ("s", "es", "e", "en", "n", "er")
# The first ending that fits gives the singular's.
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


def name_length(pieces: Sequence[str], known: Container[str]) -> int:
    """How many pieces of a list make its first name. One may hold commas, so the longest known goes first."""
    lengths = range(min(len(pieces), 8), 1, -1)
    return next((n for n in lengths if folded(",".join(pieces[:n])) in known), 1)


def find_all(words: str, among: Sequence[T], name: Callable[[T], str], missing: str) -> list[T]:
    """Those named by a list (`Bera,Odo`) or a pattern (`orc*`), each once."""
    by_name = {folded(name(each)): each for each in among}
    found: dict[str, T] = {}
    pieces = words.split(",")
    while pieces:
        length = name_length(pieces, by_name)
        word, pieces = ",".join(pieces[:length]).strip(), pieces[length:]
        if folded(word) in by_name:
            named = [by_name[folded(word)]]
        else:
            pattern = folded(word).replace("[", "[[]").replace("?", "[?]")
            named = [each for key, each in by_name.items() if "*" in word and fnmatchcase(key, pattern)]
        found |= {name(each): each for each in named or [find(word, among, name, missing)]}
    return list(found.values())


def singular(name: str, count: int) -> str:
    """“5 guards” are Guard 1 to Guard 5. Plurals that this misses can be renamed."""
    if count != 1 and (plural := next(filter(name.endswith, _PLURALS), None)):
        name = name.removesuffix(plural) + _PLURALS[plural]
    return name[:1].upper() + name[1:]


def unnumbered(name: str) -> str:
    """“Orc 3” is an Orc."""
    return name.rstrip("0123456789").strip() or name


def singulars(name: str) -> list[str]:
    """What a counted name may stand for, in English or German, the likeliest first."""
    word = folded(name)
    stems = [word.removesuffix(ending) for ending in _ENDINGS]
    stems += [_LAST_UMLAUT.sub(lambda found: "aou"["äöü".index(found[0])], each) for each in stems]
    return list(dict.fromkeys(filter(None, (word, folded(singular(name, 2)), *stems))))


def copy_names(name: str, count: int, taken: Iterable[str]) -> list[str]:
    """`Orc 1`, `Orc 2`…, going on from the highest there is. A first single one gets no number."""
    others = {folded(each): each for each in taken}
    twin = others.get(folded(name))
    if twin and (copy := _COPY.fullmatch(twin)) and copy["gap"]:
        name = copy["stem"]
    copies = filter(None, map(_COPY.fullmatch, others.values()))
    numbers = [int(each["number"]) for each in copies if folded(each["stem"]) == folded(name)]
    numbers += [1] * (folded(name) in others)
    if count == 1 and not twin and (name[-1:].isdigit() or not numbers):
        return [name]
    names = (f"{name} {number}" for number in itertools.count(max(numbers, default=0) + 1))
    return list(itertools.islice((each for each in names if folded(each) not in others), count))


def fresh_id(name: str, record: int, taken: Iterable[str] | set[str]) -> str:
    """An id that reads like the name. The record's number keeps it from ever coming again."""
    stem = (slug(name) or "x") + (f"#{record}" if record else "")
    used = taken if isinstance(taken, set) else set(taken)
    candidates = (stem if place == 1 else f"{stem}~{place}" for place in range(1, len(used) + 2))
    return next(each for each in candidates if each not in used)
