"""A command on its way to a record: decided afresh after each answer, as far as the answers reach."""

from collections.abc import Mapping
from typing import NamedTuple

from tracker.base.errors import Refusal
from tracker.commands import verbs
from tracker.commands.parser import Command
from tracker.engine.decide import decide
from tracker.engine.dice import Die, Question, roll_die
from tracker.fight.changes import Set
from tracker.fight.events import Record
from tracker.session.session import Session


class Spot(NamedTuple):
    """Where an answer belongs. A lookup in the book holds only for what was looked up."""

    key: str
    place: int
    detail: int | str


def spot_of(question: Question, *, die: bool) -> Spot:
    return Spot(question.key.name, question.place, question.die if die else question.subject)


class Unanswered(Exception):
    def __init__(self, question: Question, *, die: bool) -> None:
        self.question, self.die = question, die


class Answers:
    """A desk that knows only what it was told. With `rolling`, the tracker rolls the dice that it may."""

    def __init__(self, given: Mapping[Spot, Die | str], *, rolling: bool = False) -> None:
        self.given = dict(given)
        self.rolling = rolling
        self.asked: list[tuple[Question, Die | str]] = []

    def die(self, question: Question, n: int, seed: int | None) -> Die:
        spot = spot_of(question, die=True)
        if spot not in self.given and self.rolling and question.may_roll:
            self.given[spot] = roll_die(question, n, seed)
        if not isinstance(answer := self.given.get(spot), Die):
            raise Unanswered(question, die=True)
        self.asked.append((question, answer))
        return answer

    def text(self, question: Question) -> str:
        if not isinstance(answer := self.given.get(spot_of(question, die=False)), str):
            raise Unanswered(question, die=False)
        self.asked.append((question, answer))
        return answer


class Resolution:
    """It ends in one of three: a record, a question or a refusal. `corrects` is a record to enter anew."""

    def __init__(self, session: Session, command: Command, answers: Answers, corrects: int = 0) -> None:
        self.session, self.command, self.answers, self.corrects = session, command, answers, corrects
        self.whole = verbs.AMEND(n=corrects, command=command) if corrects else command
        self.before = session.fight
        self.draft = session.draft(self.whole, answers)
        self.record: Record | None = None
        self.open: Unanswered | None = None
        self.refusal: Refusal | None = None
        try:
            self.record = decide(self.draft)
        except Unanswered as unanswered:
            self.open = unanswered
        except Refusal as refusal:
            self.refusal = refusal

    def but(
        self, command: Command | None = None, given: Mapping[Spot, Die | str] | None = None
    ) -> "Resolution":
        answers = Answers(self.answers.given if given is None else given, rolling=self.answers.rolling)
        return Resolution(self.session, command or self.command, answers, self.corrects)

    def answered(self, asked: Unanswered, answer: Die | str) -> "Resolution":
        return self.but(given=self.answers.given | {spot_of(asked.question, die=asked.die): answer})

    def agrees_with(self, record: Record | None) -> bool:
        """Whether it has the same result. A record's number and time do not matter."""
        return self.record is not None and record is not None and _result(self.record) == _result(record)


def _result(record: Record) -> object:
    health = [(each.who, each.health) for each in record.changes if isinstance(each, Set) and each.health]
    return record.event, record.remarks, record.forced, health
