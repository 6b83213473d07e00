"""A question that is answered with one key."""

from collections.abc import Callable, Sequence

from textual import on
from textual.app import ComposeResult
from textual.content import Content
from textual.events import Key
from textual.widgets import Label, OptionList

from tracker.core.base.language import _
from tracker.core.base.strings import printable, printable_lines
from tracker.ui.modals.base import BaseModal, Dialog
from tracker.ui.modals.choices import Choice


class Question(BaseModal):
    """A question whose answers have a key each. None has enter, which is so often typed ahead."""

    AUTO_FOCUS = ""

    def __init__(self, title: str, text: str, answers: Sequence[Choice]) -> None:
        super().__init__()
        self.title = title
        self.text, self.answers = text, answers

    def compose(self) -> ComposeResult:
        with Dialog(self.title or ""):
            yield Label(Content(printable_lines(self.text)), classes="intro")
            answers = OptionList(*map(_row, self.answers), compact=True)
            answers.can_focus, answers.highlighted = False, None
            yield answers

    def on_key(self, event: Key) -> None:
        for answer in self.answers:
            if event.character in (answer.key, _shown_key(answer)):
                event.stop()
                self.answer(answer)
                return

    @on(OptionList.OptionSelected)
    def answer_by_click(self, event: OptionList.OptionSelected) -> None:
        self.answer(self.answers[event.option_index])

    def answer(self, answer: Choice) -> None:
        self.close()
        with self.overroll.reporting():
            answer.choose()


def _row(answer: Choice) -> Content:
    return Content.assemble(
        (_shown_key(answer), "bold $accent"),
        f"  {printable(answer.label)}",
        (f"  {printable(answer.detail)}".rstrip(), "$text-muted"),
    )


def _shown_key(answer: Choice) -> str:
    """Return an answer's key. That of “Yes” is the word's first letter in the reader's language."""
    return _("Yes")[0].lower() if answer.key == "y" else answer.key


def confirm(title: str, text: str, then: Callable[[], object]) -> Question:
    """Return a question of yes or no."""
    return Question(title, text, [Choice(_("Yes"), then, key="y"), Choice(_("No"), lambda: None, key="n")])
