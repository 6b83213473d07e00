"""Parsing a typed line, `verb ARGUMENT… option=value…`, into a Command."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from itertools import takewhile

from tracker.core.base.errors import Ambiguous, Invalid, excerpt, hint
from tracker.core.base.language import _
from tracker.core.base.strings import checked_input, folded
from tracker.core.commands.command import Command, Verb, quoted
from tracker.core.commands.words import QUOTED, Word, split_words, without_quotes
from tracker.core.fight.names import matches

LONGEST_COMMAND = 20_000
_MOST_WORDS_IN_A_VALUE = 24


def parse(line: str, verbs: Mapping[str, Verb], names: Collection[str] = ()) -> Command:
    """Read a command. The combatants' `names` need no quotes, even if they have spaces."""
    if len(line) > LONGEST_COMMAND:
        raise Invalid(_("A command can have at most {limit} characters.", limit=LONGEST_COMMAND))
    name, _space, rest = line.strip().replace("\t", " ").partition(" ")
    verb = verbs.get(name.lower())
    if verb is None:
        raise Invalid(_("There is no command “{verb}”.", verb=excerpt(name)) + " " + hint(name, verbs))
    if verb.tail == "verbatim":
        values = rest.strip().split(None, len(verb.arguments) - 1)
        if values and QUOTED.fullmatch(values[-1]):
            values[-1] = without_quotes(values[-1])
        return Command(verb, _arguments(verb, values))
    words = split_words(rest)
    joined = _with_whole_names(words, verb, names)
    if joined == words:
        return _command(verb, words)
    if verb.tail:
        return _wound_command(verb, words, joined, names)
    with suppress(Invalid):
        # A line that makes sense word by word means just that, as `parry Orc 1` does beside a lone Orc 1.
        if _all_are_named((plain := _command(verb, words)).texts, verb, names):
            return plain
    return _command(verb, joined)


def _wound_command(verb: Verb, words: list[Word], joined: list[Word], names: Collection[str]) -> Command:
    """Read a command in which the number after a name may be part of the name, or the wound's hits."""
    try:
        plain = _command(verb, words)
    except Invalid:
        return _command(verb, joined)
    short, whole = words[0].value, joined[0].value
    try:
        command = _command(verb, joined)
    except Invalid:
        if plain.texts[verb.arguments[-1].name].isdigit():  # the wound was forgotten
            raise
        return plain
    if short != whole and folded(short) in map(folded, names):
        sentence = _("That could mean {short} or {whole}. Put the name in quotes, as in {example}.")
        raise Ambiguous(sentence.format(short=short, whole=whole, example=quoted(whole)))
    return command


def _command(verb: Verb, words: list[Word]) -> Command:
    arguments = [word for word in words if not word.key]
    values, last = [word.value for word in arguments], len(verb.arguments) - 1
    if verb.tail and len(values) > len(verb.arguments):  # within a name, curly quotes are part of it
        values[last:] = [" ".join(without_quotes(word.typed) for word in arguments[last:])]
    texts = _arguments(verb, values)
    for word in words:
        if word.key in texts:
            raise Invalid(_("The option “{key}” is given twice.", key=word.key))
        if word.key:
            texts[word.key] = word.value
    return Command(verb, texts)


def _arguments(verb: Verb, values: list[str]) -> dict[str, str]:
    """Check the values that were typed without a key, and return them by their arguments' names."""
    if len(values) > len(verb.arguments):
        raise Invalid(
            _(
                "“{word}” is one word too many. Write: {usage}, and put a name with spaces in quotes.",
                word=excerpt(values[len(verb.arguments)]),
                usage=verb.usage,
            )
        )
    texts = {
        argument.name: checked_input(value) for argument, value in zip(verb.arguments, values, strict=False)
    }
    for name, text in texts.items():
        try:
            verb.option(name).read(text)
        except Invalid as error:
            # The user never typed the argument's name, so the usage helps more than the name would.
            raise Invalid(_("{mistake} Write: {usage}", mistake=error, usage=verb.usage)) from None
    return texts


# Names that are typed with spaces but without quotes, as in `wound Orc 1 +5h`


def _with_whole_names(words: Sequence[Word], verb: Verb, names: Collection[str]) -> list[Word]:
    """Join the words that spell whole names, wherever the verb takes a combatant. The longest name wins."""
    known, takes_names = {folded(name) for name in names}, _options_for_names(verb)
    arguments = (argument.name for argument in verb.arguments)
    joined, index = [], 0
    while index < len(words):
        word, length = words[index], 1
        if (word.key or next(arguments, "")) in takes_names:
            length = _words_in_name(words[index : index + _MOST_WORDS_IN_A_VALUE], known)
        if length > 1:
            value = " ".join(part.value for part in words[index : index + length])
            word = word._replace(value=value, typed=value)
        joined.append(word)
        index += length
    return joined


def _all_are_named(texts: dict[str, str], verb: Verb, names: Collection[str]) -> bool:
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
