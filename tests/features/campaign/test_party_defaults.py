"""Imports, examples and tallies lose nothing of the party's, and count nothing twice."""

import json
import shutil

import pytest

from tracker.cli.main import main
from tracker.core.library.library import Library

ANN = """name = "Ann"
side = "Company"
hits = 50
at = 9
db = 10
experience = 12345
power_points = 12
power_spent = 4
wounds = "5h"
notes = "Owes money."
weapons = [{ name = "mace", ob = 40, quality = "magic" }, { name = "dagger", ob = 20 }]
spells = [{ name = "Frost", like = "bolt", ob = 60 }, { name = "Mend", like = "healing" }]
"""


@pytest.fixture
def party(home):
    (home / "party").mkdir()
    return home / "party"


@pytest.mark.parametrize("flags", [["--party"], []])
def test_a_replacement_keeps_all_that_the_file_does_not_mention(overroll, party, tmp_path, flags):
    (party / "ann.toml").write_text(ANN)
    expected = Library().bestiary.party()[0].entry.data | {"hits": 60}
    expected["weapons"][0]["ob"] = 55
    del expected["db"]
    (tmp_path / "a.csv").write_text("Name;Hits;DB;Weapon;OB;Spells\nAnn;60;0;mace;55;Frost\n")
    overroll("import", "a.csv", "--replace", *flags)
    assert Library().bestiary.party()[0].entry.data == expected


def test_a_replaced_creature_keeps_its_other_values_and_needs_no_warning(overroll):
    overroll("import", "--line", "Lurker, 60 hits, AT 9, DB 15, mace 55")
    assert "Without" not in overroll("import", "--line", "Lurker, 70 hits", "--replace")
    sheet = Library().model("Lurker").sheet
    assert (sheet.hits, sheet.at, sheet.db, sheet.weapons[0].ob) == (70, 9, 15, 55)


def test_an_imported_character_joins_the_partys_side(overroll, party):
    (party / "ann.toml").write_text(ANN)
    overroll("import", "--line", "Bo, 60 hits, AT 9, mace 55", "--party")
    assert Library().model("Bo").sheet.side == "Company"


def test_an_example_takes_the_members_of_the_same_names(overroll, party):
    (party / "hedda.toml").write_text(ANN.replace("Ann", "Hedda"))
    overroll("new", "f", "--from", "first-blood")
    hedda, joss, *_foes = json.loads(overroll("show", "f", "--json"))["combatants"]
    assert (hedda["hits"], hedda["hits_taken"], hedda["side"]) == (50, 5, joss["side"])


@pytest.mark.parametrize(("wounds", "taken"), [("", 5), ('wounds = "9h"', 9), ('wounds = ""', 0)])
def test_an_encounters_own_character_has_the_members_wounds(overroll, party, tmp_path, wounds, taken):
    (party / "ann.toml").write_text(ANN)
    text = f'[[combatant]]\nname = "Ann"\nside = "party"\nplayer = true\nhits = 70\n{wounds}'
    (tmp_path / "raid.toml").write_text(text)
    overroll("new", "f", "--from", "raid.toml")
    (ann,) = json.loads(overroll("show", "f", "--json"))["combatants"]
    assert (ann["hits"], ann["hits_taken"]) == (70, taken)


def test_new_names_the_command_that_books_the_last_fight(overroll, capsys, home):
    def notices(name):
        assert main(["new", name, "--from", "first-blood"]) == 0
        return capsys.readouterr().err

    assert not notices("one")
    assert not notices("two")
    overroll("do", "one", "end")
    assert f"overroll carry {home / 'saves' / 'one.toml'}" in notices("three")
    overroll("carry", "one")
    assert not notices("four")


def test_what_a_fight_shares_with_its_branches_and_copies_counts_once(overroll, home):
    def scores(*fights):
        return json.loads(overroll("tally", *fights, "--format", "json"))["tally"]

    def hedda(*fights):
        score = scores(*fights)[0]
        return score["hits_taken"], score["experience_parts"]["hits_taken"], score["fights"]

    for name in ("one", "alike"):
        overroll("new", name, "--from", "first-blood")
        overroll("do", name, "wound Hedda 10h", "wound Hedda 4h")
    overroll("branch", "one", "other", "--at", "1")
    overroll("do", "other", "wound Hedda 1h")
    assert hedda("one", "other") == hedda("other", "one") == (15, 15, 1)
    assert hedda("one", "alike") == (28, 28, 2)

    example = "example-ambush-at-the-ford"
    shutil.copy(Library().find_save(example), home / "saves" / "copy.toml")
    overroll("branch", example, "early", "--at", "39")
    assert scores(example, "copy", "early") == scores(example)
    assert [one["experience"] for one in scores("early", example)] == [
        one["experience"] for one in scores(example)
    ]
