"""A sentence of the log that knows what it is about."""

from typing import Self

from tracker.fight.events import AttackResult, Critical
from tracker.rules.wound_dice import AmountRoll

Subject = AttackResult | Critical | AmountRoll


class Sentence(str):
    """The text of an attack, a critical or a roll. Its `subject` lets the resolver offer to overrule it."""

    subject: Subject

    def __new__(cls, text: str, subject: Subject) -> Self:
        sentence = super().__new__(cls, text)
        sentence.subject = subject
        return sentence
