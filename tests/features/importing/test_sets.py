"""One import brings a whole set into play, and a small fault does not keep a table out."""

import json

import pytest

from tests.support import fights
from tracker.core.library.library import Library
from tracker.core.tables.cells import format_cell, parse_cell
from tracker.core.tables.model import MISS, Cell

FORM = "crit,roll,text,hits,die\nA,50,,0,-1\nA,100,,0,-1"


def attack(cell, top=150):
    return f"total,{','.join(map(str, range(1, 21)))}\n1-{top}" + f',"{cell}"' * 20


def critical(text):
    return "roll,A,B,C,D,E\n1-100" + f",{text} | +1h" * 5


@pytest.fixture
def folder(tmp_path):
    def write(files):
        for name, text in files.items():
            (path := tmp_path / "set" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
        return tmp_path / "set"

    return write


@pytest.fixture
def game(monkeypatch):
    def start():
        game = fights.Game()
        monkeypatch.setattr(fights, "LIBRARY", Library())
        return game

    return start


def test_a_set_comes_in_with_a_summary_and_its_other_files_are_no_error(bring, tables, folder):
    path = folder(
        {
            "arms/edged/broadsword.csv": attack("7AS"),
            "arms/cutlass.csv": attack("5A"),
            "crits/slash/table.csv": critical("A cut."),
            "crits/puncture.csv": FORM,
            "crits/acid.csv": critical("It burns."),
            "herbs/list.csv": 'name,price\n"Sage,3',
            "index.json": '["broadsword"]',
            ".git/mace.csv": attack("1"),
        }
    )
    lines = bring(path).splitlines()
    assert len(lines) <= 10
    assert lines[0] == "Tables in play: 2 for attacks, 1 for criticals, 0 for fumbles."
    assert lines[1].startswith("Still invented: puncture, crush")
    assert "No attack leads to: acid." in lines
    assert "The type of critical is guessed from the name: cutlass." in lines
    assert "Passed over: 3 files without a table." in lines
    assert tables.attack("cutlass").cell(90, 1) == Cell(5, "A", "slash")
    assert "puncture.csv has not been filled in" in bring(path, "--details")


@pytest.mark.parametrize(("language", "text"), [("en", "A cut."), ("de", "Ein Schnitt.")])
def test_of_several_copies_a_full_one_in_the_users_language_is_taken(bring, tables, folder, language, text):
    files = {
        "de/slash.csv": critical("Ein Schnitt."),
        "en/slash.csv": critical("A cut."),
        "slash.csv": critical("Un corte."),
        "de/en/slash-.csv": "roll,A\n1-100,Begun.",
    }
    bring(folder(files), "--lang", language)
    assert tables.critical("slash").entry(5, "A").text == text


@pytest.mark.parametrize("text", ["{", '{"weight": 3}'])
def test_a_table_of_a_set_that_cannot_be_read_is_named(bring, folder, text):
    assert "mace.json" in bring(folder({"club.csv": attack("3"), "mace.json": text}), status=2)


@pytest.mark.parametrize(
    ("file", "text"), [("puncture.csv", FORM), ("slash.csv", "roll,A\n1-100,-"), ("mace.csv", attack("0"))]
)
def test_a_blank_form_replaces_nothing(bring, home, file, text):
    assert "has not been filled in" in bring(file, "--gaps", text=text, status=2)
    assert not (home / "tables").exists()


def test_the_blank_lines_of_a_form_are_gaps(bring, tables):
    bring("slash.csv", text=FORM.replace("A,50,", "A,50,A scratch."))
    assert [tables.critical("slash").entry(line, "A") is None for line in (50, 51)] == [False, True]


def test_a_tables_initial_is_no_type_letter(bring, tables):
    bring("all.xml", text='<t name="Plasma" code="P"><c sev="A" from="1" to="100">Hot.</c></t>')
    assert tables.own_names("critical") == ["plasma"]


@pytest.mark.parametrize(("cap", "hits"), [(105, 11), (120, 12), (135, 14), (150, 14)])
def test_an_animal_attacks_on_the_table_for_its_size(bring, folder, game, cap, hits):
    sizes = {"tiny": ("11", 105), "medium": ("12", 120), "super_large": ("14", 150)}
    bring(folder({f"claw_talon_{size}.csv": attack(*own) for size, own in sizes.items()}))
    fight = game()
    fight.do(f"weapon Bera paw table=claw ob=50 cap={cap}", "attack Bera Orc weapon=paw roll=50")
    assert fight.show("Orc")["hits_taken"] == hits


def test_a_table_for_one_size_does_not_serve_a_larger_attack(bring, tables):
    assert "cap is up to 120" in bring("bite_medium.csv", text=attack("9", 120))
    assert [tables.attack("bite", builtin=False, cap=cap) is None for cap in (120, 135)] == [False, True]


@pytest.mark.parametrize(
    ("name", "cell", "table"), [("MA Sweeps", "4AW", "sweep"), ("brawling", "4A", "brawl")]
)
def test_an_unarmed_attack_has_its_own_criticals(bring, tables, name, cell, table):
    bring(f"{name}.csv", text=attack(cell))
    assert tables.attack(name).cell(90, 1) == Cell(4, "A", table)


def test_a_cell_with_two_criticals_is_stored_played_and_typed(bring, tables, game):
    bring("mace.csv", text=attack("2AP,BU"))
    cell = tables.attack("mace").cell(90, 1)
    assert (cell.several, parse_cell(format_cell(cell))) == ((("A", "puncture"), ("B", "unbalance")), cell)
    for result in ("", "result=2AP,BU"):
        fight = game()
        fight.do(
            f"weapon Bera spare table={'book' if result else 'mace'} ob=50",
            f"attack Bera Orc weapon=spare roll=50 {result} crit=10/10 effect=+10h/+20h",
        )
        assert fight.show("Orc")["hits_taken"] == 32


def test_a_bad_cell_is_a_gap_and_low_totals_still_miss(bring, tables):
    assert "Left out: Row 2, column B" in bring(
        "awl.csv", text="total,1,2\n150,9Q,8\n100-149,5,4\n70-99,2,2\n40-69,1,1"
    )
    assert [tables.attack("awl").cell(total, 1) for total in (150, 149, 20)] == [None, Cell(5), MISS]


@pytest.mark.parametrize(("foot", "cell"), [("1-2,F,F", MISS), ("1-2,-,-", None)])
def test_blanks_at_the_foot_are_misses_in_a_table_that_writes_none(bring, tables, foot, cell):
    bring("awl.csv", text=f"total,1,2\n121-150,9BP,5\n91-120,5AP,3\n61-90,3,1\n41-60,1,\n{foot}")
    assert [tables.attack("awl").cell(*spot) for spot in ((50, 1), (50, 2), (20, 1))] == [Cell(1), cell, cell]


def test_no_other_row_stands_in_for_a_lost_top_row(bring, tables):
    bring("awl.csv", text="total,1,2\n14l-150,9,8\n100-140,5,4\n1-99,1,1")
    assert [tables.attack("awl").cell(total, 1) for total in (150, 140)] == [None, Cell(5)]


def test_a_row_whose_cells_have_slipped_is_a_gap(bring, tables):
    bring("slash.csv", text="roll,A,B\n1-30,1h,2h\n31-60,Ow, that hurt,3h\n61-100,4h,5h")
    assert [tables.critical("slash").entry(line, "B") is None for line in (30, 31)] == [False, True]


def test_rows_that_share_a_roll(bring, tables):
    said = bring("awl.csv", text="total,1\n1-95,1\n96-121,2\n121-150,3\n100,9")
    assert "121 is in two rows, and is read in the row 121-150" in said
    table = tables.attack("awl")
    assert [table.cell(121, 1), table.cell(100, 1), table.natural(100, 1)] == [Cell(3), Cell(2), Cell(9)]


def test_a_top_row_far_above_any_roll(bring, tables):
    bring("large.csv", text="crit,roll,text,hits\nnormal,250,Ow.,1\nnormal,2000,Ow.,2")
    assert tables.critical("large").entry(3000, "normal").wound.hits == 2


def test_fumbles_with_listed_or_lettered_columns(bring, tables):
    rows = [{"rollLow": 1, "rollHigh": 100, "cells": ["One.", "Two."]}]
    bring("f.json", text=json.dumps([{"columns": ["1-Handed Melee", "2-Handed Melee"], "rows": rows}]))
    cells = "".join(f'<c sev="{letter}" from="1" to="100">Slip {letter}.</c>' for letter in "ABCD")
    bring("f.xml", text=f'<t name="Fumble Unarmed">{cells}</t>')
    texts = [
        tables.critical(f"fumble-{name}").entry(5, "").text for name in ("melee", "two-handed", "animal")
    ]
    assert texts == ["One.", "Two.", "Slip D."]
