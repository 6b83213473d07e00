"""Splitting a typed line into its words, and taking off their quotes."""

import re
from typing import NamedTuple

from tracker.core.base.errors import Invalid
from tracker.core.base.language import _

# Within quotes, two quotes stand for one. shlex would not do: it takes an apostrophe for a quote.
# No quantifier is possessive, because Python 3.11.2 matches those wrongly around a group.
QUOTED = re.compile(r'"((?:[^"]|"")*)"')
# What a phone or a word processor makes of quotes. They count only around a whole value.
OPENING_QUOTES = "„“”»«"
_CURLY = rf'[{OPENING_QUOTES}](?P<curly>[^"{OPENING_QUOTES}]*)["{OPENING_QUOTES}](?!\S)'
_WORD = re.compile(rf'(?:(?P<key>[A-Za-z_-]+)=)?(?P<value>{_CURLY}|(?:"[^"]*"|[^\s"])*)')


class Word(NamedTuple):
    """An option, or an argument if `key` is empty.

    `start` is its position in the line, and `typed` is the value with its quotes.
    """

    key: str
    value: str
    start: int
    typed: str = ""


def split_words(line: str) -> list[Word]:
    """Split a line into its arguments and options, and remove their quotes."""
    words, position = [], 0
    while position < len(line):
        if line[position].isspace():
            position += 1
            continue
        match = _WORD.match(line, position)
        if match is None or line.startswith('"', match.end()):
            raise Invalid(_("A double quote is opened and never closed."))
        key = (match["key"] or "").lower().replace("-", "_")
        value = without_quotes(match["value"]) if match["curly"] is None else match["curly"]
        words.append(Word(key, value, position, match["value"]))
        position = match.end()
    return words


def without_quotes(text: str) -> str:
    """Return the text without its straight quotes."""
    return QUOTED.sub(lambda match: match[1].replace('""', '"'), text)
