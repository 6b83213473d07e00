"""What an import of tables will change, shown before anything is stored."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from tracker.core.base.language import N_, _, ngettext
from tracker.core.base.strings import printable
from tracker.ui.bindings import bind
from tracker.ui.modals.base import Dialog
from tracker.ui.modals.text import TextModal


class ImportPreview(TextModal):
    """Shows what cannot come in, and then the report. Enter closes it and calls `store`."""

    BINDINGS: ClassVar[list[BindingType]] = [bind("submit", "enter", N_("Carry it out"), footer=N_("Import"))]

    def __init__(self, failures: Sequence[str], report: Sequence[str], store: Callable[[], None]) -> None:
        super().__init__(_("What the import will change"), ())
        self._failures, self._report, self._store = failures, report, store

    def compose(self) -> ComposeResult:
        with Dialog(self.title or ""), VerticalScroll():
            if self._failures:
                heading = ngettext("{n} is left out:", "{n} are left out:", len(self._failures))
                yield Static(Content(heading), classes="left-out")
                yield Static(_text(self._failures), classes="details")
            for is_detail, lines in groupby(self._report, lambda line: line.startswith(" ")):
                yield Static(_text(lines), classes="details" if is_detail else "table")

    def action_submit(self) -> None:
        self.close()
        with self.overroll.reporting():
            self._store()


def _text(lines: Iterable[str]) -> Content:
    return Content("\n".join(printable(line.strip()) for line in lines))
