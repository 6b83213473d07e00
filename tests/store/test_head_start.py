"""A long save is parsed on another core. That may change how soon it opens, and nothing else."""

import os
import subprocess
import sys

import pytest

from tests.support.saves import line_of, new_save, replace_in
from tests.support.terminal import OVERROLL, Pty
from tracker.cli.launch import read_ahead
from tracker.store.library import Library

# In a process of its own, because the tests' has threads and must not fork.
OPENING = """
import os, signal, sys, tomli
from contextlib import suppress
from pathlib import Path
from tracker.store import head_start
from tracker.store.save import Save

def refuse(*arguments):
    raise OSError

path, loads, parsed_here = Path(sys.argv[1]), tomli.loads, []
{before}
head_start.begin(path)
tomli.loads = lambda text: parsed_here.append(text) or loads(text)
{meanwhile}
history = Save(path).history
print("here" if parsed_here else "elsewhere", history.records[-1].event.text)
assert history.records == Save(path).history.records
with suppress(ChildProcessError):
    print("a child is left", os.waitpid(-1, os.WNOHANG))
"""


@pytest.fixture
def long_save(tmp_path):
    return new_save(tmp_path, "attack Bera Orc1 roll=80 crit=50", *[f"note {'ä' * 2000}"] * 40, "note dusk")


@pytest.mark.skipif(sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2, reason="needs two cores")
@pytest.mark.parametrize(
    ("before", "meanwhile", "told"),
    [
        ("", "", "elsewhere dusk"),
        ("path.write_bytes(path.read_bytes().decode().encode('utf-16'))", "", "elsewhere dusk"),
        ("", "path.write_bytes(path.read_bytes().replace(b'dusk', b'dawn'))", "here dawn"),
        ("path.write_bytes(path.read_bytes() + b'\\n[[event]]\\nn = 4')", "", "here dusk"),
        ("os.fork = refuse", "", "here dusk"),
        ("tomli.loads = lambda text: os.kill(os.getpid(), signal.SIGKILL)", "", "here dusk"),
        ("signal.signal(signal.SIGCHLD, signal.SIG_IGN)", "", "here dusk"),
        ("os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])", "", "here dusk"),
    ],
    ids=["sound", "utf-16", "edited", "torn", "no-fork", "killed", "unwaited", "one-core"],
)
def test_the_records_are_those_of_the_file_as_it_is_now(long_save, before, meanwhile, told):
    script = OPENING.format(before=before, meanwhile=meanwhile)
    done = subprocess.run([sys.executable, "-c", script, long_save], capture_output=True, text=True)
    assert (done.stdout.strip(), done.stderr) == (told, "")


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        ("play named", ["named"]),
        ("play", ["fight"]),
        ("review --lang de named", ["named"]),
        ("watch --lang=de", ["fight"]),
        ("join --as Bera named", ["named"]),
        ("join --as named", ["fight"]),
        ("play missing", []),
        ("do named", []),
        ("", []),
    ],
)
def test_the_head_start_is_on_the_save_that_the_call_will_open(tmp_path, monkeypatch, words, meant):
    library, begun = Library(), []
    library.make_current(new_save(tmp_path))
    library.saves.mkdir()
    library.save_path("named").touch()
    monkeypatch.setattr("tracker.store.head_start.begin", begun.append)
    read_ahead(words.split())
    assert [each.stem for each in begun] == meant


@pytest.mark.parametrize("call", [["play"], ["review"], ["watch"], ["join", "--as", "Bera"]])
def test_every_screen_opens_a_long_save(long_save, call):
    with Pty([*OVERROLL, call[0], str(long_save), *call[1:]]) as app:
        app.wait_for("Mühle")
        app.send("q")
        assert app.process.wait(30) == 0


def test_damage_in_a_long_save_is_told_once_with_its_line(long_save):
    replace_in(long_save, '"dusk"', '"dusk')
    with Pty([*OVERROLL, "review", str(long_save)], cols=300) as app:
        app.wait_for(f"damaged at line {line_of(long_save, 'dusk')}")
        assert app.process.wait(30) == 2
        assert "Traceback" not in app.text
