"""The least that a Textual app can do. READY is on the bottom row, so it ends the first frame."""

from textual.app import App
from textual.widgets import Static


class Empty(App):
    CSS = "#ready { dock: bottom; height: 1; }"

    def compose(self):
        yield Static("Nothing here.")
        yield Static("READY", id="ready")


if __name__ == "__main__":
    Empty().run()
