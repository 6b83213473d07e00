"""A program that books a fight in copies of a library, and is killed or meets a full disk at each write.

Its arguments are `kill` or `limit`, the library's folder, and the folder for the copies.
"""

import os
import resource
import shutil
import signal
import sys
from itertools import count
from pathlib import Path

import tomlkit  # noqa: F401 - imported once here, and not by each child

from tracker.core.base.errors import Refusal
from tracker.core.library.library import Library
from tracker.core.session.session import Session
from tracker.features.campaign.booking import Booking


def kill_at(number):
    """Die just before the given one of the calls that open, rename or delete a file while booking."""
    calls = count()

    def hook(event, arguments):
        writes = event in ("os.rename", "os.link", "os.remove") or (event == "open" and arguments[1] == "x")
        if writes and next(calls) == number:
            os.kill(os.getpid(), signal.SIGKILL)

    sys.addaudithook(hook)


def limit_to(number):
    resource.setrlimit(resource.RLIMIT_FSIZE, (number * 500, number * 500))


def main(how, home, copies):
    for number in range(100):
        library = Library(shutil.copytree(home, Path(copies) / f"{number:02}"))
        session = Session.open(library.find_save("fight"), library)
        if not os.fork():
            {"kill": kill_at, "limit": limit_to}[how](number)
            try:
                Booking(session).enter()
            except Refusal:
                os._exit(2)
            os._exit(0)
        status = os.waitstatus_to_exitcode(os.wait()[1])
        if not status:
            return
        assert status == {"kill": -signal.SIGKILL, "limit": 2}[how]
    raise AssertionError("The booking never succeeded.")


if __name__ == "__main__":
    main(*sys.argv[1:])
