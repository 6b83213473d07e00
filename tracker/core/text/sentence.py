"""A sentence of the log that knows what it is about, and which of its words tell a result."""

from string import Formatter
from typing import Literal, NamedTuple, Self

from tracker.core.fight.events import AttackResult, Critical
from tracker.core.rules.wound_dice import AmountRoll

Subject = AttackResult | Critical | AmountRoll
Result = Literal["hit", "critical", "fall"]


class Highlight(NamedTuple):
    """The characters of a sentence that tell a result, which a screen makes stand out."""

    result: Result
    start: int
    end: int


class Sentence(str):
    """A string with `highlights`. Its `subject` is the attack, critical or roll that it tells, if any."""

    subject: Subject | None
    highlights: tuple[Highlight, ...]

    def __new__(cls, text: str, subject: Subject | None = None) -> Self:
        sentence = super().__new__(cls, text)
        sentence.subject, sentence.highlights = subject, highlights_of(text)
        return sentence


def highlights_of(text: str) -> tuple[Highlight, ...]:
    return text.highlights if isinstance(text, Sentence) else ()


def highlight(text: str, result: Result) -> Sentence:
    """Return the text, all of it highlighted."""
    sentence = Sentence(text)
    sentence.highlights = (Highlight(result, 0, len(text)),)
    return sentence


def joined(*parts: str) -> Sentence:
    """Concatenate the parts and keep their highlights, which `+` and f-strings lose."""
    sentence, offset = Sentence("".join(parts)), 0
    for part in parts:
        for result, start, end in highlights_of(part):
            sentence.highlights += (Highlight(result, offset + start, offset + end),)
        offset += len(part)
    return sentence


def filled(template: str, **values: str) -> Sentence:
    """Fill in a translated message's `{values}`, and keep their highlights."""
    parts = []
    for literal, name, _format, _conversion in Formatter().parse(template):
        parts += [literal, values[name] if name else ""]
    return joined(*parts)
