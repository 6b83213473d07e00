"""Where the screen's commands go: into the save, with whatever must be said or asked about them."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar, Protocol, runtime_checkable

from textual.binding import Binding, BindingType

from tracker.core.base.errors import Illegal
from tracker.core.base.language import _
from tracker.core.commands import verbs
from tracker.core.commands.command import Command
from tracker.core.fight.events import Configured, Record, Undone
from tracker.core.fight.state import Combatant, Fight
from tracker.core.library.habits import learn_habits
from tracker.core.session.confirmations import as_correction, continued_slide, forced, is_late_change, news_in
from tracker.core.session.session import Session
from tracker.core.session.sliders import points_after_step, slide_command
from tracker.core.text.records import describe_record
from tracker.ui.base_app import BaseApp
from tracker.ui.modals.choices import Choice
from tracker.ui.modals.question import Question, confirm

Then = Callable[[], object]


@runtime_checkable
class ShowsFight(Protocol):
    """A screen that shows a fight in progress."""

    def show_changes(self) -> None: ...


class CommandRunner:
    """Carries out the commands of one seat's screen and of its dialogs."""

    def __init__(self, app: BaseApp, session: Session) -> None:
        self.app = app
        self.session = session
        self.typed: list[str] = []  # the command bar's history

    def do(self, command: Command, then: Then | None = None) -> None:
        """Apply the command. `then` follows once it is saved, perhaps after a question or an overruling."""
        if is_late_change(self.session, command):
            self._ask_about(command, then)
        else:
            self._attempt(command, then)

    def announce(self, record: Record) -> None:
        """Show the fight as it is after this new record, and tell the GM what must not be missed."""
        for screen in self.app.screen_stack:
            if isinstance(screen, ShowsFight):
                screen.show_changes()
        if isinstance(record.event, Configured):
            with self.app.reporting():
                learn_habits(self.session.library.habits_file, self.session.fight, record.event.values)
        if self.session.is_gm and (news := [*self.session.notices(), *news_in(self.session, record)]):
            self.app.say(" ".join(news))

    def undo(self) -> None:
        """Take back the last command, but never one that another terminal has written since the GM looked."""
        history = self.session.history
        numbers = history.undoable

        def take_back() -> None:
            self.announce(
                self.session.apply(verbs.UNDO(), None, lambda record: record.event == Undone(numbers))
            )

        if numbers and history[numbers[-1]].seat != self.session.seat.name:
            question = _(
                "A player gave the last command: {sentence} Undo it?",
                sentence=describe_record(history, history[numbers[-1]])[0],
            )
            self.app.push_screen(confirm(_("Undo"), question, take_back))
        else:
            take_back()

    def nudge(self, fight: Fight, combatant: Combatant, slider: int, direction: int) -> None:
        """Move a parry slider by one step."""
        self.slide(fight, combatant, slider, points_after_step(fight, combatant, slider, direction))

    def slide(self, fight: Fight, combatant: Combatant, slider: int, points: int) -> None:
        """Move a parry slider to these points. In mid-round only the first step of a run is asked about."""

        def step(direction: int) -> None:
            now = self.session.view().fight
            self.nudge(now, now[combatant.id], slider, direction)

        if not (command := slide_command(fight, combatant, slider, points)):
            return
        if further_step := continued_slide(self.session, command):
            self._attempt(further_step)
        elif is_late_change(self.session, command):
            self._ask_about(command, step=step)
        else:
            self._attempt(command)

    def _ask_about(
        self, command: Command, then: Then | None = None, step: Callable[[int], None] | None = None
    ) -> None:
        change, correct = (partial(self._attempt, meant, then) for meant in (command, as_correction(command)))
        if self.session.is_gm:
            self.app.push_screen(LateChangeQuestion(change, correct, step))
        else:
            question = _("Change your action, and take the penalty for that?")
            self.app.push_screen(confirm(_("The declaration is over"), question, change))

    def _attempt(self, command: Command, then: Then | None = None) -> None:
        """Apply the command. If a rule forbids it, the GM can overrule that with the next key."""
        try:
            self._apply(command, then)
        except Illegal as refusal:
            if not self.session.is_gm:
                raise
            self.app.refuse(refusal, lambda: self._apply(forced(command), then))

    def _apply(self, command: Command, then: Then | None) -> None:
        record = self.session.apply(command)
        if then:
            then()  # it may close a dialog, which must not take the news with it
        self.announce(record)


class LateChangeQuestion(Question):
    """Asks whether a declaration in mid-round is a change of action or a correction.

    Steps of a slider that are typed ahead wait for the answer, and then go to `step`.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "keep_step(-1)", show=False),
        Binding("right", "keep_step(1)", show=False),
    ]

    def __init__(
        self, change: Callable[[], None], correct: Callable[[], None], step: Callable[[int], None] | None
    ) -> None:
        answers = [
            Choice(_("A change of action, with its penalty"), change, key="1"),
            Choice(_("A correction, at no penalty"), correct, key="2"),
        ]
        super().__init__(_("The declaration is over"), _("What is this?"), answers)
        self._step = step
        self._directions: list[int] = []

    def action_keep_step(self, direction: int) -> None:
        self._directions.append(direction)

    def answer(self, answer: Choice) -> None:
        super().answer(answer)
        if self._step:
            with self.overroll.reporting():
                for direction in self._directions:
                    self._step(direction)
