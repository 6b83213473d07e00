"""Finding the combatants' names that were typed with spaces but without quotes, as in `wound Orc 1 +5h`."""

from collections.abc import Collection, Sequence
from itertools import takewhile

from tracker.core.base.strings import folded
from tracker.core.commands.command import Verb
from tracker.core.commands.names import matches
from tracker.core.commands.words import Word

_MOST_WORDS_IN_A_VALUE = 24


def with_whole_names(words: Sequence[Word], verb: Verb, names: Collection[str]) -> list[Word]:
    """Join the words that spell whole names, wherever the verb takes a combatant. The longest name wins."""
    known, takes_names = {folded(name) for name in names}, _options_for_names(verb)
    places = (place.name for place in verb.arguments)
    joined, index = [], 0
    while index < len(words):
        word, length = words[index], 1
        if (word.key or next(places, "")) in takes_names:
            length = _words_in_name(words[index : index + _MOST_WORDS_IN_A_VALUE], known)
        if length > 1:
            value = " ".join(part.value for part in words[index : index + length])
            word = word._replace(value=value, typed=value)
        joined.append(word)
        index += length
    return joined


def all_are_named(texts: dict[str, str], verb: Verb, names: Collection[str]) -> bool:
    """Return whether each of these values that should name combatants does so without doubt."""
    values = (text for option, text in texts.items() if option in _options_for_names(verb))
    pieces = (piece for value in values for piece in value.split(",") if "*" not in piece)
    return all(len(matches(piece, list(names), str)) == 1 for piece in pieces)


def _options_for_names(verb: Verb) -> set[str]:
    kinds = ("combatant", "checker", "side-or-combatant")
    return {option.name for option in (*verb.arguments, *verb.options) if option.suggests in kinds}


def _words_in_name(words: Sequence[Word], known: set[str]) -> int:
    first, *rest = words
    if first.typed != first.value:  # quotes say where a name ends
        return 1
    run = [first, *takewhile(lambda word: not word.key and word.typed == word.value, rest)]
    for length in range(len(run), 1, -1):
        text = folded("".join(word.value for word in run[:length]))
        if text in known or known.issuperset(text.split(",")):
            return length
    return 1
