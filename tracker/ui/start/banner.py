"""The product's name in large letters, above the start screen's list."""

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Static

from tracker.core.base.language import _

_NAME = """\
╭─╮ ╷ ╷ ╭─╴ ╭─╮ ╭─╮ ╭─╮ ╷   ╷
│ │ │╭╯ ├╴  ├┬╯ ├┬╯ │ │ │   │
╰─╯ ╰╯  ╰─╴ ╵╰╴ ╵╰╴ ╰─╯ ╰─╴ ╰─╴"""


class Banner(Horizontal):
    def compose(self) -> ComposeResult:
        yield Static(Content(_NAME), classes="name")
        yield Static(
            Content.assemble(
                (_("A combat tracker for Rolemaster"), "bold"),
                "\n",
                (_("Go on with a fight, review one that is over, or begin an encounter"), "$text-muted"),
            ),
            classes="purpose",
        )
