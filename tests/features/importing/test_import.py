"""Bringing in tables as groups keep them."""

import json
import shutil
import zipfile
from datetime import datetime, time

import openpyxl
import pytest

from tests.support.paths import FILES
from tracker.core.base.errors import FileFault, Refusal
from tracker.core.rules.wounds import parse_any_shorthand, parse_wound
from tracker.core.tables.model import FUMBLE, MISS, Cell
from tracker.features.importing.formats.workbooks import read_workbook
from tracker.features.importing.tables import importer
from tracker.features.importing.tables.importer import check_table


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def test_both_grids_are_the_same_table(bring, tables):
    assert "“cleaver” has totals 1-150" in bring(FILES / "grid-rising-ranges.csv")
    bring(FILES / "grid-german-spreadsheet.csv", "--name", "Hackmesser")
    spots = [(total, at) for total in range(1, 160) for at in range(1, 21)]
    english, german = tables.attack("cleaver"), tables.attack("hackmesser")
    assert [english.cell(*spot) for spot in spots] == [german.cell(*spot) for spot in spots]
    assert english.cell(150, 1) == Cell(30, "E", "crush")


def test_a_foundry_attack_table(bring, tables):
    bring(FILES / "foundry-attack.json", "--name", "bolt")
    table = tables.attack("bolt")
    assert table.cell(150, 1) == Cell(30, "F", "heat", (("E", "heat"), ("A", "impact")))
    assert table.cell(150, 3) == Cell(28, "E", "heat")
    assert (table.natural(2, 5), table.natural(100, 5).hits) == (FUMBLE, 35)
    assert table.cell(100, 5).hits < 35
    assert table.cell(20, 20) == MISS


def test_a_foundry_critical_table(bring, tables):
    said = bring(FILES / "foundry-critical.json", "--name", "slash")
    assert "Row 66, column A: “Through the heart. The foe dies instantly.” is read as: " in said
    wounds = [str(tables.critical("slash").entry(line, "B").wound) for line in (1, 51, 66, 67, 100)]
    assert wounds == ["+2h", "+3h 1p (+10)", "dead", "+6h 3st 1np 2bl (-20)", "+10h 6st 6die"]


def test_deaths_can_be_only_pointed_out(bring, tables):
    assert "will ask" in bring(FILES / "foundry-critical.json", "--name", "large", "--no-deaths")
    entry = tables.critical("large").entry(66, "holy")
    assert (bool(entry.wound), tables.doubt("large", entry)) == (False, "likely")


def test_what_foundry_says_beyond_the_shorthand_is_named(bring, tables):
    cell = {"text": "Ouch.", "metadata": [{"PE": {"VALUE": 10, "ROUNDS": 2}, "LUCK": 1}, {"HP": 9}]}
    said = bring("krush.json", text=json.dumps({"rows": [{"lower": 1, "upper": 100, "A": cell}]}))
    assert "LUCK: 1" in said
    assert [str(case.wound) for case in tables.critical("crush").entry(5, "A").cases] == ["2(-10)", "+9h"]


def test_several_weapons_on_a_sheet(bring, tables, tmp_path):
    header = ["Arma", "Tiro", "TA20", "TA1"]
    rows = [
        ["Our arms"],
        header,
        ["Axe", 150, "9EK", 30],
        [None, 149, 8.0, 29],
        header,
        ["../Pike", 150, 1, 2],
    ]
    said = bring(workbook(tmp_path / "arms.xlsx", Arms=rows, About=[["Typed in by Odo"]]), "--details")
    assert "“About” holds no table" in said
    assert (tables.attack("axe").cell(149, 20), tables.attack("pike").cell(150, 1)) == (Cell(8), Cell(2))


def test_dates_and_times_become_ranges_again(bring, tables, tmp_path):
    labels = [datetime(2024, 5, 1), datetime(2024, 6, 10), datetime(2015, 11, 1), time(16, 20)]
    rows = [["roll", "A"], *([label, f"{n}h"] for n, label in enumerate(labels, 1))]
    assert "is read as the range 11-15" in bring(workbook(tmp_path / "a.xlsx", slash=rows))
    assert [str(row.span) for row in tables.critical("slash").rows] == ["1-5", "6-10", "11-15", "16-20"]


def test_a_date_that_two_ranges_fit_is_named(bring):
    assert "Row 2, column A" in bring("slash.csv", text="roll,A\n2015-11-01,1h", status=2)


def test_a_number_that_was_a_cell_is_restored(bring, tables):
    assert "is read as 12E" in bring("axe.csv", "--type", "S", text="total,1\n150,1.20E+01")
    assert tables.attack("axe").cell(150, 1) == Cell(12, "E", "slash")


def test_such_a_number_is_restored_in_an_xls_file_too(bring, tables):
    assert "is read as 12E" in bring(FILES / "exponent.xls", "--name", "axe")
    assert [tables.attack("axe").cell(total, 1).severity for total in (99, 100)] == ["A", "E"]


def test_every_mistake_is_named_and_its_table_is_not_imported(bring, home, tmp_path):
    shutil.copy(FILES / "slash.csv", tmp_path)
    (tmp_path / "club.json").write_text("{")
    said = bring(tmp_path / "axe.csv", text="total,20,1\n150,15EK2,27K\n149,9AX,3", status=2)
    assert all(f"Row {spot}" in said for spot in ("2, column B (20)", "2, column C (1)", "3, column B"))
    assert not (home / "tables").exists()
    said = bring(tmp_path, status=2)
    assert "It has 2 other mistakes" in said
    assert "club.json is not valid JSON" in said
    assert [path.name for path in home.glob("tables/*/*")] == ["slash.csv"]


def test_letters_are_mapped_and_typos_left_as_gaps(bring, tables):
    said = bring("axe.csv", "--map", "X=sweep,C=K", "--gaps", text="total,20,1\n150,9AX,27K\n149,3bc,3")
    assert "Left out: Row 2, column C" in said
    cells = [tables.attack("axe").cell(*spot) for spot in ((150, 20), (149, 20), (150, 1))]
    assert cells == [Cell(9, "A", "sweep"), Cell(3, "B", "crush"), None]


def test_nothing_is_overwritten_unasked(bring, tables):
    bring("axe.csv", text="total,1\n150,1")
    assert "--replace" in bring("axe.csv", text="total,1\n150,2", status=2)
    bring("axe.csv", "--replace")
    assert tables.attack("axe").cell(150, 1) == Cell(2)


def test_a_failed_write_takes_back_the_others(bring, home, tmp_path, monkeypatch):
    bring("a.csv", text="total,1\n150,1")
    before = (home / "tables/attack/a.csv").read_bytes()
    for name in "abc":
        (tmp_path / f"{name}.csv").write_text("total,1\n150,2")
    write = importer.write_csv

    def until_full(path, *rest, **options):
        if path.stem == "c":
            raise FileFault("The disk is full.")
        write(path, *rest, **options)

    monkeypatch.setattr(importer, "write_csv", until_full)
    bring(tmp_path, "--replace", status=2)
    assert [file.read_bytes() for file in (home / "tables/attack").iterdir()] == [before]


def test_a_name_stays_in_the_folder(bring, tmp_path):
    bring("a.csv", "--into", tmp_path / "out", text="../../up,1\n150,1")
    assert (tmp_path / "out/attack/up.csv").exists()
    assert "cannot name a table" in bring("a.csv", "--name", "..", status=2)


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [("+3H – 2∑ ∏ π 4∫", "+3h 2st 1np 1p 4bl"), ("+3h 2* @ x !", "+3h 2st 1np 1p 1bl"), ("3∑∏", "3np")],
)
def test_other_shorthands(theirs, ours):
    assert parse_any_shorthand(theirs) == parse_wound(ours)


def test_shorthand_without_a_bar_is_not_taken_for_prose(bring, tables):
    said = bring("slash.csv", text="roll,A,B,C\n1-100,A tooth comes out +3h 2∑,Costs 3 hits.,Takes 3 hits.")
    assert "column B: The end of the text" in said
    assert tables.doubt("slash", tables.critical("slash").entry(1, "B")) == "likely"
    assert "column D: “Takes 3 hits.” is read as: +3h" in said
    assert str(tables.critical("slash").entry(1, "A").wound) == "+3h 2st"
    assert "“2sst” is not a wound" in bring("heat.csv", text="roll,A\n1-100,+3h 2sst", status=2)


def test_a_workbook_that_unpacks_to_something_huge_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(33 * 2**20))
    with pytest.raises(Refusal, match="limit of 32 MiB"):
        read_workbook(tmp_path / "a.xlsx")


def test_a_formula_without_a_result_is_named(bring, tmp_path):
    path = workbook(tmp_path / "a.xlsx", axe=[["total", 1], [], [150, "=1+1"]])
    assert "Row 3, column B (1): “=1+1”" in bring(path, status=2)


def test_a_check_is_strict_where_a_fight_is(tmp_path):
    assert "totals 40-150" in check_table(FILES / "foundry-attack.json")
    (tmp_path / "critical").mkdir()
    (path := tmp_path / "critical" / "slash.csv").write_text("roll,A\n1-100,Ouch. | 2*")
    with pytest.raises(Refusal, match="Row 2, column B"):
        check_table(path)


def test_the_order_of_foundrys_keys_does_not_matter(bring, tables):
    severities = {"F": {"impact": "A", "heat": "E"}, "remarks": "checked"}
    text = json.dumps({"critical_severity": severities, "rows": [{"Result": "150", "1": "9F"}]})
    assert "“remarks” is skipped" in bring("bolt.json", text=text)
    assert tables.attack("bolt").cell(150, 1).several == (("E", "heat"), ("A", "impact"))


def test_a_wrong_default_type_is_named_before_the_cells_that_need_it(bring):
    text = (FILES / "foundry-attack.json").read_text().replace('"default": "heat"', '"default": "heet"')
    assert "Did you mean “heat”?" in bring("bolt.json", text=text, status=2).split("\n")[1]
