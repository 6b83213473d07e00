"""One seat's screen: a process on a pty of its own, joined to an SSH session."""

import asyncio
import os
import re
import signal
import sys
import termios
from contextlib import ExitStack, suppress
from pathlib import Path

import asyncssh

from tracker.features.guests.hosting import limits

SshSession = asyncssh.SSHServerProcess[bytes]

_TERMINAL_TYPE = re.compile(r"[A-Za-z0-9][A-Za-z0-9.+_-]{0,39}")
_HOSTS_VARIABLES = ("HOME", "PYTHONPATH", "TZ")
_CHUNK = 65536
_SECONDS_TO_END = 1.0
# No mouse reports, no bracketed paste, the usual screen, a cursor, and lines that wrap.
_RESET_TERMINAL = b"\x1b[?1000;1003;1006;1015;1004;2004l\x1b[?1049l\x1b[?25h\x1b[?7h\x1b[0m"


def environment(home: Path, terminal_type: str) -> dict[str, str]:
    """Return all variables of a screen. Of the client's, it gets only a harmless name of the terminal."""
    return {name: os.environ[name] for name in _HOSTS_VARIABLES if name in os.environ} | {
        "OVERROLL_HOME": str(home),
        "LANG": "C.UTF-8",
        "TERM": terminal_type if _TERMINAL_TYPE.fullmatch(terminal_type) else "xterm",
    }


async def run_screen(session: SshSession, arguments: list[str], home: Path, ending: asyncio.Event) -> int:
    """Run a subcommand until it quits, the client leaves or `ending` is set. Return its exit status.

    The pty is not its controlling terminal, so no key can suspend or interrupt it. If the host is
    killed, the pty closes, and the screen ends as it does in any terminal.
    """
    with ExitStack() as stack:
        master, slave = os.openpty()
        stack.callback(os.close, master)
        try:
            _set_size(master, *session.term_size[:2])
            reader, writer = await _streams(master, stack)
            process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", "tracker", *arguments),
                stdin=slave,
                stdout=slave,
                stderr=slave,
                env=environment(home, session.term_type or ""),
                start_new_session=True,
            )
        finally:
            os.close(slave)
        output = asyncio.create_task(_copy_output(reader, session))
        tasks = [
            output,
            asyncio.create_task(_copy_input(session, writer, master, process)),
            asyncio.create_task(session.wait_closed()),
            asyncio.create_task(process.wait()),
            asyncio.create_task(ending.wait()),
        ]
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            status = await _end(process, ask=not output.done())
            await asyncio.wait([output], timeout=_SECONDS_TO_END)
            for task in tasks:
                task.cancel()
    if status < 0 or status > 128:  # a signal has ended it before it could tidy up
        with suppress(BrokenPipeError):
            session.stdout.write(_RESET_TERMINAL)
    return status


async def _streams(master: int, stack: ExitStack) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
    """Open the pty both ways. The buffers are small, so a stalled client stops only its own screen."""
    loop, reader = asyncio.get_running_loop(), asyncio.StreamReader()
    reading, _protocol = await loop.connect_read_pipe(
        lambda: asyncio.StreamReaderProtocol(reader), os.fdopen(os.dup(master), "rb", 0)
    )
    stack.callback(reading.close)
    writing, protocol = await loop.connect_write_pipe(
        lambda: asyncio.StreamReaderProtocol(asyncio.StreamReader()), os.fdopen(os.dup(master), "wb", 0)
    )
    stack.callback(_abort, writing)
    return reader, asyncio.StreamWriter(writing, protocol, None, loop)


def _abort(writing: asyncio.WriteTransport) -> None:
    """Drop what is unwritten. `close` would wait for a screen that is gone to read the last keys."""
    if not writing.is_closing():
        writing.abort()


def _set_size(master: int, columns: int, rows: int) -> None:
    termios.tcsetwinsize(master, (min(rows, limits.MOST_ROWS), min(columns, limits.MOST_COLUMNS)))


async def _copy_output(reader: asyncio.StreamReader, session: SshSession) -> None:
    with suppress(OSError, asyncssh.Error):  # either side has closed
        while data := await reader.read(_CHUNK):
            session.stdout.write(data)
            await session.stdout.drain()


async def _copy_input(
    session: SshSession, writer: asyncio.StreamWriter, master: int, process: asyncio.subprocess.Process
) -> None:
    with suppress(OSError, asyncssh.Error):  # either side has closed
        while not session.stdin.at_eof():
            try:
                writer.write(await session.stdin.read(_CHUNK))
                await writer.drain()
            except asyncssh.TerminalSizeChanged as size:
                _set_size(master, size.width, size.height)
                process.send_signal(signal.SIGWINCH)
            except (asyncssh.BreakReceived, asyncssh.SignalReceived):
                pass
    await session.wait_closed()  # the end of the keys is not the end of a display


async def _end(process: asyncio.subprocess.Process, *, ask: bool) -> int:
    """Wait for a screen to end, and kill it if it does not. One that has closed its pty need not be asked."""
    with suppress(ProcessLookupError):
        if ask:
            process.terminate()
        try:
            await asyncio.wait_for(process.wait(), _SECONDS_TO_END)
        except TimeoutError:
            process.kill()
    return await process.wait()
