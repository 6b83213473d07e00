"""`where`, `check`, `import` and `carry`."""

from pathlib import Path

import pytest

from tests.support.paths import FILES


def test_where_names_the_folders(overroll, home):
    assert {str(home / name) for name in ("party", "tables", "settings.toml")} <= set(
        overroll("where").split()
    )


@pytest.mark.parametrize(
    ("name", "text", "kind"),
    [
        ("a.toml", '[[combatant]]\nlike = "Orc"\ncount = 6', "an encounter with 6 combatants"),
        ("a.toml", '[[combatant]]\nname = "Newt"\nhits = 3', "1 combatant for the library"),
        ("a.toml", 'name = "Newt"\nhits = 3', "1 combatant for the library"),
        ("a.toml", 'extends = "krynn"', "the ruleset “a”"),
        ("a.toml", 'theme = "light"\nrules = "harn"', "settings"),
        ("a.csv", "Name;TP\nNewt;3", "a spreadsheet of 1 combatant"),
    ],
)
def test_check_tells_what_a_file_is(overroll, name, text, kind):
    Path(name).write_text(text)
    assert kind in overroll("check", name)


def test_check_takes_tables_and_saves(overroll):
    save = Path(overroll("new", "a", "--from", "first-blood").strip())
    save.write_text(save.read_text() + "\n[[event]]\nn = ")
    told = overroll("check", str(save), str(FILES / "yardstick.csv"), str(FILES / "slash.csv"))
    assert told.count("has no mistakes") == 3
    assert "unfinished record" in told


@pytest.mark.parametrize("name", ["a.csv", "a.XLSX", "a.xlsm", "a.json", "a.ods"])
def test_check_passes_over_no_file_of_a_folder_that_import_would_take_up(overroll, name):
    Path("mine").mkdir()
    Path("mine/newt.toml").write_text('name = "Newt"\nhits = 3')
    Path("mine", f"~${name}").write_text("a spreadsheet program's lock")
    assert "1 combatant" in overroll("check", "mine")
    Path("mine", name).write_text("no table")
    assert name in overroll("check", "mine", status=2)


def test_check_reports_every_mistake_of_every_file(overroll):
    Path("a.toml").write_text(
        '[[combatant]]\nname = "Bera"\nside = "x"\nsheild = "full"\nat = 21\nhits = 12.9'
    )
    Path("b.toml").write_text('theme = "lihgt"')
    told = overroll("check", "a.toml", "gone.toml", "b.toml", status=2)
    for wanted in ("an encounter", "“shield”", "nearest is 20", "nearest is 13", "no such file", "“light”"):
        assert wanted in told


def test_a_party_is_imported_hurt_and_carried_into_the_next_fight(overroll):
    Path("party.csv").write_text("Name,Hits,Weapon,OB\nBera,90,mace,70")
    assert "in the party: Bera" in overroll("import", "party.csv", "--party")
    overroll("new", "first")
    assert "no player character" in overroll("carry", "first", status=2)
    overroll("do", "first", "add Bera", "wound Bera +12h 2st", "end")
    assert overroll("carry", "first").splitlines() == [
        "Bera goes on with 12 hits, and 0 power points spent.",
        "Experience for Bera: 12, and 10,012 in all.",
    ]
    overroll("new", "second")
    overroll("do", "second", "add Bera")
    assert '"hits_taken": 12' in overroll("show", "second", "--json")


def test_check_finds_settings_that_would_do_nothing(overroll):
    Path("a.toml").write_text('theme = "light"\ntables = "nowhere"')
    assert "no folder nowhere" in overroll("check", "a.toml", status=2)
    Path("a.toml").write_text('[keys]\nudno = "Z"\nnext-thing = "y"')
    told = overroll("check", "a.toml", status=2)
    assert ("“undo”" in told, "next-thing" in told) == (True, False)


def test_a_dated_save_is_found_by_its_title_and_never_guessed(overroll):
    overroll("new", "2025-01-01-the-ford", "--from", "first-blood")
    assert "First blood" in overroll("show", "The Ford")
    for path in ("../the-ford.toml", "/the/ford"):
        assert "There is no save" in overroll("do", path, "note a", status=2)
    overroll("new", "2025-01-01-the-ford-2")
    assert "the-ford, 2025-01-01-the-ford-2" in overroll("do", "the-ford", "note a", status=2)
    assert "First blood" not in overroll("show", "the-ford-2")
