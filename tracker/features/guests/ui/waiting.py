"""What a player or the table's display sees while there is no fight to show."""

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from tracker.core.base.strings import printable
from tracker.features.guests.ui.headline import Headline
from tracker.ui.screen import BaseScreen
from tracker.ui.widgets.footer import QuietFooter
from tracker.ui.widgets.too_small import FITS_A_PHONE


class WaitingScreen(BaseScreen):
    DEFAULT_CLASSES = FITS_A_PHONE

    def __init__(self, reason: str) -> None:
        super().__init__(classes=FITS_A_PHONE)
        self.reason = reason

    def compose(self) -> ComposeResult:
        headline = Headline()
        headline.texts = ("Overroll",)
        with Vertical():
            yield headline
            yield Static(Content(printable(self.reason)))
        yield QuietFooter()
