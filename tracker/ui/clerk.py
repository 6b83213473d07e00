"""Where the screen's commands go: into the save, with whatever must be said or asked about them."""

from collections.abc import Callable

from tracker.base.language import _
from tracker.commands import options as k
from tracker.commands import verbs
from tracker.commands.parser import Command
from tracker.engine.dice import DiceSource
from tracker.fight.events import Advanced, Healed, Parried, Record, Redone, Undone
from tracker.fight.state import Fight
from tracker.session.guests import hiding_file_errors
from tracker.session.session import Session
from tracker.text.records import describe_record
from tracker.ui.kit.pager import Ask
from tracker.ui.kit.picker import Choice
from tracker.ui.kit.stage import Stage

Then = Callable[[], None]


class CommandRunner:
    def __init__(self, stage: Stage, session: Session) -> None:
        self.stage = stage
        self.session = session
        self.typed: list[str] = []  # what the command bar has carried out

    @property
    def fight(self) -> Fight:
        return self.session.fight

    def do(self, command: Command, then: Then | None = None) -> None:
        """`then` follows once it is saved, which may be after a question or an overruling."""

        def deed(meant: Command) -> None:
            self.write(meant)
            if then:
                then()

        def attempt(meant: Command) -> None:
            may_overrule = self.session.seat.role == "gm"
            self.stage.attempt(lambda: deed(meant), (lambda: deed(forced(meant))) if may_overrule else None)

        if run := self._run_of(command):
            attempt(command.but(free="yes") if "correction" in run.remarks else command)
        elif not self._is_late(command):
            attempt(command)
        else:
            answers = [
                Choice(_("A change of action, with its penalty"), lambda: attempt(command), key="1"),
                Choice(_("A correction, at no penalty"), lambda: attempt(command.but(free="yes")), key="2"),
            ]
            question = Ask(self.stage, _("The declaration is over"), _("What is this?"), answers)
            question.keeps_steps = k.SLIDE in command
            self.stage.open(question)

    def write(
        self, command: Command, desk: DiceSource | None = None, agreed: Callable[[Record], bool] | None = None
    ) -> Record:
        if self.session.seat.role != "gm":
            with hiding_file_errors():
                return self.session.do(command, desk, agreed)
        record = self.session.do(command, desk, agreed)
        if said := [*self.session.notices(), *self._news(record)]:
            self.stage.say(" ".join(said))
        return record

    def _news(self, record: Record) -> list[str]:
        """What the GM must not miss, although it is in the log."""
        event = record.event
        if isinstance(event, Undone | Redone) or (isinstance(event, Healed) and event.surplus):
            return describe_record(self.session.history, record)
        if isinstance(event, Advanced) and any(each.what in ("arrived", "expired") for each in event.ticks):
            ticks = zip(event.ticks, describe_record(self.session.history, record)[1:], strict=False)
            return [sentence for tick, sentence in ticks if tick.what in ("arrived", "expired")]
        return []

    def _is_late(self, command: Command) -> bool:
        may_be = command.verb in (verbs.DECLARE, verbs.PARRY) and k.FREE not in command and self.fight.step
        return bool(
            may_be
            and self.session.seat.role == "gm"
            and "late" in self.session.preview(forced(command)).remarks
        )

    def _run_of(self, command: Command) -> Record | None:
        """The last step of the slider that this goes on moving in mid-round. A run is asked about once."""
        for last in self.session.history.records[-1:]:
            if k.SLIDE in command and isinstance(last.event, Parried) and last.event.slid and last.remarks:
                names = ",".join(self.fight[who].name for who in last.event.who)
                return last if names == command[k.NAME] and last.seat == self.session.seat.name else None
        return None


def forced(command: Command) -> Command:
    return command.but(force="yes")
