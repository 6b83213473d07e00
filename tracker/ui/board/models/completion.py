"""Completing a command while it is being typed."""

from tracker.core.base.errors import Refusal
from tracker.core.base.strings import folded
from tracker.core.commands.command import Verb, quoted
from tracker.core.commands.verbs import VERBS
from tracker.core.commands.words import Word, split_words
from tracker.core.library.suggestions import Suggestions
from tracker.core.session.session import Session


class Completion:
    """What the last word of a line could become: a verb, a name, an option or an option's value."""

    def __init__(self, session: Session, line: str) -> None:
        self._session = session
        *before, last = words = _words(line)
        self.verb = VERBS.get(words[0].value.lower())
        self._head = line[: last.start]
        if not before:
            self.words = [name for name in VERBS if name.startswith(last.value.lower())]
        else:
            self.words = self._continuations(self.verb, before[1:], last) if self.verb else []

    @property
    def lines(self) -> list[str]:
        """The line as each of the words would complete it. If there is only one, a space follows it."""
        lines = [self._head + word for word in self.words]
        return [lines[0] + " "] if len(lines) == 1 and not lines[0].endswith("=") else lines

    def _continuations(self, verb: Verb, before: list[Word], last: Word) -> list[str]:
        arguments = [word.value for word in before if not word.key]
        session = self._session
        suggestions = Suggestions(session.view().fight, session.library, arguments[0] if arguments else "")
        if last.key:
            options = [option for option in verb.options if option.name == last.key]
        else:
            options = list(verb.arguments[len(arguments) : len(arguments) + 1])
        key = f"{last.key}=" if last.key else ""
        head, comma, begun = last.value.rpartition(",")
        values = [
            key + quoted(head + comma + value)
            for option in options
            for value in suggestions.values(option)
            if folded(value).startswith(folded(begun))
        ]
        if values or last.key or len(arguments) < verb.required or verb.tail == "verbatim":
            return values
        given = {word.key for word in before}
        free = (option.name for option in verb.options if option.name not in given)
        return [f"{name}=" for name in free if name.startswith(last.value.lower())]


def _words(line: str) -> list[Word]:
    """Split an unfinished line. The last word is the one being typed, which may be empty."""
    in_quotes = line.count('"') % 2 == 1
    try:
        words = split_words(f'{line}"' if in_quotes else line)
    except Refusal:
        words = []
    if words and (in_quotes or not line.endswith(" ")):
        return words
    return [*words, Word("", "", len(line))]
