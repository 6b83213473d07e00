"""A forecast's processes under real kills and real signals."""

import json
import os
import signal
import time
from contextlib import suppress
from pathlib import Path

import pytest

from tests.support.terminal import OVERROLL, Pty

FIRST_BLOOD = ("simulate", "--from", "first-blood", "--seed", "5", "--jobs", "2")
ENDLESS = (*OVERROLL, *FIRST_BLOOD, "--runs", "1000000")


def processes(terminal, command=""):
    """The living processes of the terminal's group that have this in their command line."""
    members = []
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            state, _parent, group = (folder / "stat").read_text().rpartition(")")[2].split()[:3]
            is_member = int(group) == terminal.process.pid and state != "Z"
            if is_member and command in (folder / "cmdline").read_text():
                members.append(int(folder.name))
    return members


def workers(terminal):
    return processes(terminal, "spawn_main")


def eventually(condition):
    deadline = time.monotonic() + 60
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.005)
    return value


def exit_status(terminal):
    """Wait until no process is left, none of which may have printed a traceback or a warning."""
    eventually(lambda: terminal.settle(0.01) and not processes(terminal))
    terminal.settle()
    assert b"Traceback" not in terminal.output, terminal.output.decode()
    assert b"Warning" not in terminal.output
    return terminal.process.wait()


@pytest.fixture
def horde(tmp_path):
    """A forecast of which one run takes minutes, and whose fight is more than a pipe holds."""
    sides = (
        f'[[combatant]]\nname = "{side}"\nside = "{side}"\ncount = 500\nhits = 9999\n'
        'weapons = [{name = "dagger", ob = 0}]\n'
        for side in ("Red", "Blue")
    )
    (path := tmp_path / "horde.toml").write_text("".join(sides))
    return [*OVERROLL, "simulate", "--from", str(path)]


@pytest.mark.parametrize("moment", ["", "of 150 runs"], ids=["as it loads", "as it plays"])
def test_a_killed_worker_changes_nothing_in_the_result(overroll, moment):
    words = (*FIRST_BLOOD, "--runs", "150" if moment else "20", "--json")
    with Pty([*OVERROLL, *words]) as terminal:
        terminal.wait_for(moment)
        eventually(lambda: len(workers(terminal)) == 2)
        os.kill(max(workers(terminal)), signal.SIGKILL)
        assert exit_status(terminal) == 0
    assert json.loads(terminal.output[terminal.output.index(b"{") :]) == json.loads(overroll(*words))


def test_it_says_so_when_its_workers_keep_being_killed(horde):
    def has_given_up():
        for worker in workers(terminal):
            with suppress(ProcessLookupError):
                os.kill(worker, signal.SIGKILL)
        return terminal.process.poll() is not None

    with Pty([*horde, "--jobs", "1"]) as terminal:
        eventually(has_given_up)
        assert exit_status(terminal) == 2
        assert "The forecast has stopped" in terminal.text


def test_the_first_ctrl_c_gives_the_result_so_far():
    with Pty(ENDLESS) as terminal:
        terminal.wait_for("of 1000000 runs  The party wins")
        terminal.send("\x03")
        assert exit_status(terminal) == 0
        assert "of 1000000 runs, with the seed 5." in terminal.text


def test_the_first_ctrl_c_ends_it_while_workers_start_and_waits_for_no_run(horde):
    with Pty([*horde, "--jobs", "2"]) as terminal:
        eventually(lambda: workers(terminal))
        terminal.send("\x03")
        assert exit_status(terminal) == 130


def test_the_first_ctrl_c_ends_the_screen_with_its_workers(overroll):
    overroll("new", "fight", "--from", "first-blood")
    with Pty([*OVERROLL, "play", "fight"]) as terminal:
        terminal.wait_for("Round 1")
        terminal.send("F")
        terminal.wait_for("The party wins")
        assert workers(terminal)
        terminal.send("\x03")
        assert exit_status(terminal) == 0


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGTERM])
def test_no_worker_outlives_a_killed_parent(ending):
    # The shell keeps the terminal, whose hang-up would end the workers anyway.
    with Pty(["sh", "-c", '"$@"; sleep 600', "sh", *ENDLESS]) as terminal:
        terminal.wait_for("The party wins")
        (parent,) = set(processes(terminal, "simulate")) - {terminal.process.pid}
        assert len(workers(terminal)) == 2
        os.kill(parent, ending)
        eventually(lambda: not processes(terminal, "multiprocessing"))
