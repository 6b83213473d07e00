"""The errors that a user can cause. Each message says what would be right, in the user's language."""

import errno
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Self

from tracker.core.base.language import N_, _

_MOST_CHOICES = 12
_SYSTEM_REASONS = {
    errno.EACCES: N_("Permission denied"),
    errno.EPERM: N_("Permission denied"),
    errno.ENOSPC: N_("No space left on device"),
    errno.EFBIG: N_("File too large"),
    errno.EROFS: N_("Read-only file system"),
    errno.EIO: N_("Input/output error"),
    errno.EISDIR: N_("Is a directory"),
    errno.ENOTDIR: N_("Not a directory"),
    errno.ENAMETOOLONG: N_("File name too long"),
}


class Mistake(str):
    """A message about one key of a file or a form. It reads as `weapons.mace.ob: reason`."""

    reason: str
    path: tuple[str, ...]

    def __new__(cls, reason: str, path: tuple[str, ...] = ()) -> Self:
        mistake = super().__new__(cls, f"{'.'.join(path)}: {reason}" if path else reason)
        mistake.reason, mistake.path = reason, path
        return mistake

    @property
    def brief(self) -> str:
        """The reason with only its last key, for a mistake in data that the user has never seen."""
        keys = [key for key in self.path if not key.isdigit()]
        return f"{keys[-1]}: {self.reason}" if keys else self.reason


class Refusal(Exception):
    """The error for a request that was turned down and has changed nothing. Its message says why.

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
    """A rule of the game forbids the command. The GM can overrule the rule."""


class FileFault(Refusal):
    """A file cannot be read or written."""


def system_reason(error: OSError) -> str:
    """Return the operating system's reason without its number, and translated if it is a common one."""
    return _(_SYSTEM_REASONS.get(error.errno or 0, "")) or error.strerror or str(error)


def hint(word: str, choices: Iterable[str]) -> str:
    """Return a sentence that suggests the closest choices, or else lists them all."""
    known = {choice.casefold(): choice for choice in choices}
    if not (nearest := _nearest(word.casefold()[:80], list(known))):
        nearest = list(known)
    elif len(nearest) == 1:
        return _("Did you mean “{word}”?", word=known[nearest[0]])
    if not known:
        return _("There is none to choose from.")
    return _("Choose from: {choices}.", choices=listing(known[choice] for choice in nearest))


def _nearest(word: str, choices: list[str]) -> list[str]:
    """Return the choice that the word misspells, or else those that it is part of, or else a distant one."""
    containing = [choice for choice in choices if word in choice] if len(word) > 2 else []
    misspelt = get_close_matches(word, choices, n=1, cutoff=0.8)
    return misspelt or containing or get_close_matches(word, choices, n=1)


def listing(words: Iterable[str]) -> str:
    """Join words with commas, and cut a long list short."""
    listed = list(words)
    return ", ".join(listed[:_MOST_CHOICES]) + (", …" if len(listed) > _MOST_CHOICES else "")


def excerpt(text: object) -> str:
    """Return a user's input for quoting in a message: short, and without control characters."""
    shown = "".join(character if character.isprintable() else "?" for character in str(text)[:61])
    return shown if len(shown) <= 60 else shown[:59] + "…"
