"""The errors that a user can cause. Each message says what would be right, in the user's language."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Self

from tracker.base.language import _

_MOST_CHOICES = 12


class Mistake(str):
    """A message that knows the key it is about. It reads as `weapons.mace.ob: reason`."""

    reason: str
    path: tuple[str, ...]

    def __new__(cls, reason: str, path: tuple[str, ...] = ()) -> Self:
        mistake = super().__new__(cls, f"{'.'.join(path)}: {reason}" if path else reason)
        mistake.reason, mistake.path = reason, path
        return mistake


class Refusal(Exception):
    """Nothing was done, for the reason in the message.

    A refusal can have several reasons. `mistakes` holds each, and the message has them on separate lines.
    """

    def __init__(self, *mistakes: str) -> None:
        super().__init__("\n".join(mistakes))
        self.mistakes = tuple(text if isinstance(text, Mistake) else Mistake(text) for text in mistakes)


class Invalid(Refusal):
    """The input cannot be read, or names something that does not exist."""


class Ambiguous(Invalid):
    """A name matches more than one thing."""


class OpenEnded(Invalid):
    """An open-ended roll needs another die."""


class Illegal(Refusal):
    """A rule forbids it. The GM can overrule that."""


class FileFault(Refusal):
    """A file cannot be read or written."""


def hint(word: str, choices: Iterable[str]) -> str:
    """Return a sentence that suggests the closest choice, or else lists the choices."""
    known = {choice.casefold(): choice for choice in choices}
    if nearest := get_close_matches(word.casefold()[:80], known, n=1):
        return _("Did you mean “{word}”?", word=known[nearest[0]])
    if not known:
        return _("There is none to choose from.")
    return _("Choose from: {choices}.", choices=listing(known.values()))


def listing(words: Iterable[str]) -> str:
    """Join words with commas, and cut a long list short."""
    listed = list(words)
    return ", ".join(listed[:_MOST_CHOICES]) + (", …" if len(listed) > _MOST_CHOICES else "")


def excerpt(text: object) -> str:
    """Return a user's input for quoting in a message: short, and without control characters."""
    shown = "".join(character if character.isprintable() else "?" for character in str(text)[:61])
    return shown if len(shown) <= 60 else shown[:59] + "…"
