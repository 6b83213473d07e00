"""A line of text being typed."""

from typing import cast

from textual.widgets import Input
from textual.widgets.input import Selection

from tracker.core.base.errors import Invalid
from tracker.core.base.language import _
from tracker.core.base.limits import LONGEST_TEXT
from tracker.core.base.strings import checked_input, printable
from tracker.ui.base_app import BaseApp


class LineInput(Input):
    """An Input of one row that does not blink, and refuses control characters and overlong text."""

    def __init__(self, value: str = "", placeholder: str = "") -> None:
        super().__init__(printable(value), printable(placeholder), select_on_focus=False, compact=True)
        self.cursor_blink = False

    def put(self, text: str, *, selected: bool = False) -> None:
        """Replace the whole text. If it is `selected`, typing replaces it in turn."""
        self.value = printable(text)
        self.selection = Selection(0 if selected else len(text), len(text))

    def replace(self, text: str, start: int, end: int) -> None:
        with cast(BaseApp, self.app).reporting():
            if text and len(self.value) - abs(end - start) + len(text) > LONGEST_TEXT:
                raise Invalid(_("This can have at most {limit} characters.", limit=LONGEST_TEXT))
            super().replace(checked_input(text.replace("\t", " ")), start, end)
