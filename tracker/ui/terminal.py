"""Running the app in a real terminal, whatever that terminal does."""

import gc
import io
import locale
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from rich.console import Console

from tracker.core.base import system
from tracker.ui.base_app import BaseApp

if sys.platform != "win32":
    from tracker.ui.driver_patches import patch_driver

_STDOUT, _STDERR = 1, 2
# These have all colours, which they say only in COLORTERM, and SSH does not pass that on.
_COLOURFUL = {"alacritty", "contour", "direct", "foot", "ghostty", "iterm2", "kitty", "rio", "wezterm"}


def run_in_terminal(app: BaseApp) -> None:
    """Run the app until it quits. A refusal or a crash is raised once the terminal is restored."""
    if sys.platform != "win32":
        patch_driver()
    app.ascii_only = not _speaks_utf8()
    # Textual's crash screen prints local variables, which here are the GM's secrets.
    app.error_console = Console(file=io.StringIO())
    loop = app.gated_loop()

    def leave() -> None:
        with suppress(RuntimeError):  # it has left already
            loop.call_soon_threadsafe(app.exit)

    system.end_with_the_terminal(leave)
    gc.freeze()  # Textual and the screens stay too, so the collector can skip them
    with _drawing_on_stdout():
        app.run(loop=loop)
    if app.refusal:
        raise app.refusal
    if app.return_code:
        raise RuntimeError("the screen has crashed") from app.crash


def recognise_colours() -> None:
    """Tell Rich and Textual of the colours that the terminal's name implies. The app reads this once."""
    if _COLOURFUL & set(os.environ.get("TERM", "").lower().split("-")) and not os.environ.get("COLORTERM"):
        os.environ["COLORTERM"] = "truecolor"


def has_few_colours() -> bool:
    """Tell whether the terminal has no more than 16 colours, or the user wants none."""
    terminal = Console(force_terminal=True)
    return terminal.no_color or terminal.color_system not in ("256", "truecolor")


@contextmanager
def _drawing_on_stdout() -> Iterator[None]:
    """Send standard error to the terminal, since Textual draws on it and the user may have redirected it."""
    redirected = os.dup(_STDERR)
    os.dup2(_STDOUT, _STDERR)
    try:
        yield
    finally:
        os.dup2(redirected, _STDERR)
        os.close(redirected)


def _speaks_utf8() -> bool:
    """Tell whether the terminal takes UTF-8. With no locale, as often over SSH, assume that it does."""
    named = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_CTYPE", "LANG"))), "")
    if "." in named or named in ("C", "POSIX"):
        return "utf8" in named.lower().replace("-", "")
    return (
        not named
        or sys.platform == "win32"
        or "utf" in named.lower()
        or "utf" in locale.getencoding().lower()
    )
