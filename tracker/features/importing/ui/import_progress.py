"""What is shown while tables are read."""

import asyncio
import time
from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.widgets import Static

from tracker.core.base.errors import Refusal
from tracker.core.base.language import N_, _
from tracker.core.base.strings import printable
from tracker.features.importing.tables.importer import TableImport
from tracker.ui.bindings import bind
from tracker.ui.modals.base import BaseModal, Dialog
from tracker.ui.modals.text import TextModal

_UNINTERRUPTED = 0.5  # seconds; keys typed ahead wait for an import that is done by then
_PAUSE_FOR_KEYS = 0.02


class ImportProgress(BaseModal):
    """Reads the tables, then closes and calls `then`. If it is closed earlier, nothing is written.

    Once it has let keys in, it waits for enter. If it closed by itself, an esc that was on its way would
    cancel nothing, and another key could answer the question that follows.
    """

    BINDINGS: ClassVar[list[BindingType]] = [bind("submit", "enter", N_("Carry it out"), footer=N_("OK"))]

    def __init__(self, reading: TableImport, then: Callable[[], None]) -> None:
        super().__init__()
        self._steps, self._then = reading.read(), then
        self._step = Static()
        self._took_keys = self._done = False

    def compose(self) -> ComposeResult:
        yield Dialog(_("Import tables"), self._step)

    def on_screen_resume(self) -> None:
        """Begin, or go on once a split arrow key has closed it and brought it back."""
        self._read()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "submit" or self._done

    def action_submit(self) -> None:
        self.close()
        with self.overroll.reporting():
            self._then()

    @work(exclusive=True)
    async def _read(self) -> None:
        began = time.monotonic()
        try:
            for step in self._steps:
                self._step.update(Content(printable(step)))
                if time.monotonic() - began > _UNINTERRUPTED:
                    self._took_keys = True
                    await asyncio.sleep(_PAUSE_FOR_KEYS)
                    if not self.is_active:
                        return
        except Refusal as refusal:
            self._then = partial(self._show_refusal, refusal)
        self._done = True
        if self._took_keys:
            self._step.update(Content(_("The files have been read.")))
            self.refresh_bindings()
        else:
            self.action_submit()

    def _show_refusal(self, refusal: Refusal) -> None:
        self.app.push_screen(TextModal(_("Nothing was imported"), [str(refusal)]))
