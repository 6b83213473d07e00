"""Several accounts at one library."""

import os
import stat
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.support.saves import ENCOUNTER

ANN, BEN, TABLE = 61001, 61002, 61000

# Writes all that a fight can write. The rehearsal imports what another account may be unable to read.
EVENING = """
import os, sys, tempfile
from pathlib import Path
from tracker.cli.main import main
from tracker.core.library.library import Library

def evening(name, total):
    library = Library()
    assert main(["new", name, "--from", os.environ["ENCOUNTER"]]) == 0
    for path in sorted(library.saves.glob("???.toml")):
        with path.open("a") as save:
            save.write("\\n[[event]]\\nn =")
        attack = f"attack Bera orc1 roll={total} result=3 force=yes"
        assert main(["do", str(path), "fight book=yes", attack]) == 0
        assert main(["recover", str(path)]) == 0
        library.make_current(path)
    assert library.current_fight() == path.resolve()

name, total, *account = sys.argv[1:]
if account:
    home = os.environ["OVERROLL_HOME"]
    with tempfile.TemporaryDirectory() as os.environ["OVERROLL_HOME"]:
        Path(os.environ["OVERROLL_HOME"], "settings.toml").write_text("shared = false")
        evening(name, total)
    os.environ["OVERROLL_HOME"] = home
    user, group = map(int, account)
    os.setgroups([group])
    os.setgid(user)
    os.setuid(user)
evening(name, total)
"""


@pytest.fixture
def library(monkeypatch):
    """Outside of pytest's folders, which are closed to other accounts."""
    with TemporaryDirectory() as name:
        (folder := Path(name)).chmod(0o755)
        (encounter := folder / "mill.toml").write_text(ENCOUNTER, encoding="utf-8")
        encounter.chmod(0o644)
        (library := folder / "library").mkdir()
        monkeypatch.setenv("OVERROLL_HOME", str(library))
        monkeypatch.setenv("ENCOUNTER", str(encounter))
        yield library


def evening(*words, umask):
    command = [sys.executable, "-c", EVENING, *map(str, words)]
    ended = subprocess.run(command, umask=umask, capture_output=True, text=True)
    assert ended.returncode == 0, ended.stderr
    assert "could not be remembered" not in ended.stderr


def share(library):
    (settings := library / "settings.toml").write_text("shared = true")
    settings.chmod(0o664)


def closed_to_the_group(library):
    wanted = {path: 0o070 if path.is_dir() else 0o060 for path in library.rglob("*")}
    return [path for path, rights in wanted.items() if path.stat().st_mode & rights != rights]


@pytest.mark.parametrize("umask", [0o077, 0o022, 0])
def test_all_is_open_to_the_group_and_no_save_to_others(library, umask):
    share(library)
    evening("ann", 50, umask=umask)
    assert list(library.glob("tables/learned/attack/*.csv"))
    assert closed_to_the_group(library) == []
    assert [stat.S_IMODE(path.stat().st_mode) for path in library.glob("saves/*")] == [0o660] * 3


def test_saves_and_their_copies_are_private_otherwise(library):
    evening("ann", 50, umask=0)
    assert [stat.S_IMODE(path.stat().st_mode) for path in library.glob("saves/*")] == [0o600] * 3


@pytest.mark.skipif(os.getuid() != 0, reason="only root can act as two accounts")
def test_two_accounts_play_each_others_fights(library):
    if not all(folder.stat().st_mode & stat.S_IXOTH for folder in Path(__file__).resolve().parents):
        pytest.skip("other accounts cannot read this checkout")
    os.chown(library, 0, TABLE)
    library.chmod(0o2770)
    share(library)
    evening("ann", 50, ANN, TABLE, umask=0o077)
    evening("ben", 60, BEN, TABLE, umask=0o077)
    assert closed_to_the_group(library) == []
    assert {path.stat().st_gid for path in library.glob("*/**/*")} == {TABLE}
    assert {path.stat().st_uid for path in library.glob("saves/*.torn")} == {ANN, BEN}
