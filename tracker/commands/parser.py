"""Parsing a typed line, `verb ARGUMENT… option=value…`, into a Command."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from tracker.base.errors import Invalid, excerpt, hint
from tracker.base.language import _
from tracker.base.strings import checked_input
from tracker.commands.command import Command, Verb

LONGEST_COMMAND = 20_000

# Within quotes, two quotes stand for one. shlex would not do: it takes an apostrophe for a quote.
_WORD = re.compile(r'(?:(?P<key>[A-Za-z_-]+)=)?(?P<value>(?:"(?:[^"]|"")*+"|[^\s"])*+)')
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')


class Word(NamedTuple):
    """An option, or an argument if `key` is empty. `start` is its position in the line."""

    key: str
    value: str
    start: int


def parse(line: str, verbs: Mapping[str, Verb]) -> Command:
    if len(line) > LONGEST_COMMAND:
        raise Invalid(_("A command can have at most {limit} characters.", limit=LONGEST_COMMAND))
    name, _space, rest = line.strip().replace("\t", " ").partition(" ")
    verb = verbs.get(name.lower())
    if verb is None:
        raise Invalid(_("There is no command “{verb}”.", verb=excerpt(name)) + " " + hint(name, verbs))
    if verb.tail == "verbatim":
        values = rest.strip().split(None, len(verb.places) - 1)
        if values and (match := _QUOTED.fullmatch(values[-1])):
            values[-1] = _unquoted(match)
        return Command(verb, _arguments(verb, values))
    words = split_words(rest)
    texts = _arguments(verb, [word.value for word in words if not word.key])
    for word in words:
        if word.key in texts:
            raise Invalid(_("The option “{key}” is given twice.", key=word.key))
        if word.key:
            texts[word.key] = word.value
    return Command(verb, texts)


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
        words.append(Word(key, _QUOTED.sub(_unquoted, match["value"]), position))
        position = match.end()
    return words


def _unquoted(match: re.Match[str]) -> str:
    return match[1].replace('""', '"')


def _arguments(verb: Verb, values: list[str]) -> dict[str, str]:
    """Check the values that were typed without a key, and return them by their arguments' names."""
    last = len(verb.places) - 1
    if verb.tail and len(values) > last:
        values = [*values[:last], " ".join(values[last:])]
    if len(values) > len(verb.places):
        raise Invalid(
            _(
                "“{word}” is one word too many. Write: {usage}, and put a name with spaces in quotes.",
                word=excerpt(values[len(verb.places)]),
                usage=verb.usage,
            )
        )
    texts = {place.name: checked_input(value) for place, value in zip(verb.places, values, strict=False)}
    for name, text in texts.items():
        try:
            verb.key(name).read(text)
        except Invalid as error:
            # The user never typed the argument's name, so the usage helps more than the name would.
            raise Invalid(_("{mistake} Write: {usage}", mistake=error, usage=verb.usage)) from None
    return texts
