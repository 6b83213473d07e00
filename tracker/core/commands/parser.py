"""Parsing a typed line, `verb ARGUMENT… option=value…`, into a Command."""

from collections.abc import Collection, Mapping
from contextlib import suppress

from tracker.core.base.errors import Ambiguous, Invalid, excerpt, hint
from tracker.core.base.language import _
from tracker.core.base.strings import checked_input, folded
from tracker.core.commands.command import Command, Verb, quoted
from tracker.core.commands.spaced_names import all_are_named, with_whole_names
from tracker.core.commands.words import QUOTED, Word, split_words, without_quotes

LONGEST_COMMAND = 20_000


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
    joined = with_whole_names(words, verb, names)
    if joined == words:
        return _command(verb, words)
    if verb.tail:
        return _wound_command(verb, words, joined, names)
    with suppress(Invalid):
        # A line that makes sense word by word means just that, as `parry Orc 1` does beside a lone Orc 1.
        if all_are_named((plain := _command(verb, words)).texts, verb, names):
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
    texts = {place.name: checked_input(value) for place, value in zip(verb.arguments, values, strict=False)}
    for name, text in texts.items():
        try:
            verb.option(name).read(text)
        except Invalid as error:
            # The user never typed the argument's name, so the usage helps more than the name would.
            raise Invalid(_("{mistake} Write: {usage}", mistake=error, usage=verb.usage)) from None
    return texts
