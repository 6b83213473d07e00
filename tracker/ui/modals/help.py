"""The help, made from a screen's bindings and grouped by task."""

from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalGroup, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from tracker.core.base.language import _
from tracker.ui.bindings import named_bindings, shown
from tracker.ui.modals.base import BaseModal, Dialog
from tracker.ui.screen import GENERAL, BaseScreen
from tracker.ui.widgets.key_hints import Hint
from tracker.ui.widgets.key_table import KeyTable, Task

_TWO_COLUMNS_FROM = 100


class HelpModal(BaseModal):
    AUTO_FOCUS = "VerticalScroll"

    def __init__(self, subject: BaseScreen) -> None:
        super().__init__()
        self._subject = subject

    def compose(self) -> ComposeResult:
        tasks = _tasks_of(self._subject)
        columns = _halves(tasks) if self.app.size.width >= _TWO_COLUMNS_FROM else [tasks]
        with Dialog(_("Keys")), VerticalScroll():
            yield HorizontalGroup(*(VerticalGroup(KeyTable(column)) for column in columns if column))
            for remark in self._subject.help_remarks():
                yield Static(Content(remark), classes="remark")

    def hints(self) -> list[Hint]:
        return [Hint("up", _("Scroll")), *super().hints()]


def _tasks_of(screen: BaseScreen) -> list[Task]:
    """List also the keys that apply only at another moment. The general ones come last."""
    tasks: dict[str, Task] = {}
    for name, binding in named_bindings(type(screen)).items():
        keys = screen.keys_by_name[name]
        if keys and not (name == "start-screen" and screen.overroll.guest):
            heading = binding.group.description if binding.group else GENERAL
            task = tasks.setdefault(heading, Task(_(heading), []))
            task.keys.append((" ".join(map(shown, keys)), _(binding.tooltip)))
    return [tasks[heading] for heading in sorted(tasks, key=lambda heading: heading == GENERAL)]


def _halves(tasks: list[Task]) -> list[list[Task]]:
    """Split the tasks where the two columns come closest in length."""

    def longer_column(split: int) -> int:
        return max(sum(len(task.keys) + 2 for task in half) for half in (tasks[:split], tasks[split:]))

    split = min(range(len(tasks), 0, -1), key=longer_column)
    return [tasks[:split], tasks[split:]]
