"""Calls for a die. The GM's resolver asks a connected player for whatever die of theirs it needs.

A call and its answer are notices beside those of the seats, and no part of the save. Each lasts only while
its question is open, so a die never goes to another question, and there is nothing to undo.
"""

import os
from contextlib import ExitStack
from typing import NamedTuple

from tracker.core.base.language import N_, _
from tracker.core.commands import options, readers, verbs
from tracker.core.engine.dice import Die, Question, roll_die, thrown
from tracker.core.fight.seats import Seat
from tracker.core.rules.wound_dice import Dice, as_they_fell, asking_for
from tracker.core.session.resolver.resolution import Resolution
from tracker.core.session.session import Session
from tracker.features.guests.presence import notices, posted

_CALL, _ANSWER = ".call", ".answer"
# What `roll` is in each command. The resolver's own words will not do, since they tell what is needed.
_ROLLS = {
    verbs.ATTACK: N_("Attack roll"),
    verbs.VOLLEY: N_("Attack roll"),
    verbs.CAST: N_("Casting roll"),
    verbs.RESIST: N_("Resistance roll"),
    verbs.CONFLICT: N_("Skill roll"),
    verbs.MORALE: N_("Morale roll"),
    verbs.MOVE: N_("Manoeuvre roll"),
    verbs.FLEE: N_("Manoeuvre roll"),
}


class Call(NamedTuple):
    """A die that is wanted of the character `who`, in the save at the path `fight`.

    It has nothing but what the player may know. `label` has yet to be translated. `key` is the option that
    the die is for, if it belongs to the character's own action as the player sees it.
    """

    id: str
    fight: str
    who: str
    label: str
    key: str = ""
    place: int = 0  # which of that option's rolls it is
    goes_on: bool = False  # it is a further die of an open-ended roll
    shape: tuple[int, ...] = ()  # the count, sides and added number, if it is no d100

    @property
    def dice(self) -> Dice | None:
        return Dice(*self.shape) if self.shape else None

    @property
    def prompt(self) -> str:
        if self.dice:
            return _("Roll {dice}", dice=asking_for(self.dice))
        return _("{roll}: the next die", roll=_(self.label)) if self.goes_on else _(self.label)


class Answer(NamedTuple):
    """What the die of a call shows. Without a text, the tracker is to roll it."""

    call: str
    text: str


def _die_from(text: str, dice: Dice | None) -> Die:
    """Read what a d100 or these dice show."""
    if dice:
        return thrown(as_they_fell(dice, readers.dice_shown(text)), auto=False)
    return Die(readers.die(text), auto=False)


def _identity(resolution: Resolution | None, question: Question | None) -> object:
    """Return what makes a question the same one, even after the GM has changed a modifier."""
    return (resolution.command.verb, question._replace(prompt="")) if resolution and question else None


class Caller:
    """The GM's side: it keeps a call posted for the resolver's question, if that is a connected player's."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._call: Call | None = None
        self._asked: object = None
        self._posted = ExitStack()

    def follow(self, resolution: Resolution | None) -> Call | None:
        """Call for the die at which the resolution has stopped. Return the call if it is a new one."""
        question = self._question_for_a_player(resolution) if resolution else None
        if (asked := _identity(resolution, question)) == self._asked:
            return None
        self._posted.close()
        self._asked, self._call = asked, None
        if resolution and question:
            self._call = self._call_for(resolution, question)
            self._posted.enter_context(posted(self._session.library.seats, _CALL, self._call))
        return self._call

    def answer(self, resolution: Resolution) -> Die | None:
        """Return the player's die, if one has come and the resolution still asks for it."""
        question = self._call and self._question_for_a_player(resolution)
        if not (self._call and question and _identity(resolution, question) == self._asked):
            return None
        for answer in notices(self._session.library.seats, _ANSWER, Answer):
            if answer.call == self._call.id and answer.text:
                return _die_from(str(answer.text), question.dice)
            if answer.call == self._call.id:
                return roll_die(question, resolution.draft.n, resolution.before.setup.seed)
        return None

    def _question_for_a_player(self, resolution: Resolution) -> Question | None:
        """Return the open question, unless even asking it would tell the player of someone unseen."""
        unanswered, draft = resolution.unanswered, resolution.draft
        if not (unanswered and unanswered.is_die and unanswered.question.who in resolution.answers.connected):
            return None
        seat, fight = Seat("player", (unanswered.question.who,)), resolution.before
        actors = [fight[result.attacker] for result in draft.results[-1:]]
        if unanswered.question.key is not options.ROLL:  # a critical would tell of a hit on the unseen
            actors += [fight[result.target] for result in draft.results[-1:]]
        if resolution.command.verb in (verbs.CAST, verbs.CONFLICT):
            named = resolution.command.given((options.NAME, options.OTHER))
            actors += [fight[draft.id_of(option)] for option in named]
        return unanswered.question if all(seat.sees(fight, actor) for actor in actors) else None

    def _call_for(self, resolution: Resolution, question: Question) -> Call:
        command, path, dice = resolution.command, self._session.path, question.dice
        label = _ROLLS.get(command.verb) if question.key is options.ROLL else None
        is_action = command.verb not in (verbs.RESIST, verbs.CONFLICT, verbs.HAZARD, verbs.WOUND, verbs.HEAL)
        seat, fight = Seat("player", (question.who,)), resolution.before
        is_blind = not all(seat.sees(fight, fight[result.target]) for result in resolution.draft.results)
        return Call(
            os.urandom(6).hex(),
            str(path and path.resolve()),
            question.who,
            label or question.key.label,
            question.key.name if is_action and not is_blind else "",
            question.place,
            bool(question.die),
            (dice.count, dice.sides, dice.added) if dice else (),
        )


class Callee:
    """A player's side: it finds the calls for the seat's characters, and keeps its answers posted."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._answers: dict[str, ExitStack] = {}

    def calls(self) -> list[Call]:
        """Return the calls that are still to be answered."""
        session = self._session
        if session.path is None:
            return []
        calls = [
            call
            for call in notices(session.library.seats, _CALL, Call)
            if call.who in session.seat.characters and call.fight == str(session.path.resolve())
        ]
        self._withdraw(set(self._answers) - {call.id for call in calls})
        return [call for call in calls if call.id not in self._answers]

    def answer(self, call: Call, text: str) -> None:
        if text:
            _die_from(text, call.dice)
        self._answers[call.id] = stack = ExitStack()
        stack.enter_context(posted(self._session.library.seats, _ANSWER, Answer(call.id, text)))

    def close(self) -> None:
        self._withdraw(set(self._answers))

    def _withdraw(self, calls: set[str]) -> None:
        for call in calls:
            self._answers.pop(call).close()
