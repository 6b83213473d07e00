"""Where a command gets what it has left open: a die, a number, or a result from the printed book."""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple, Protocol

from tracker.core.base.errors import Illegal, Invalid, OpenEnded
from tracker.core.base.language import _
from tracker.core.commands.command import Option
from tracker.core.rules.dice import Openness, needs_another
from tracker.core.rules.ruleset import DiceRules
from tracker.core.rules.wound_dice import Dice


class Question(NamedTuple):
    """Something that a command needs in order to go on."""

    key: Option[Any]  # the option that would have answered it
    prompt: str
    place: int = 0  # which of that option's several values is meant
    die: int = 0  # which die of an open-ended roll is meant
    subject: str = ""  # the dice so far, or the place in the book, to tell similar questions apart
    offer: str | None = None  # the answer that needs no typing
    may_roll: bool = True  # false for a side that rolls its own dice
    forced: bool = False  # lets a script roll for anyone; on the screen a spare enter still must not
    dice: Dice | None = None  # what is thrown, if it is no d100
    who: str = ""  # the id of the one whose die it is


class Die(NamedTuple):
    face: int
    auto: bool  # whether the tracker rolled it
    each: tuple[int, ...] = ()  # the single dice, if the face is a sum


def thrown(each: tuple[int, ...], *, auto: bool) -> Die:
    """Return several dice that fell together as one, whose face is their sum."""
    return Die(sum(each), auto, each)


class DiceSource(Protocol):
    """Answers a command's questions, by rolling or by asking the user."""

    def die(self, question: Question, n: int, seed: int | None) -> Die:
        """Return one d100, or the sum of the question's `dice`, for the record number `n`."""

    def text(self, question: Question) -> str:
        """Return an answer as the user would type it."""


def roll_die(question: Question, n: int, seed: int | None) -> Die:
    """Roll for the question. With a seed, only the record's number `n` and the place in it matter."""
    die_seed = None if seed is None else f"{seed}/{n}/{question.key.name}/{question.place}/{question.die}"
    return roll_with(Random(die_seed), question)


def roll_with(chance: Random, question: Question) -> Die:
    """Roll the question's dice, or else a d100."""
    if question.dice is None:
        return Die(chance.randint(1, 100), auto=True)
    return thrown(question.dice.roll(chance), auto=True)


def hits_chance(seed: int | None, n: int) -> Random:
    """Return the source of the hits that record `n` draws from a range."""
    return Random(None if seed is None else f"{seed}/{n}/hits")


def check_dice_count(
    rules: DiceRules, openness: Openness | None, dice: Sequence[int], prefix: str = ""
) -> None:
    """Refuse a typed roll that has too many dice or too few, quoting it after `prefix`.

    With no `openness`, it may be either a flat roll or one that is open-ended upwards.
    """
    typed = prefix + ",".join(map(str, dice))
    for count in range(1, len(dice)):
        if not needs_another(rules, openness or "high", dice[:count]):
            raise Invalid(
                _("{roll} has too many dice: this roll ends with the {die}.", roll=typed, die=dice[count - 1])
            )
    if openness and needs_another(rules, openness, dice):
        raise OpenEnded(_("{roll} is open-ended. Give the next die too, as in {roll},43.", roll=typed))


class AutoDice:
    """The dice source of a script: the tracker rolls what was not given, and nobody can be asked."""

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
