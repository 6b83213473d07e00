"""Refusals: what a user can get wrong. Each says what would be right, in the user's language."""

from collections.abc import Iterable

from tracker.base.language import _

_MOST_CHOICES = 12


class Refusal(Exception):
    """Nothing was done, for the reason in the message.

    A refusal can have several reasons. `mistakes` holds each, and the message has them on separate lines.
    """

    def __init__(self, *mistakes: str) -> None:
        super().__init__("\n".join(mistakes))
        self.mistakes = mistakes


class Invalid(Refusal):
    """The input cannot be read, or names something that does not exist."""


class Ambiguous(Invalid):
    """A name fits several."""


class OpenEnded(Invalid):
    """A roll lacks its next die."""


class Illegal(Refusal):
    """A rule forbids it. The GM can overrule that."""


class FileFault(Refusal):
    """A file cannot be read or written."""


def hint(word: str, choices: Iterable[str]) -> str:
    """A sentence that offers the nearest right word, or else lists the choices."""
    from difflib import get_close_matches  # only a mistake pays for the import

    known = {choice.casefold(): choice for choice in choices}
    if nearest := get_close_matches(word.casefold()[:80], known, n=1):
        return _("Did you mean “{word}”?", word=known[nearest[0]])
    if not known:
        return _("There is none to choose from.")
    return _("Choose from: {choices}.", choices=listing(known.values()))


def listing(words: Iterable[str]) -> str:
    """Words with commas between, cut short where they are many."""
    listed = list(words)
    return ", ".join(listed[:_MOST_CHOICES]) + (", …" if len(listed) > _MOST_CHOICES else "")


def excerpt(text: object) -> str:
    """A user's input as a message can quote it: short, and harmless to a terminal."""
    shown = "".join(each if each.isprintable() else "?" for each in str(text)[:61])
    return shown if len(shown) <= 60 else shown[:59] + "…"
