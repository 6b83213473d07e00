"""Standard output and standard error, which may be closed, full, or a pipe that nobody reads."""

import os
import sys
from contextlib import suppress

from tracker.base.strings import printable


def say(text: str) -> None:
    """A reader that leaves early, as `head` does, must not stop the commands that are still to come."""
    try:
        print(text, flush=True)
    except BrokenPipeError:
        fall_silent()


def fall_silent() -> None:
    """Python flushes once more at its exit, and would complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)


def complain(message: object) -> None:
    """A path in the message may hold anything."""
    with suppress(OSError):
        print("\n".join(map(printable, str(message).split("\n"))), file=sys.stderr)
