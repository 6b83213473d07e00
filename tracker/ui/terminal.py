"""Running a stage in a real terminal, whatever that terminal does."""

import asyncio
import codecs
import gc
import locale
import os
import sys
from contextlib import suppress

from tracker.base import system
from tracker.ui.app import Overroll
from tracker.ui.kit.stage import Stage
from tracker.ui.plain_letters import in_ascii


def run_stage(stage: Stage) -> None:
    """A crash is raised once the terminal is restored."""
    utf8 = _speaks_utf8()
    _forgive_stray_bytes()
    app = Overroll(stage, None if utf8 else in_ascii)
    loop = asyncio.new_event_loop()

    def leave() -> None:
        with suppress(RuntimeError):  # it has left already
            loop.call_soon_threadsafe(app.exit)

    system.end_with_the_terminal(leave)
    gc.freeze()  # a long fight must not be swept on the way to the first frame
    stage.chores.append(_keep_sweeps_short)
    app.run(loop=loop)
    if app.crash:
        raise RuntimeError("the screen has crashed") from app.crash


def _keep_sweeps_short() -> None:
    """What the start has made must not be swept in the middle of a key."""
    gc.freeze()
    gc.set_threshold(10_000)


def _speaks_utf8() -> bool:
    """Without any locale, as often over SSH, UTF-8 is the better guess. `LC_ALL=C` says otherwise."""
    named = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_CTYPE", "LANG"))), "")
    if "." in named or named in ("C", "POSIX"):
        return "utf8" in named.lower().replace("-", "")
    return (
        not named
        or sys.platform == "win32"
        or "utf" in named.lower()
        or "utf" in locale.getencoding().lower()
    )


class _Forgiving(codecs.BufferedIncrementalDecoder):
    """UTF-8, and Latin-1 for any byte that is not."""

    def _buffer_decode(self, input: bytes, errors: str, final: bool) -> tuple[str, int]:  # type: ignore[override]
        return codecs.utf_8_decode(input, "overroll-latin-1", final)


def _forgive_stray_bytes() -> None:
    """One byte that is not UTF-8 would end Textual's input thread, and its decoder cannot be chosen."""
    if sys.platform == "win32":
        return
    from textual.drivers import linux_driver

    def as_latin_1(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeDecodeError)
        return error.object[error.start : error.end].decode("latin-1"), error.end

    codecs.register_error("overroll-latin-1", as_latin_1)
    linux_driver.getincrementaldecoder = lambda _encoding: _Forgiving  # type: ignore[attr-defined]
