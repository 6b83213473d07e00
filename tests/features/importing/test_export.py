"""Listing, showing, exporting and correcting tables."""

import openpyxl
import pytest

from tracker.cli.main import main
from tracker.core.rules.terms import ARMOUR_TYPES
from tracker.core.tables.builtin import registry
from tracker.core.tables.model import CRITICAL_TABLES, Cell, columns_of
from tracker.core.tables.table_set import TableSet


@pytest.fixture
def tables(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*words, status=0):
        assert main(["tables", *words]) == status
        return "".join(capsys.readouterr())

    return run


@pytest.fixture
def axe(home):
    (path := home / "tables/attack/axe.csv").parent.mkdir(parents=True)
    path.write_text("Our axe\ntotal,20,1\n100-150,12E,9AK\ntype,slash\n")
    return path


def test_tables_are_listed_and_shown(tables, axe):
    assert tables() == tables("list")
    assert str(axe) in tables()
    assert "100-150  12E" in tables("show", "Axe")
    assert "Did you mean “axe”?" in tables("show", "axx", status=2)
    assert "--kind" in tables("show", "tiny", status=2)


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_an_attack_table_comes_back_as_it_went(tables, home, suffix):
    tables("export", "lightning-bolt", f"lightning-bolt.{suffix}")
    assert "--replace" in tables("export", "mace", f"lightning-bolt.{suffix}", status=2)
    tables("import", f"lightning-bolt.{suffix}")
    ours, back = registry.attack_table("lightning-bolt"), TableSet([home / "tables"]).attack("lightning-bolt")
    assert all(ours.cell(n, at) == back.cell(n, at) for n in range(1, 160) for at in ARMOUR_TYPES)


@pytest.mark.parametrize("name", CRITICAL_TABLES)
def test_a_critical_table_comes_back_as_it_went(tables, home, name):
    tables("export", name, f"{name}.csv", "--kind", "critical")
    tables("import", f"{name}.csv")
    ours, back = registry.critical_table(name), TableSet([home / "tables"]).critical(name)
    spots = [(line, column) for line in range(1, 260) for column in columns_of(name)]
    assert all(ours.entry(*spot).wound == back.entry(*spot).wound for spot in spots)


def test_a_csv_file_gives_a_spreadsheet_nothing_to_convert(tables, axe, tmp_path):
    tables("export", "axe", "out.csv")
    assert "\n100..150,12ES," in (tmp_path / "out.csv").read_text()


def test_text_never_becomes_a_formula(tables, home, tmp_path):
    tables("set", "slash", "1-5", "A", "=1+1 | 2st")
    tables("export", "slash", "out.csv")
    assert "1..5,'=1+1 | 2st" in (tmp_path / "out.csv").read_text()
    tables("import", "out.csv", "--name", "heat")
    assert TableSet([home / "tables"]).critical("heat").entry(3, "A").text == "=1+1"


def test_a_blank_grid_is_filled_in_and_imported(tables, home):
    tables("export", "War Fork", "--blank")
    book = openpyxl.load_workbook("war-fork.xlsx")
    assert book.active["B2"].number_format == "@"
    book.active["B2"] = "9EP"
    book.save("war-fork.xlsx")
    tables("import", "war-fork.xlsx")
    table = TableSet([home / "tables"]).attack("war-fork")
    assert (table.cell(150, 20), table.cell(149, 20)) == (Cell(9, "E", "puncture"), None)


def test_a_correction_splits_its_row_and_keeps_the_file_made_by_hand(tables, axe, home):
    tables("set", "axe", "120", "AT1", "7b")
    tables("forget", "axe", "121", "1")
    cells = [TableSet([home / "tables"]).attack("axe").cell(total, 1) for total in (119, 120, 121, 122)]
    assert cells == [Cell(9, "A", "crush"), Cell(7, "B", "slash"), None, Cell(9, "A", "crush")]
    assert [file.read_text()[:7] for file in axe.parent.glob("*.bak")] == ["Our axe"]


@pytest.mark.parametrize(
    "words", ["axe x 1 3", "axe 1 21 3", "axe 1 1 27K", "slash 1 F 2st", "slash 1 A 2sst"]
)
def test_a_wrong_correction_changes_nothing(tables, axe, home, words):
    tables("set", *words.split(), status=2)
    assert [file for file in home.rglob("*") if file.is_file()] == [axe]
