"""A dialog that only tells something."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from tracker.core.base.strings import printable_lines
from tracker.ui.modals.base import BaseModal, Dialog


class TextModal(BaseModal):
    """Paragraphs that scroll. Those given as strings are shown exactly as they are."""

    AUTO_FOCUS = "VerticalScroll"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,q,question_mark", "close", show=False),
        Binding("space", "page_down", show=False),
    ]

    def __init__(self, title: str, paragraphs: Sequence[Content | str]) -> None:
        super().__init__()
        self.title = title
        self.paragraphs = paragraphs

    def compose(self) -> ComposeResult:
        paragraphs = (printable_lines(text) if isinstance(text, str) else text for text in self.paragraphs)
        with Dialog(self.title or ""), VerticalScroll():
            yield Static(Content("\n").join(paragraphs))

    def action_page_down(self) -> None:
        self.query_one(VerticalScroll).scroll_page_down(animate=False)
