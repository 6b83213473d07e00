"""The command bar: the commands of `overroll do`, with completion and history."""

from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.widgets import Input, Label

from tracker.core.base.language import N_, _
from tracker.core.base.strings import printable
from tracker.core.commands.verbs import AMEND, VERBS
from tracker.core.session.resolver.offers import may_roll
from tracker.core.session.resolver.resolver import Resolver
from tracker.ui.bindings import bind
from tracker.ui.board.models.completion import Completion
from tracker.ui.modals.base import BaseModal, Dialog
from tracker.ui.resolver.modal import resolve
from tracker.ui.runner import CommandRunner
from tracker.ui.widgets.line_input import LineInput
from tracker.ui.widgets.lines import flowed

_MOST_SHOWN = 60


class CommandBar(BaseModal):
    """A line in which to type a command. It stays open, with what was typed, if the command is refused."""

    AUTO_FOCUS = "LineInput"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("submit", "enter", N_("Carry it out"), footer=N_("OK"), priority=True),
        bind("complete", "tab", N_("Complete"), footer=N_("Complete")),
        bind("earlier", "up", N_("An earlier command"), footer=N_("Earlier")),
        bind("later", "down", N_("A later command")),
    ]

    def __init__(self, runner: CommandRunner) -> None:
        super().__init__()
        self.title = _("Command")
        self.runner = runner
        self._input = LineInput()
        self._usage, self._words = Label(classes="usage"), Label(classes="words")
        self._recalled = len(runner.typed)
        self._completion = Completion(runner.session, "")
        self._completed: str | None = None  # the line that tab has last put in

    def compose(self) -> ComposeResult:
        with Dialog(self.title or ""):
            with HorizontalGroup(classes="search"):
                yield Label(":", classes="prompt")
                yield self._input
            yield self._usage
            yield self._words

    def on_resize(self) -> None:
        self.call_after_refresh(self.show_completion)

    @on(Input.Changed)
    def show_completion(self) -> None:
        """Show the verb's usage and the words on offer. Those stay while tab goes through them."""
        line = self._input.value
        with self.overroll.reporting():
            if not self._is_cycling:
                self._completion, self._completed = Completion(self.runner.session, line), None
        verb = VERBS.get(line.strip().partition(" ")[0].lower())
        usage = Content.assemble((verb.usage, "bold $accent"), f"  {_(verb.help)}") if verb else Content()
        words = [
            Content.styled(printable(word), "bold $accent" if completed == line else "")
            for word, completed in zip(
                self._completion.words[:_MOST_SHOWN], self._completion.lines, strict=False
            )
        ]
        self._usage.update(usage, layout=False)
        self._words.update(Content("\n").join(flowed(words, self._words.size.width)), layout=False)

    @property
    def _is_cycling(self) -> bool:
        return self._input.value == self._completed and len(self._completion.words) > 1

    def action_complete(self) -> None:
        if lines := self._completion.lines:
            place = lines.index(self._input.value) + 1 if self._is_cycling else 0
            self._completed = lines[place % len(lines)]
            self._input.put(self._completed)

    def action_earlier(self) -> None:
        self._recall(-1)

    def action_later(self) -> None:
        self._recall(1)

    def _recall(self, step: int) -> None:
        lines = [*self.runner.typed, ""]
        self._recalled = max(0, min(len(lines) - 1, self._recalled + step))
        self._input.put(lines[self._recalled])

    def action_submit(self) -> None:
        if not (line := self._input.value.strip()):
            self.close()
            return

        def done() -> None:
            self.runner.typed.append(line)
            self.close()

        session = self.runner.session
        command = session.parse(line)
        if not may_roll(command) and command.verb is not AMEND:
            self.runner.do(command, done)
            return
        resolver = Resolver(session, command, rolling=True)
        if resolver.is_ready:
            record = resolver.apply()
            done()
            self.runner.announce(record)
        else:
            done()
            resolve(self.runner, command, rolling=True)
