"""Where the screen's commands go: into the save, with whatever must be said or asked about them."""

from collections.abc import Callable

from tracker.base.language import _
from tracker.commands import options as k
from tracker.commands.command import Command
from tracker.engine.dice import DiceSource
from tracker.fight.events import Record
from tracker.fight.state import Fight
from tracker.session.confirming import as_correction, continued_slide, forced, is_late_change, news_in
from tracker.session.session import Session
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

        if slid := continued_slide(self.session, command):
            attempt(slid)
        elif not is_late_change(self.session, command):
            attempt(command)
        else:
            answers = [
                Choice(_("A change of action, with its penalty"), lambda: attempt(command), key="1"),
                Choice(_("A correction, at no penalty"), lambda: attempt(as_correction(command)), key="2"),
            ]
            question = Ask(self.stage, _("The declaration is over"), _("What is this?"), answers)
            question.keeps_steps = k.SLIDE in command
            self.stage.open(question)

    def write(
        self, command: Command, desk: DiceSource | None = None, agreed: Callable[[Record], bool] | None = None
    ) -> Record:
        record = self.session.apply(command, desk, agreed)
        self.announce(record)
        return record

    def announce(self, record: Record) -> None:
        if self.session.is_gm and (said := [*self.session.notices(), *news_in(self.session, record)]):
            self.stage.say(" ".join(said))
