"""Where the screen's commands go: into the save, with whatever must be said or asked about them."""

from collections.abc import Callable

from tracker.base.errors import Illegal
from tracker.base.language import _
from tracker.fight import keys as k
from tracker.fight import verbs
from tracker.fight.commands import Command
from tracker.fight.desk import Desk
from tracker.fight.events import Advanced, Healed, Parried, Record, Redone, Undone
from tracker.fight.state import Fight
from tracker.store.seating import discreetly
from tracker.store.session import Session
from tracker.text.log import tell
from tracker.ui.kit.pager import Ask
from tracker.ui.kit.picker import Choice
from tracker.ui.kit.stage import Stage

Then = Callable[[], None]


class Clerk:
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

        if self.session.seat.role != "gm" or not self._is_late(command):
            attempt(command)
        elif (free := self._run_is_free(command)) is not None:
            attempt(command.but(free="yes") if free else command)
        else:
            answers = [
                Choice(_("A change of action, with its penalty"), lambda: attempt(command), key="a"),
                Choice(_("A correction, at no penalty"), lambda: attempt(command.but(free="yes")), key="c"),
            ]
            self.stage.open(Ask(self.stage, _("The declaration is over"), _("What is this?"), answers))

    def write(
        self, command: Command, desk: Desk | None = None, agreed: Callable[[Record], bool] | None = None
    ) -> Record:
        if self.session.seat.role != "gm":
            with discreetly():
                return self.session.do(command, desk, agreed)
        record = self.session.do(command, desk, agreed)
        if said := [*self.session.notices(), *self._news(record)]:
            self.stage.say(" ".join(said))
        return record

    def _news(self, record: Record) -> list[str]:
        """What the GM must not miss, although it is in the log."""
        event = record.event
        if isinstance(event, Undone | Redone) or (isinstance(event, Healed) and event.surplus):
            return tell(self.session.history, record)
        if isinstance(event, Advanced) and any(each.what in ("arrived", "expired") for each in event.ticks):
            ticks = zip(event.ticks, tell(self.session.history, record)[1:], strict=False)
            return [sentence for tick, sentence in ticks if tick.what in ("arrived", "expired")]
        return []

    def _is_late(self, command: Command) -> bool:
        if command.verb not in (verbs.DECLARE, verbs.PARRY) or k.FREE in command or not self.fight.step:
            return False
        try:
            return "late" in self.session.preview(command).remarks
        except Illegal:
            return "late" in self.session.preview(forced(command)).remarks

    def _run_is_free(self, command: Command) -> bool | None:
        """A slider's run is asked about once. None where this begins one."""
        event = self.session.preview(forced(command)).event
        if isinstance(event, Parried) and event.continues:
            return "correction" in self.session.history.records[-1].remarks
        return None


def forced(command: Command) -> Command:
    return command.but(force="yes")
