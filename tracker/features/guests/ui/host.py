"""Hosting from the GM's terminal, which goes on from screen to screen."""

import asyncio
from contextlib import suppress
from typing import TYPE_CHECKING

from textual.signal import Signal

from tracker.ui.base_app import BaseApp
from tracker.ui.parts import AppPart

if TYPE_CHECKING:
    from tracker.features.guests.hosting.host_process import HostProcess
    from tracker.features.guests.hosting.listing import Listing


class Hosting(AppPart):
    """Starts and stops the host. If it fails while nobody looks at its dialog, the GM gets a message."""

    def __init__(self, app: BaseApp) -> None:
        super().__init__(app)
        self.changed: Signal[None] = Signal(app, "hosting")
        self.is_on, self.failure = False, ""
        self._process: HostProcess | None = None

    @property
    def listing(self) -> "Listing | None":
        return self._process.listing if self._process and not self._process.is_stopping else None

    def start(self) -> None:
        """Start, as soon as a host that is still stopping has freed the port."""
        from tracker.features.guests.hosting.host_process import HostProcess

        loop = asyncio.get_running_loop()

        def tell_the_app() -> None:
            with suppress(RuntimeError):  # the app has ended
                loop.call_soon_threadsafe(self.app.call_later, self._catch_up)

        self.is_on, self.failure = True, ""
        self._process = self._process or HostProcess(self.app.library, tell_the_app)
        self.changed.publish(None)

    def stop(self) -> None:
        self.is_on = False
        if self._process:
            self._process.stop()
        self.changed.publish(None)

    def on_unmount(self) -> None:
        self.stop()

    def _catch_up(self) -> None:
        if (process := self._process) and process.has_ended:
            self._process = None
            if not process.is_stopping:
                self.is_on, self.failure = False, process.failure
                if not self.app.screen.has_class("-hosting"):
                    self.app.refuse(self.failure)
            elif self.is_on:
                self.start()
        self.changed.publish(None)
