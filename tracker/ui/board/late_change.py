"""Asking what a change of a declaration in mid-round is."""

from collections.abc import Callable
from typing import ClassVar

from textual.binding import Binding, BindingType

from tracker.core.base.language import _
from tracker.ui.modals.choices import Choice
from tracker.ui.modals.question import Question


class LateChangeQuestion(Question):
    """Steps of a slider that are typed ahead wait for the answer, and then go to `step`."""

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
