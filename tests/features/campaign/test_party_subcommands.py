import json
import shutil

from tests.support.party import Table
from tests.support.paths import FORMATS
from tracker.core.library.folders import example_fights


def test_from_a_fight_to_the_next_morning(overroll):
    overroll("new", "f", "--from", "first-blood")
    overroll("do", "f", "wound Hedda +20h 2bl", "end", "award Hedda 50000")
    assert "Hedda has reached level" in overroll("carry", "f")
    assert "--force overrules" in overroll("rest", "8", status=2)
    assert "not -3" in overroll("rest", "-3", status=2)
    overroll("heal", "hedda", "2bl")
    assert "Hedda regains 8 hits." in overroll("rest", "8")
    overroll("rest", "1d", "Hedda", "--active")
    overroll("award", "*", "100", "a riddle")
    assert "Undone: Experience for Hedda and Joss: 100 (a riddle)." in overroll("journal", "undo")
    hedda, joss = json.loads(overroll("party", "--json"))["party"]
    assert (hedda["hits_taken"], hedda["bleed"], hedda["penalty"]) == (4, 0, 0)
    assert hedda["experience"] - 10000 * hedda["level"] == 50020
    assert joss["experience"] == 10000 * joss["level"]
    assert len(overroll("journal").splitlines()) == 4
    assert "1. 4 hits" in overroll("party")


def test_each_verb_of_the_party_is_a_subcommand(overroll, home):
    table = Table(home)
    table.edit("hits =", 'wounds = ["+9h", "+30h (-10)"]\nhits =')
    assert "Bera regains 11 hits." in overroll("heal", "Bera", "2d10", "--wound", "2", "--dice", "4,7")
    assert "Tam casts Mend on Bera: 3 hits." in overroll("cast", "Mend", "Bera", "--heal", "3h")
    assert "will heal in 2 days" in overroll("days", "Bera", "2")
    assert table.wounds() == ["+6h", "+19h (-10)"]
    assert "Bera and Tam rest for 2 days." in overroll("rest", "2d", "Bera", "Tam")
    assert table.wounds() == []


def test_a_fight_of_the_first_release_gets_its_points_once(overroll, home):
    (home / "saves").mkdir()
    example = (example_fights() / "example-first-blood.toml").read_text(encoding="utf-8")
    (home / "saves" / "old.toml").write_text(example.replace("demo = true\n", ""), encoding="utf-8")
    tally = json.loads(overroll("tally", "example-first-blood", "--format", "json"))
    for _booking in range(2):
        overroll("carry", "old")
    earned = {score["name"]: score["experience"] for score in tally["tally"] if score["player"]}
    party = json.loads(overroll("party", "--json"))["party"]
    assert {one["name"]: one["experience"] - 10000 * one["level"] for one in party} == earned
    assert all(earned.values())


def test_the_first_format_of_the_journal_opens(overroll, home):
    shutil.copytree(FORMATS / "journal-1", home, dirs_exist_ok=True)
    assert len(overroll("journal").splitlines()) == 6
    for _entry in range(6):
        overroll("journal", "undo")
    assert not any(one["wounds"] for one in json.loads(overroll("party", "--json"))["party"])
