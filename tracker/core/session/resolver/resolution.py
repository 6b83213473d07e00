"""A command decided as far as the answers given so far reach."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from tracker.core.base.errors import Refusal
from tracker.core.commands import options, verbs
from tracker.core.commands.command import Command, Option
from tracker.core.engine.decide import decide
from tracker.core.engine.dice import Die, Question, roll_die
from tracker.core.fight.changes import Set
from tracker.core.fight.events import Record
from tracker.core.session.session import Session

# The values that take back what a declaration adds to an attack.
_SWITCHED_OFF = {
    options.AIM.name: "0",
    options.SUBDUE.name: "no",
    options.PUSH.name: "no",
    options.TUMULT.name: "0",
}


class AnswerKey(NamedTuple):
    """Identifies a question. `detail` is which d100 of the roll, which other dice, or what is looked up."""

    option: str
    place: int
    detail: int | str


class Unanswered(Exception):
    """Deciding has stopped at a question, which asks for a die or else for a text."""

    def __init__(self, question: Question, *, is_die: bool) -> None:
        self.question, self.is_die = question, is_die

    @property
    def key(self) -> AnswerKey:
        question = self.question
        is_d100 = self.is_die and question.dice is None
        return AnswerKey(question.key.name, question.place, question.die if is_d100 else question.subject)


class Answers:
    """A source of dice that knows only what it was told. With `rolling`, it rolls the dice that it may.

    It leaves those of the `connected` to their players.
    """

    def __init__(self, given: Mapping[AnswerKey, Die | str], *, rolling: bool = False) -> None:
        self.given = dict(given)
        self.rolling = rolling
        self.connected: frozenset[str] = frozenset()
        self.used: list[tuple[Question, Die | str]] = []

    def die(self, question: Question, n: int, seed: int | None) -> Die:
        unanswered = Unanswered(question, is_die=True)
        rolls = self.rolling and question.may_roll and question.who not in self.connected
        if rolls and unanswered.key not in self.given:
            self.given[unanswered.key] = roll_die(question, n, seed)
        if not isinstance(answer := self.given.get(unanswered.key), Die):
            raise unanswered
        self.used.append((question, answer))
        return answer

    def text(self, question: Question) -> str:
        unanswered = Unanswered(question, is_die=False)
        if not isinstance(answer := self.given.get(unanswered.key), str):
            raise unanswered
        self.used.append((question, answer))
        return answer


class Resolution:
    """One attempt at deciding a command. It ends in a `record`, an `unanswered` question or a `refusal`.

    `corrects` is the number of the earlier record that the command edits, or 0.
    """

    def __init__(self, session: Session, command: Command, answers: Answers, corrects: int = 0) -> None:
        self.session, self.command, self.answers, self.corrects = session, command, answers, corrects
        self.full_command = verbs.AMEND(n=corrects, command=command) if corrects else command
        self.before = session.fight
        answers.connected = frozenset() if corrects else session.connected
        self.draft = session.draft(self.full_command, answers)
        self.record: Record | None = None
        self.unanswered: Unanswered | None = None
        self.refusal: Refusal | None = None
        try:
            self.record = decide(self.draft)
        except Unanswered as unanswered:
            self.unanswered = unanswered
        except Refusal as refusal:
            self.refusal = refusal

    @property
    def texts(self) -> dict[str, str]:
        """The options that hold, by name: those of the command, and those that a declaration adds."""
        return self.draft.declared | self.command.texts

    def is_on(self, option: Option[Any]) -> bool:
        """Tell whether the option is given or declared, and not just given to switch it off."""
        text, off = self.texts.get(option.name), _SWITCHED_OFF.get(option.name)
        return text is not None and (off is None or option.read(text) != option.read(off))

    def with_texts(self, texts: Mapping[str, str]) -> Command:
        """Return the command with new values. An empty one takes its option away, even a declared one."""
        off = {name: text for name, text in _SWITCHED_OFF.items() if name in self.draft.declared}
        return verbs.edited(self.command, **{name: text or off.get(name) for name, text in texts.items()})

    def again(
        self, command: Command | None = None, given: Mapping[AnswerKey, Die | str] | None = None
    ) -> "Resolution":
        """Decide afresh against the fight as it is now, with another command or other answers if given."""
        answers = Answers(self.answers.given if given is None else given, rolling=self.answers.rolling)
        return Resolution(self.session, command or self.command, answers, self.corrects)

    def has_result_of(self, record: Record | None) -> bool:
        """Tell whether the record has the same result as this one, whatever its number and time."""
        return self.record is not None and record is not None and _result(self.record) == _result(record)


def _result(record: Record) -> object:
    health = [
        (change.who, change.health) for change in record.changes if isinstance(change, Set) and change.health
    ]
    return record.event, record.remarks, record.forced, health
