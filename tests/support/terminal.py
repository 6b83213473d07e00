"""Drive a program through a real pty, and measure it. Linux only.

    with Pty([*OVERROLL, "demo"], cols=120, rows=40) as app:
        app.wait_for("Round 1")
        paint = app.press("?", "Help")

pyte is slower than what it measures, so output is timed as it is read and parsed in the lulls.
A latency therefore leaves out pyte, and a real terminal's drawing too. Queries get no answer.
"""

from __future__ import annotations

import errno
import fcntl
import math
import os
import re
import select
import signal
import statistics
import struct
import subprocess
import sys
import termios
import time
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import pyte

OVERROLL = (sys.executable, "-m", "tracker")

ENTER, TAB, ESC, BACKSPACE = "\r", "\t", "\x1b", "\x7f"
UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
PAGE_UP, PAGE_DOWN, HOME, END = "\x1b[5~", "\x1b[6~", "\x1b[H", "\x1b[F"

_LULL = 0.02  # seconds of silence before parsing starts
_MAX_LAG = 0.25  # ...or this long, if the program never goes silent
_SLICE = 256  # bytes parsed between looks at the pty
_CURSOR_MOVE = re.compile(rb"\x1b\[\d+;\d+H\Z")

Condition = str | Callable[["Pty"], bool]


class Paint(NamedTuple):
    """What one stimulus (the spawn, or the latest send) cost."""

    ms: float  # until the condition held on screen
    last_ms: float  # until the last byte seen so far
    bytes: int  # written by the program so far
    cpu_ms: float  # used by the program so far, all threads


class Idle(NamedTuple):
    cpu_percent: float  # of one core
    bytes_per_s: float


class Pty:
    """A command running as session leader on its own pty."""

    def __init__(
        self,
        argv: Sequence[str],
        cols: int = 120,
        rows: int = 40,
        env: Mapping[str, str] | None = None,
        cwd: str | None = None,
    ) -> None:
        self.screen = pyte.Screen(cols, rows)
        self.output = bytearray()  # everything the program has written
        self.eof = False
        self.frame_is_whole = False  # Textual ends each frame by moving the cursor
        self._stream = pyte.ByteStream(self.screen)
        self._lines = [""] * rows
        self._unparsed: deque[tuple[float, bytes]] = deque()
        self._tail = b""
        self._cpu = 0.0

        child_env = {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES", "NO_COLOR")}
        child_env |= {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "C.UTF-8"}
        child_env |= env or {}

        master, slave = os.openpty()
        self._fd: int | None = master
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", rows, cols, 0, 0))
        self._read_at = self._parsed_at = self._mark_at = time.perf_counter()
        self._mark_bytes, self._mark_cpu = 0, 0.0
        try:
            self.process = subprocess.Popen(
                argv,
                stdin=slave,
                stdout=slave,
                stderr=slave,
                env=child_env,
                cwd=cwd,
                start_new_session=True,
                preexec_fn=_become_foreground,
            )
        except BaseException:
            os.close(master)
            raise
        finally:
            os.close(slave)

    def __enter__(self) -> Pty:
        return self

    def __exit__(self, *exc_info: object) -> None:
        self.close()

    # Driving

    def send(self, keys: str | bytes) -> None:
        """Write keys as one burst, and start a new measurement."""
        self.mark()
        data = keys.encode() if isinstance(keys, str) else keys
        while data:
            data = data[os.write(self._fd, data) :]

    def mark(self) -> None:
        """Start a new measurement (for a stimulus that is not a key)."""
        self._mark_bytes, self._mark_cpu = len(self.output), self.cpu_seconds()
        self._mark_at = time.perf_counter()

    def wait_for(self, condition: Condition, timeout: float = 30) -> Paint:
        """Wait until the text is on screen, or condition(self) is true."""
        holds = condition if callable(condition) else lambda pty: condition in pty.text
        deadline = time.perf_counter() + timeout
        while not holds(self):
            while not self._unparsed:
                if self.eof:
                    raise EOFError(f"exited before {condition!r}:\n{self.text}")
                if time.perf_counter() > deadline:
                    raise TimeoutError(f"never saw {condition!r}:\n{self.text}")
                self._read(0.05)
            if time.perf_counter() > deadline:
                raise TimeoutError(f"never saw {condition!r}:\n{self.text}")
            while time.perf_counter() - self._unparsed[0][0] < _MAX_LAG and self._read(_LULL):
                pass
            self._parse_chunk()
        return self._paint(self._parsed_at)

    def settle(self, quiet: float = 0.1, timeout: float = 10) -> Paint:
        """Wait for `quiet` seconds without output, then bring the screen up to date."""
        deadline = time.perf_counter() + timeout
        while self._read(quiet) and time.perf_counter() < deadline:
            pass
        while self._unparsed:
            self._parse_chunk()
        return self._paint(self._read_at)

    def press(self, keys: str, condition: Condition, quiet: float = 0.05, timeout: float = 30) -> Paint:
        """send + wait_for + settle, so bytes and CPU include trailing repaints."""
        if condition(self) if callable(condition) else condition in self.text:
            raise ValueError(f"{condition!r} already holds; there is nothing to time")
        self.send(keys)
        ms = self.wait_for(condition, timeout).ms
        return self.settle(quiet)._replace(ms=ms)

    def resize(self, cols: int, rows: int) -> None:
        self.screen.resize(rows, cols)
        self._lines = [""] * rows
        fcntl.ioctl(self._fd, termios.TIOCSWINSZ, struct.pack("HHHH", rows, cols, 0, 0))

    def hang_up(self) -> None:
        """Close the master side, as sshd does when the connection ends."""
        if self._fd is not None:
            os.close(self._fd)
            self._fd, self.eof = None, True

    def close(self) -> None:
        """Kill the process group that this object started."""
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
        self.hang_up()
        self.process.wait()

    # Observing

    @property
    def text(self) -> str:
        """The screen as parsed so far, one line per row."""
        for y in self.screen.dirty:
            row = self.screen.buffer[y]
            self._lines[y] = "".join(row[x].data for x in range(self.screen.columns))
        self.screen.dirty.clear()
        return "\n".join(self._lines)

    @property
    def picture(self) -> list[list[pyte.screens.Char]]:
        """The screen as parsed so far, with the colours and styles of its cells."""
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        return [[row[x] for x in range(self.screen.columns)] for row in rows]

    def cpu_seconds(self) -> float:
        """CPU time of the process (all threads, not its children)."""
        with suppress(OSError):  # once it is gone, the last reading stands
            self._cpu = cpu_seconds(self.process.pid)
        return self._cpu

    def rss_mb(self) -> float:
        """Resident memory of the process, in MiB."""
        pages = int(Path(f"/proc/{self.process.pid}/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE") / 2**20

    def idle(self, seconds: float = 5) -> Idle:
        """Send nothing for a while; report what the program did anyway."""
        self.mark()
        while (left := self._mark_at + seconds - time.perf_counter()) > 0:
            if not self._read(left) and self.eof:
                time.sleep(min(left, 0.05))
        paint = self._paint(self._mark_at)
        return Idle(paint.cpu_ms / seconds / 10, paint.bytes / seconds)

    # Internals

    def _paint(self, at: float) -> Paint:
        return Paint(
            ms=max(0.0, at - self._mark_at) * 1000,
            last_ms=max(0.0, self._read_at - self._mark_at) * 1000,
            bytes=len(self.output) - self._mark_bytes,
            cpu_ms=(self.cpu_seconds() - self._mark_cpu) * 1000,
        )

    def _read(self, timeout: float) -> bool:
        if self.eof or not select.select([self._fd], [], [], timeout)[0]:
            return False
        try:
            data = os.read(self._fd, 65536)
        except OSError as error:
            if error.errno != errno.EIO:  # EIO: the slave side is closed
                raise
            data = b""
        if not data:
            self.eof = True
            return False
        self._read_at = time.perf_counter()
        self._unparsed.append((self._read_at, data))
        self.output += data
        return True

    def _parse_chunk(self) -> None:
        self._parsed_at, data = self._unparsed.popleft()
        self._tail = (self._tail + data[-16:])[-16:]  # a read can end within the cursor move
        self.frame_is_whole = bool(_CURSOR_MOVE.search(self._tail))
        for start in range(0, len(data), _SLICE):
            self._stream.feed(data[start : start + _SLICE])
            give_up = time.perf_counter() + _LULL
            while self._read(0) and time.perf_counter() < give_up:
                pass


def _become_foreground() -> None:
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    for number in (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT):
        signal.signal(number, signal.SIG_DFL)  # don't inherit nohup's SIG_IGN


def cpu_seconds(pid: int) -> float:
    return time.clock_gettime(~pid << 3 | 2)  # clock_getcpuclockid


def read_together(ptys: Iterable[Pty], seconds: float) -> None:
    """Take in the output of several as it comes, so that each piece gets its true time."""
    by_descriptor, until = {pty._fd: pty for pty in ptys}, time.perf_counter() + seconds
    while (left := until - time.perf_counter()) > 0:
        for descriptor in select.select(list(by_descriptor), [], [], left)[0]:
            by_descriptor[descriptor]._read(0)


def percentile(values: Iterable[float], p: float) -> float:
    """Nearest-rank percentile, 0 < p <= 100."""
    ordered = sorted(values)
    return ordered[math.ceil(p / 100 * len(ordered)) - 1]


def summarise(paints: Sequence[Paint]) -> str:
    """One line: latency p50/p95/max, and the medians of the rest."""
    ms = [paint.ms for paint in paints]
    _, last_ms, size, cpu_ms = map(statistics.median, zip(*paints, strict=True))
    return (
        f"n={len(ms)} p50={statistics.median(ms):.1f} p95={percentile(ms, 95):.1f} "
        f"max={max(ms):.1f} ms, last byte {last_ms:.1f} ms, {size:.0f} B, cpu {cpu_ms:.1f} ms"
    )
