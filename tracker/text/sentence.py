"""A sentence of the log that knows what it is about."""

from typing import Self

from tracker.fight.events import AttackResult, Critical


class Sentence(str):
    """The text of an attack or a critical. Its `subject` lets the resolver offer to overrule it."""

    subject: AttackResult | Critical

    def __new__(cls, text: str, subject: AttackResult | Critical) -> Self:
        sentence = super().__new__(cls, text)
        sentence.subject = subject
        return sentence
