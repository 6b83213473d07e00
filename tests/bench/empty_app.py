"""The least that a Textual app can do: j counts. READY is on the bottom row, so it ends the first frame."""

from textual.app import App
from textual.widgets import Static


class Empty(App):
    CSS = "#count { height: 1; } #ready { dock: bottom; height: 1; }"
    BINDINGS = (("j", "count"),)
    count = 0

    def compose(self):
        yield Static("count 0", id="count")
        yield Static("READY", id="ready")

    def action_count(self):
        self.count += 1
        self.query_one("#count", Static).update(f"count {self.count}", layout=False)


if __name__ == "__main__":
    Empty().run()
