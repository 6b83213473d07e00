"""The Python API, and its page in the manual."""

import re
import subprocess
import sys

import attrs
import pytest

import tracker
from tests.support.party import Table
from tests.support.paths import ROOT

PAGE = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")


def test_the_manuals_example_prints_what_it_says_and_writes_nothing(home, capsys):
    example, output = re.findall(r"```\w+\n(.*?)```", PAGE, re.S)
    exec(example, {})
    assert capsys.readouterr().out == output
    assert list(home.iterdir()) == []


def test_the_manual_has_every_exported_name():
    assert [name for name in tracker.__all__ if f"`{name}" not in PAGE] == []


def test_a_saved_fight_opens_for_the_gm_and_for_a_player():
    tracker.start_fight("ambush-at-the-ford", save="ford").apply('wound "Orc 1" +5h')
    gm, player = tracker.open_fight("ford"), tracker.open_fight("ford", player="Bera")
    assert gm.view().fight["orc-1"].wounds.hits == 5
    assert (player.view().fight["orc-1"].wounds.hits, player.view().veiled["orc-1"]) == (0, ("scratched",))
    with pytest.raises(tracker.Invalid, match="for the GM"):
        player.apply("next")
    player.apply("parry Bera 10")
    assert gm.refresh()
    assert list(gm.log())[-1].sentences == ["Bera parries with 10."]


def _parts(whole):
    """Yield a state or a record, and all the objects that it holds."""
    if attrs.has(type(whole)):
        yield whole
        whole = attrs.astuple(whole, recurse=False)
    if isinstance(whole, tuple | list | dict):
        for part in whole.values() if isinstance(whole, dict) else whole:
            yield from _parts(part)


def test_a_script_cannot_assign_to_any_part_of_a_fight_or_a_record():
    fight = tracker.start_fight("ambush-at-the-ford", seed=1)
    commands = ["auto", 'attack Bera "Orc 1" roll=87 crit=42', "next round"]
    handed_out = [*map(fight.apply, commands), fight.view().fight]
    parts = {type(part).__name__: part for part in _parts(handed_out)}
    assert {"Fight", "Combatant", "Injury", "Record", "AttackResult", "Roll", "Part", "Set"} <= set(parts)
    for part in parts.values():
        with pytest.raises(AttributeError):
            setattr(part, attrs.fields(type(part))[0].name, None)


def test_a_fight_in_memory_goes_as_a_saved_one_does():
    commands = ["declare orc* melee spread=yes", "next", "volley", "next round", "undo", "redo"]
    sessions = [tracker.start_fight("ambush-at-the-ford", save=save, seed=3) for save in ("", "ford")]
    in_memory, saved = ([session.apply(command).event for command in commands] for session in sessions)
    assert in_memory == saved
    assert sessions[0].fight == sessions[1].fight


def test_importing_the_api_loads_no_screen():
    heavy = {"textual", "rich", "openpyxl", "python_calamine", "tomlkit"}
    code = f"import sys, tracker; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True) == "set()\n"


def test_a_script_begins_with_the_party_of_an_interrupted_booking(home):
    table = Table(home)
    unhurt = table.bera.read_bytes()
    table.fight("wound Bera +20h")
    table.bera.write_bytes(unhurt)
    (home / "journal.toml").rename(home / "journal.unfinished")
    fight = tracker.start_fight()
    fight.apply("add Bera")
    assert fight.view().fight.combatants[0].wounds.hits == 20
