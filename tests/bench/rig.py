"""The command under test, and the ways to time it."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from tests.support.terminal import Pty

ROOT = Path(__file__).parents[2]
FULL_SCREEN = "Quit"  # the last word of the bottom row

_QUIET = 0.04
_MOST_WAITS = 250
# These would measure compiling, or the checkout instead of what is installed.
_UNWANTED = ("PYTHONDONTWRITEBYTECODE", "PYTHONPATH")


def install(folder):
    """A wheel of this checkout in a new environment. Gives its command."""
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    subprocess.run([folder / "bin" / "pip", "install", "--quiet", ROOT], check=True)
    return folder / "bin" / "overroll"


class Rig:
    """`python` is the command's own, so that the empty app runs on the same Textual."""

    def __init__(self, command, folder):
        self.command, self.folder = str(command), folder
        self.python = str(Path(command).with_name("python"))
        self._names = count()

    def environment(self, home="home"):
        inherited = {name: value for name, value in os.environ.items() if name not in _UNWANTED}
        own = {"OVERROLL_HOME": str(self.folder / home), "LANGUAGE": "en", "TERM": "xterm-256color"}
        return inherited | dict.fromkeys(_UNWANTED, "") | own | {"COLORTERM": "truecolor"}

    def fresh(self, suffix=""):
        return self.folder / f"scratch-{next(self._names)}{suffix}"

    def copy(self, save):
        return shutil.copy(save, self.fresh(".toml"))

    def terminal(self, *words, home="home", one_core=False):
        confined = ["taskset", "--cpu-list", str(min(os.sched_getaffinity(0)))] if one_core else []
        return Pty([*confined, self.command, *map(str, words)], env=self.environment(home), cwd=self.folder)

    def empty_app(self):
        script = str(Path(__file__).with_name("empty_app.py"))
        return Pty([self.python, script], env=self.environment(), cwd=self.folder)

    @contextmanager
    def screen(self, *words):
        """Once it has come to rest."""
        with self.terminal(*words) as app:
            app.wait_for(FULL_SCREEN)
            app.settle(0.4)
            yield app

    def run(self, *words, program=None, **variables):
        """A call without a screen. Gives its milliseconds and what it printed."""
        argv, start = [program or self.command, *map(str, words)], time.perf_counter()
        done = subprocess.run(
            argv, env=self.environment() | variables, cwd=self.folder, capture_output=True, text=True
        )
        if done.returncode:
            raise RuntimeError(done.stderr)
        return (time.perf_counter() - start) * 1000, done.stdout + done.stderr


def changed(app):
    """The condition that a whole frame has changed the screen, if only in a colour."""
    before = app.picture
    return lambda app: app.frame_is_whole and app.picture != before


def showing(text, *, shown=True):
    """The condition that a whole frame has brought this text, or taken it away."""
    return lambda app: app.frame_is_whole and (text in app.text) == shown


def press(app, key, quiet=_QUIET, until=None):
    """Time a key, then wait until the app is idle, so that no late frame counts for the next key."""
    ms = app.press(key, until or changed(app), quiet=0, timeout=20).ms
    for _wait in range(_MOST_WAITS):
        cpu = app.cpu_seconds()
        paint = app.settle(quiet)
        if app.cpu_seconds() - cpu < quiet / 5:
            return paint._replace(ms=ms)
    raise TimeoutError(f"still busy after {key!r}:\n{app.text}")


def press_at_once(app, key, answer):
    """A key in the moment that the first screen has arrived, before that is even parsed."""
    while FULL_SCREEN.encode() not in app.output and not app.eof:
        app.idle(0.001)
    app.send(key)
    return app.wait_for(answer)


def peak_mib(pid):
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024
