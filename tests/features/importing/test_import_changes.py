"""An import says what it will change, and a table is found however its name is spelled."""

import json

import pytest

from tracker.cli.main import main
from tracker.core.tables.model import Cell
from tracker.core.tables.names import built_in_name, near_names
from tracker.features.importing.tables.importer import TableImport
from tracker.features.importing.tables.reading import ImportOptions

AXE = "total,1\n1-70,-\n71-150,41DS"
YSA = 'name = "Ysa"\nplayer = true\nhits = 50\nweapons = "Beil:hand-axe:80, sling:30"'


def hits_with(table, capsys):
    assert main(["new", f"with-{table}"]) == 0
    ysa, attack = f"add Ysa side=a hits=9 weapons={table}:80", "attack Ysa Grub roll=70 crit=10"
    assert main(["do", f"with-{table}", ysa, "add Grub side=b hits=99", "next", attack]) == 0
    return capsys.readouterr().out


@pytest.mark.parametrize(
    ("kind", "name", "table"),
    [
        ("attack", "handaxe", "hand-axe"),
        ("attack", "BattleAxe", "battle-axe"),
        ("attack", "Broad Sword", "broadsword"),
        ("attack", "Crossbow, light", "light-crossbow"),
        ("attack", "BREITSCHWERT", "broadsword"),
        ("attack", "axe", None),
        ("attack", "ice_ball", "cold-ball"),
        ("attack", "Ram/Butt/Bash", "bash"),
        ("attack", "Mace Attack Table", "mace"),
        ("attack", "claw_talon_super_large", "claw"),
        ("attack", "claw_talon_large", None),
        ("critical", "MA_Strikes_Criticals", "strike"),
        ("critical", "superlarge_melee", "super-large"),
        ("critical", "Krush Critical Strike Table", "crush"),
        ("critical", "SuperLarge creatures", "super-large"),
        ("critical", "melee_fumble", "fumble-melee"),
        ("critical", "large_spell", None),
    ],
)
def test_spelling_makes_no_difference(kind, name, table):
    assert built_in_name(kind, name) == table


@pytest.mark.parametrize(
    ("name", "near"),
    [("lighting_bolt", ["lightning-bolt"]), ("axe", ["hand-axe", "battle-axe"]), ("cudgel", [])],
)
def test_near_names(name, near):
    assert near_names("attack", [name]) == near


def test_the_report_names_the_table_that_is_replaced_and_the_partys_weapons(bring, home):
    (home / "party").mkdir(parents=True)
    (home / "party/ysa.toml").write_text(YSA)
    said = bring("handaxe.csv", "--dry-run", text=AXE)
    assert "replaces the built-in table “hand-axe”" in said
    assert "The party will use it for: Beil (Ysa)." in said
    assert "These stay on built-in tables: sling (Ysa)." in said
    assert "use it for: Beil (Ysa)." in bring("slash.csv", "--dry-run", text="roll,A\n1-100,+1h")
    assert not (home / "tables").exists()
    said = bring("lightnin_bolt.csv", text=AXE)
    assert "replaces no built-in table. It is near lightning-bolt" in said
    assert "No weapon of the party uses it." in said


@pytest.mark.parametrize("table", ["hand-axe", "handaxe"])
def test_a_stored_table_serves_both_spellings(bring, home, capsys, table):
    bring("handaxe.csv", text=AXE)
    assert (home / "tables/attack/handaxe.csv").exists()
    assert "41" in hits_with(table, capsys)
    assert main(["tables", "show", table]) == 0
    assert "your own" in capsys.readouterr().out


def test_another_spelling_is_the_same_table_unless_it_is_given_as_the_name(bring, tables, capsys):
    bring("war-fork.csv", text="total,1\n150,1")
    assert "--replace" in bring("WarFork.csv", text=AXE, status=2)
    assert "takes the place of your own" in bring("WarFork.csv", "--replace")
    assert "41" in hits_with("warfork", capsys)
    bring("other.csv", "--name", "warfork", text="total,1\n150,2")
    assert [tables.attack(name).cell(150, 1).hits for name in ("war-fork", "warfork")] == [41, 2]


def test_a_table_for_spells_does_not_take_the_place_of_large_unasked(bring, tables):
    rows = [{"lower": 1, "upper": 250, "A": {"text": "Ow.", "metadata": [{"HP": 3}]}}]
    text = json.dumps({"name": "large_creatures", "rows": rows})
    assert "import it with --name large." in bring("large_spell.json", text=text)
    assert tables.critical("large", builtin=False) is None
    assert "replaces the built-in table “large”" in bring("large_spell.json", "--name", "large")


def test_a_table_that_ends_below_150_has_its_cap_there(bring, tables):
    text = "total,1,2\nnatural 96-100,41EH,41EH\n5-80,-,\n81-95,19BH,9AH"
    assert "It ends at 95, which is its cap" in bring("fire_ball.csv", text=text)
    assert [tables.attack("fire-ball").cell(110, at).hits for at in (1, 2)] == [19, 9]


def test_an_empty_row_shows_that_a_table_goes_on(bring, tables):
    assert "cap" not in bring("axe.csv", text="total,1\n1-95,3\n96-150,")
    assert tables.attack("axe").cell(110, 1) is None


def test_a_folder_comes_in_as_far_as_it_can(bring, tables, tmp_path):
    (folder := tmp_path / "ours").mkdir()
    (folder / "index.json").write_text('["cudgel"]')
    (folder / "files.json").write_text('{"files": ["cudgel.csv", "kris.csv", "awl.csv"]}')
    (folder / "cudgel.csv").write_text("total,1\n150,9A\ntype,crush")
    (folder / "awl.csv").write_text("total,1\n150,9AP")
    (folder / "kris.csv").write_text("total,1,2\n150,9A,8B\n149,3,3")
    said = bring(folder, "--gaps", status=2)
    assert "2 files without a table" in said
    assert ["--type" in line for line in said.splitlines() if "kris" in line] == [True]
    assert "3 tables are now in" in bring(folder, "--type", "slash")
    assert tables.attack("cudgel").cell(150, 1) == Cell(9, "A", "crush")
    assert tables.attack("kris").cell(150, 1) == Cell(9, "A", "slash")


def test_a_taken_name_does_not_hold_up_the_rest_of_a_folder(bring, tables, tmp_path):
    bring("awl.csv", text="total,1\n150,1")
    for name in ("awl", "pike"):
        (tmp_path / f"{name}.csv").write_text("total,1\n150,2")
    assert "--replace" in bring(tmp_path, status=2)
    assert [tables.attack(name).cell(150, 1).hits for name in ("awl", "pike")] == [1, 2]


def test_a_fault_that_repeats_is_told_once(bring):
    rows = "".join(f"{total},9AX,3\n" for total in range(1, 41))
    count, line, _advice = bring("a.csv", text=f"total,1,2\n{rows}41,9AY,3", status=2).splitlines()
    assert "41 mistakes" in count
    assert "Likewise in 40 more cells: B42 “y”, B3, B4" in line


def test_advice_for_the_form_names_no_option_of_the_command_line(tmp_path):
    (folder := tmp_path / "files").mkdir()
    (folder / "kris.csv").write_text("total,1,2\n150,9A,8A")
    (folder / "lightnin-bolt.csv").write_text("total,1\n150,9")
    (folder / "ours.csv").write_text("roll,A,B\n1-100,+1h,+2h")
    reading = TableImport(folder, ImportOptions(from_form=True))
    list(reading.read())
    said = " ".join([*reading.report(), *reading.failures])
    assert "Choose it in the form" in said
    assert said.count("as its name") == 2
    assert " --" not in said
