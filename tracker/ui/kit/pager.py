"""Dialogs that only tell, or ask one thing."""

from collections.abc import Callable, Sequence

from tracker.base.language import N_, _
from tracker.ui.kit.actions import action
from tracker.ui.kit.ink import Line, Span, paragraph
from tracker.ui.kit.layers import Dialog
from tracker.ui.kit.picker import Choice
from tracker.ui.kit.stage import Stage


class Pager(Dialog):
    """`content` gives the lines for a width."""

    def __init__(
        self, stage: Stage, title: str, content: Callable[[int], list[Line]], width: int = 78
    ) -> None:
        super().__init__(stage)
        self.title, self.content, self.width = title, content, width
        self.top, self.page = 0, 10
        self._lines: tuple[int, list[Line]] = (0, [])

    @action("enter q ?", N_("Close"))
    def done(self) -> None:
        self.close()

    def other_key(self, key: str) -> None:
        far = len(self._lines[1])
        steps = {"up": -1, "down": 1, "pageup": -self.page, "pagedown": self.page, "space": self.page}
        self.top = max(0, self.top + (steps | {"home": -far, "end": far}).get(key, 0))

    def body(self, width: int, height: int) -> list[Line]:
        if self._lines[0] != width:
            self._lines = (width, self.content(width))
        lines = self._lines[1]
        if len(lines) <= height:
            return lines
        self.page = height - 1
        self.top = min(self.top, len(lines) - self.page)
        where = _(
            "↑↓ lines {first}–{last} of {count}",
            first=self.top + 1,
            last=self.top + self.page,
            count=len(lines),
        )
        return [*lines[self.top : self.top + self.page], [Span(where, "dim")]]


def show_text(stage: Stage, title: str, paragraphs: Sequence[str]) -> None:
    stage.open(
        Pager(stage, title, lambda width: [line for each in paragraphs for line in paragraph(each, width)])
    )


class Ask(Dialog):
    """No answer has `enter`, which is so often typed ahead."""

    keeps_steps = False  # whether further steps of a slider wait for the answer

    def __init__(self, stage: Stage, title: str, question: str, answers: Sequence[Choice]) -> None:
        super().__init__(stage)
        self.title, self.question, self.answers = title, question, answers
        self._waiting: list[str] = []

    def other_key(self, key: str) -> None:
        if answer := next((each for each in self.answers if key in (each.key, _key_of(each))), None):
            self.close()
            answer.choose()
            for step in self._waiting:
                self.stage.top.press(step)
        elif key in ("left", "right") and self.keeps_steps:
            self._waiting.append(key)

    def body(self, width: int, height: int) -> list[Line]:
        return [
            *paragraph(self.question, width),
            [],
            *(self.button(_key_of(each), each.label) for each in self.answers),
        ]


def _key_of(answer: Choice) -> str:
    """Yes also has its own first letter, whatever the language."""
    return _("Yes")[0].lower() if answer.key == "y" else answer.key


def confirm(stage: Stage, title: str, question: str, then: Callable[[], None]) -> None:
    stage.open(
        Ask(stage, title, question, [Choice(_("Yes"), then, key="y"), Choice(_("No"), lambda: None, key="n")])
    )
