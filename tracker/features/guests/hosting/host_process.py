"""`overroll host` as a child of the GM's screen, so that neither can hold up the other."""

import os
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from typing import IO

from tracker.core.base.language import _, current_language
from tracker.core.library.library import Library
from tracker.features.guests.hosting.listing import Listing


class HostProcess:
    """A running host. It stops when its standard input closes, and so also when the screen is killed.

    `changed` is called from another thread: with each new `listing`, and when the host has ended.
    `failure` then says why, unless it was asked to stop.
    """

    def __init__(self, library: Library, changed: Callable[[], object]) -> None:
        self.listing: Listing | None = None
        self.failure = ""
        self.has_ended = self.is_stopping = False
        self._changed = changed
        settings = library.settings
        options = [f"--listen={settings.host_address}", f"--port={settings.host_port}"]
        errors = tempfile.TemporaryFile()  # noqa: SIM115, the thread closes it
        self._process = subprocess.Popen(
            [
                sys.executable,
                "-P",
                "-m",
                "tracker",
                "host",
                "--attached",
                f"--lang={current_language()}",
                *options,
            ],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=errors,
            env=os.environ | {"OVERROLL_HOME": str(library.home)},
            text=True,
            start_new_session=True,
        )
        threading.Thread(target=self._follow, args=(errors,), daemon=True).start()

    def stop(self) -> None:
        assert self._process.stdin
        self.is_stopping = True
        self._process.stdin.close()

    def _follow(self, errors: IO[bytes]) -> None:
        with errors:
            with self._process as process:
                for line in process.stdout or ():
                    self.listing = Listing.from_json(line)
                    self._changed()
            if not self.is_stopping:
                errors.seek(0)
                self.failure = errors.read().decode(errors="replace").strip() or _("Hosting has stopped.")
        self.listing, self.has_ended = None, True
        self._changed()
