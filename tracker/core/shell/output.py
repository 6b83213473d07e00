"""Standard output and standard error, which may be closed, full, or a pipe that nobody reads."""

import os
import shutil
import sys
from contextlib import suppress

from tracker.core.base.strings import printable, printable_lines


def say(text: str) -> None:
    """Print to standard output. A reader that leaves early, as `head` does, stops no later command."""
    try:
        print(text, flush=True)
    except BrokenPipeError:
        discard_output()


def say_lines(*lines: object) -> None:
    """Print lines that may hold control characters, as any path can."""
    say("\n".join(printable(str(line)) for line in lines))


def print_document(document: bytes) -> None:
    """Write bytes to standard output, since a document is UTF-8 whatever the locale."""
    if sys.stdout is not None:
        sys.stdout.buffer.write(document)


def warn(message: object) -> None:
    """Print to standard error, without the control characters that a path in the message may hold."""
    with suppress(OSError):
        print(printable_lines(str(message)), file=sys.stderr)


def show_progress(line: str) -> None:
    """Show a line on a terminal until the next one replaces it. A script expects only refusals there."""
    if sys.stderr.isatty():
        width = shutil.get_terminal_size().columns - 1
        print(f"\r{line:{width}.{width}}\r", end="", file=sys.stderr, flush=True)


def discard_output() -> None:
    """Send standard output to the null device, so that Python's last flush at its exit cannot fail."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
