"""The app's host, which outlasts its screens."""

import asyncio
from contextlib import suppress

from textual.signal import Signal

from tracker.features.guests.hosting.host_process import HostProcess
from tracker.features.guests.hosting.listing import Listing
from tracker.ui.base_app import BaseApp


class Hosting:
    """Starts and stops the host. If it fails while nobody looks at its dialog, the GM gets a message."""

    def __init__(self, app: BaseApp) -> None:
        self.changed: Signal[None] = Signal(app, "hosting")
        self.failure = ""
        self._app = app
        self._loop = asyncio.get_running_loop()
        self._process: HostProcess | None = None

    @property
    def listing(self) -> Listing | None:
        return self._process.listing if self._process and not self._process.is_stopping else None

    def start(self) -> None:
        """Start, as soon as a host that is still stopping has freed the port."""
        self._app.is_hosting, self.failure = True, ""
        self._process = self._process or HostProcess(self._app.library, self._tell_the_app)
        self.changed.publish(None)

    def stop(self) -> None:
        self._app.is_hosting = False
        if self._process:
            self._process.stop()
        self.changed.publish(None)

    def restart(self) -> None:
        self.stop()
        self.start()

    def _tell_the_app(self) -> None:
        with suppress(RuntimeError):  # the app has ended
            self._loop.call_soon_threadsafe(self._app.call_later, self._catch_up)

    def _catch_up(self) -> None:
        if (process := self._process) and process.has_ended:
            self._process = None
            if not process.is_stopping:
                self._app.is_hosting, self.failure = False, process.failure
                if not self._app.screen.has_class("-hosting"):
                    self._app.refuse(self.failure)
            elif self._app.is_hosting:
                self.start()
        self.changed.publish(None)
