"""What a command may need from the table: a die, a number, a result from the printed book."""

import os
from random import Random
from typing import Any, NamedTuple, Protocol

from tracker.base.errors import Illegal, Invalid
from tracker.base.language import _
from tracker.commands.parser import Option


class Question(NamedTuple):
    """`key` is the command's key that would have answered it, and `place` which of its several values.

    `offer` is the answer that needs no typing. `subject` tells apart lookups in the book.
    """

    key: Option[Any]
    prompt: str
    place: int = 0
    die: int = 0
    subject: str = ""
    offer: str | None = None
    may_roll: bool = True
    forced: bool = False  # lets a script roll for anyone; on the screen a spare enter still must not


class Die(NamedTuple):
    face: int
    auto: bool


class DiceSource(Protocol):
    """Answers what a command left open. `n` is the number that its record will have."""

    def die(self, question: Question, n: int, seed: int | None) -> Die: ...

    def text(self, question: Question) -> str: ...


def roll_die(question: Question, n: int, seed: int | None) -> Die:
    """With a seed, a die depends only on its record and its place there."""
    source = (
        os.urandom(16) if seed is None else f"{seed}/{n}/{question.key.name}/{question.place}/{question.die}"
    )
    return Die(Random(source).randint(1, 100), auto=True)


class AutoDice:
    """For a script: the tracker rolls what was not given, and nobody can be asked."""

    def die(self, question: Question, n: int, seed: int | None) -> Die:
        if not (question.may_roll or question.forced):
            raise Illegal(
                _(
                    "{prompt}: this side rolls its own dice. Give them with {key}=.",
                    prompt=question.prompt,
                    key=question.key.name,
                )
            )
        return roll_die(question, n, seed)

    def text(self, question: Question) -> str:
        if question.offer is None:
            raise Invalid(_("{prompt}: give it with {key}=.", prompt=question.prompt, key=question.key.name))
        return question.offer
