"""What is shown while tables are read."""

import asyncio
import time
from collections.abc import Callable

from textual import work
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from tracker.base.errors import Refusal
from tracker.base.language import _
from tracker.base.strings import printable
from tracker.tables.importing.importer import TableImport
from tracker.ui.modals.base import BaseModal, Dialog
from tracker.ui.modals.text import TextModal

_UNINTERRUPTED = 0.5  # seconds; keys typed ahead wait for an import that is done by then
_PAUSE_FOR_KEYS = 0.02


class ImportProgress(BaseModal):
    """It closes when all is read, and calls `then`. If it is closed earlier, nothing is written."""

    def __init__(self, reading: TableImport, then: Callable[[], None]) -> None:
        super().__init__()
        self._steps, self._then = reading.read(), then
        self._step = Static()

    def compose(self) -> ComposeResult:
        yield Dialog(_("Import tables"), self._step)

    def on_screen_resume(self) -> None:
        """Begin, or go on once a split arrow key has closed it and brought it back."""
        self._read()

    @work(exclusive=True)
    async def _read(self) -> None:
        began = time.monotonic()
        try:
            for step in self._steps:
                self._step.update(Content(printable(step)))
                if time.monotonic() - began > _UNINTERRUPTED:
                    await asyncio.sleep(_PAUSE_FOR_KEYS)
                    if not self.is_active:
                        return
        except Refusal as refusal:
            self.close()
            self.app.push_screen(TextModal(_("Nothing was imported"), [str(refusal)]))
            return
        self.close()
        with self.overroll.reporting():
            self._then()
