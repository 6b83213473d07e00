"""What the subcommands tell about files and about their own outcome, and what they keep from a player."""

import json
import os
from unittest.mock import Mock

import pytest

from tests.support.fights import CASES
from tracker.cli.main import main


@pytest.fixture
def overroll(capsys, tmp_path, monkeypatch):
    """With the arena as the fight `secret`. It gives both streams together."""
    monkeypatch.chdir(tmp_path)

    def run(*words, status=0):
        assert main(words) == status, capsys.readouterr()
        return "".join(capsys.readouterr())

    run("new", "secret", "--from", str(CASES / "arena.toml"))
    return run


def test_a_creature_that_is_left_out_is_named(overroll, home, tmp_path):
    (home / "creatures").mkdir()
    (home / "creatures" / "t.toml").write_text('name = "Troll"\nhits = 500\nsheild = "normal"')
    (tmp_path / "e.toml").write_text('[[combatant]]\nlike = "Troll"')
    assert "sheild" in overroll("do", "secret", "add Troll")
    assert "sheild" in overroll("new", "b", "--from", "e.toml")
    assert overroll("do", "secret", "add X like=Gnu", status=2).count("sheild") == 1
    assert "sheild" not in overroll("do", "secret", "next")
    assert "sheild" in overroll("check", str(home / "creatures"), status=2)
    assert "It is a save" in overroll("check", str(home / "saves"))


@pytest.mark.parametrize("subcommand", ["do", "show", "report", "join"])
def test_a_player_hears_of_no_other_save(overroll, subcommand, monkeypatch):
    monkeypatch.setattr("tracker.cli.screens.run_app", lambda _library, opening, guest: opening(Mock()))
    monkeypatch.setattr(os, "environ", dict(os.environ))  # join deletes the TEXTUAL variables
    assert overroll(subcommand, "nosuch", "--as", "Bera", status=2) == "There is no save “nosuch”.\n"


def test_a_player_is_told_where_it_stopped(overroll):
    told = overroll("do", "secret", "--as", "Bera", "parry Bera 5", "parry Bera 999", status=2)
    assert "Stopped at command 2" in told
    assert "force" not in told


def test_the_copy_of_an_example_goes_into_the_library(overroll, home):
    assert "is not damaged" in overroll("recover", "example-first-blood")
    assert (home / "saves" / "example-first-blood-recovered.toml").exists()


def test_a_learned_cell_is_not_taken_for_the_table(overroll):
    assert "nothing to forget" in overroll("tables", "forget", "mace", "100", "9", status=2)
    assert "built in" in overroll("tables", "export", "mace", "a.csv")
    assert "book mode" in overroll("tables", "set", "mace", "100", "9", "99ES")
    assert "--from built-in" in overroll("tables", "export", "mace", "b.csv")
    assert "--from built-in" in overroll("tables", "show", "mace")


def test_broken_settings_stop_no_subcommand_that_helps(overroll, home):
    (home / "settings.toml").write_text('"')
    assert "default settings" in overroll("where")
    assert "no mistakes" in overroll("check", str(CASES / "arena.toml"))
    assert "not valid TOML" in overroll("show", "secret", status=2)
    for option in ("--help", "--version"):
        with pytest.raises(SystemExit, match="0"):
            main([option])


def test_extends_needs_a_new_ruleset(overroll):
    assert "Name it" in overroll("rules", "--extends", "nosuch", status=2)


def test_the_dying_arrive_with_their_count(overroll, tmp_path):
    overroll("do", "secret", "wound Ylva 160h", "wound Odo dead")
    told = overroll("carry", "secret")
    assert "Ylva is still dying" in told
    assert "Odo is dead" in told
    overroll("do", "secret", "remove Ylva", "add Ylva")
    (tmp_path / "e.toml").write_text('[[combatant]]\nlike = "Ylva"')
    overroll("new", "b", "--from", "e.toml", "--tables", str(CASES / "tables"))
    for fight in ("secret", "b"):
        assert json.loads(overroll("show", fight, "--json"))["combatants"][-1]["dies_in"] == 6
