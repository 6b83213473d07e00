"""File locks, ownership and signals. These exist only on Unix; on Windows they do nothing."""

import os
import select
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

if sys.platform != "win32":
    import fcntl

_RETRY_SECONDS = 0.002
_SECONDS_TO_LEAVE = 0.5


def sync(descriptor: int) -> None:
    """Wait until a file is on the disk. On macOS, `fsync` leaves it in the drive's cache."""
    if sys.platform == "darwin":
        with suppress(OSError):  # not every file system has it
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def can_replace_open_files() -> bool:
    return sys.platform != "win32"


def lock(descriptor: int, timeout: float, *, shared: bool = False) -> bool:
    """Lock a file until it is closed. Return False if it is still locked after `timeout` seconds."""
    if sys.platform == "win32":
        return True
    deadline = time.monotonic() + timeout
    while True:
        try:
            fcntl.flock(descriptor, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | fcntl.LOCK_NB)
        except BlockingIOError:
            if time.monotonic() > deadline:
                return False
            time.sleep(_RETRY_SECONDS)
        else:
            return True


def copy_ownership(path: Path, former: os.stat_result) -> None:
    """Give a file the group, owner and permissions of another, as far as this user may."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.chown(path, -1, former.st_gid)
            os.chown(path, former.st_uid, -1)
    with suppress(OSError):  # a memory stick has no permissions
        path.chmod(former.st_mode)


def open_to_group() -> None:
    """Change the umask so that it no longer takes any permission from the group."""
    os.umask(os.umask(0o077) & ~0o070)


def defer_suspension() -> AbstractContextManager[None]:
    """Defer Ctrl+Z until the block ends, so that a stopped job holds no lock."""
    return _deferred("SIGTSTP")


def defer_interrupts() -> AbstractContextManager[None]:
    """Defer Ctrl+C until the block ends. Processes that are started within the block never get it."""
    return _deferred("SIGINT")


@contextmanager
def _deferred(name: str) -> Iterator[None]:
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [])
    try:
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.Signals[name]])
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def end_with_the_terminal(leave: Callable[[], None]) -> None:
    """On SIGHUP, SIGTERM or a closed terminal, ask the program to leave, and soon after end it anyway.

    A thread does this, because a stalled link blocks the main one. Nothing is lost by ending at
    once: every command is on the disk before it is shown.
    """
    if sys.platform == "win32":
        return
    signals, wake = os.pipe()
    os.set_blocking(wake, False)
    signal.set_wakeup_fd(wake, warn_on_full_buffer=False)
    endings = (signal.SIGHUP, signal.SIGTERM)
    for ending in endings:
        signal.signal(ending, lambda *_: None)

    def watch() -> None:
        poll = select.poll()
        poll.register(signals, select.POLLIN)
        poll.register(0, select.POLLHUP)
        cause = 0
        while not cause:
            ready = dict(poll.poll())
            if ready.get(0) == select.POLLNVAL:  # macOS cannot poll a terminal, so SIGHUP must do
                poll.unregister(0)
            elif 0 in ready:
                os._exit(128 + signal.SIGHUP)
            else:
                cause = next((number for number in os.read(signals, 64) if number in endings), 0)
        threading.Thread(target=leave, daemon=True).start()  # it may block, or fail
        time.sleep(_SECONDS_TO_LEAVE)
        os._exit(128 + cause)

    threading.Thread(target=watch, daemon=True).start()


def cores() -> int:
    """Return the number of cores that this process may use."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def give_way() -> None:
    """Let other processes, such as the screen's, run before this one."""
    if sys.platform != "win32":
        os.nice(10)
