"""What a release stored opens, whole, in every later one. Never change the files beside this one."""

import json
import shutil
from pathlib import Path

import pytest

from tracker.cli.main import main
from tracker.core.library.library import Library
from tracker.core.store import save_text
from tracker.core.store.save import Save

HERE = Path(__file__).parent
SAVES = sorted(HERE.glob("[0-9]*/*.toml"))


def holds(now, then):
    """Keys may have been added since, but none changed."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def test_each_format_has_its_files():
    assert {int(path.parent.name) for path in SAVES} == set(range(1, save_text.FORMAT + 1))


@pytest.mark.parametrize("path", SAVES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_an_old_save_shows_what_it_showed_then_and_plays_on(path, tmp_path, capsys):
    copy = shutil.copy(path, tmp_path)
    for n, then in json.loads(path.with_suffix(".json").read_text(encoding="utf-8")).items():
        assert main(["show", copy, "--json", "--at", n]) == 0
        assert holds(json.loads(capsys.readouterr().out), then)
    assert main(["do", copy, "undo", "next round"]) == 0
    assert len(Save(Path(copy)).history) == len(Save(path).history) + 2


def test_an_old_library_opens_whole(home):
    shutil.copytree(HERE / "1" / "library", home, dirs_exist_ok=True)
    library = Library()
    assert (library.settings.theme, library.settings.keys) == ("light", {"note": "y"})
    assert main(["new", "a", "--from", "bog"]) == 0
    assert main(["do", "a", "fight book=yes", "weapon Hedda x table=yardstick ob=1"]) == 0
    fight = Save(library.find_save("a")).history.fight
    assert (fight.rules.name, fight.rules.criticals.modifier) == ("ours", -25)
    assert [(one.name, one.sheet.hits) for one in fight.combatants][1:] == [
        ("Mud hag 1", 70),
        ("Mud hag 2", 70),
    ]
    assert fight["hedda"].wounds.hits > 0
    assert fight["mud-hag-1"].sheet.spells
    assert library.learned().critical("slash", builtin=False).entry(40, "C").wound.stunned == 2
