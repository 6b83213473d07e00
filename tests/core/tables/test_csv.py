import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.paths import FILES
from tracker.core.base.errors import FileFault
from tracker.core.rules.terms import ARMOUR_TYPES
from tracker.core.rules.wounds import Wound
from tracker.core.tables.builtin.registry import attack_table, critical_table
from tracker.core.tables.critical_text import describe_entry
from tracker.core.tables.formats.attack_sheet import attack_sheet, read_attack
from tracker.core.tables.formats.critical_sheet import (
    critical_sheet,
    format_entry,
    parse_entry,
    read_critical,
)
from tracker.core.tables.formats.csv_files import load_attack, load_critical, write_csv
from tracker.core.tables.managing.catalogue import attack_grid, critical_grid
from tracker.core.tables.model import FUMBLE, MISS, Cell, Entry, columns_of


def sheet(text):
    return [line.split(",") for line in text.split("\n")]


def attack(text):
    grid, problems = read_attack(sheet(text))
    assert problems == []
    return grid


def critical(text, name="slash"):
    grid, problems = read_critical(sheet(text), name)
    assert problems == []
    return grid


def readings(table):
    return [table.cell(total, at) for total in range(-1, 160) for at in ARMOUR_TYPES]


def test_plain_files():
    yardstick, slash = load_attack(FILES / "yardstick.csv"), load_critical(FILES / "slash.csv")
    assert yardstick.cell(115, 9) == Cell(14, "C", "slash")
    assert yardstick.cell(114, 20) == Cell(3)
    assert yardstick.cell(300, 20) == Cell(8, "C", "crush")
    assert yardstick.cell(59, 1) == MISS
    assert slash.entry(30, "A") == Entry(text="A scratch.")
    assert slash.entry(67, "E") == Entry(Wound(bleed=3), "A deep cut.")


def test_a_german_spreadsheet_reads_as_the_plain_table():
    german = readings(load_attack(FILES / "grid-german-spreadsheet.csv"))
    assert german == readings(load_attack(FILES / "grid-rising-ranges.csv"))
    assert None not in german


def upside_down(text):
    header, *rows = text.splitlines()
    return "\n".join([header, *reversed(rows)])


FORMS = {
    "bom and crlf": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16 with tabs": lambda text: text.replace(",", "\t").encode("utf-16"),
    "windows dashes": lambda text: text.replace(",", ";").replace("-", " – ").encode("cp1252"),
    "title": lambda text: ("Our table, 2\n,,,\n" + text + "\nFrom page 12\n").encode(),
    "excel's sep line": lambda text: ("sep=;\n" + text.replace(",", ";")).encode(),
    "margin": lambda text: ("Title\n," + text.replace("\n", ",\n,")).encode(),
    "spaces and empty rows": lambda text: text.replace(",", " , ").replace("\n", "\n\n").encode(),
    "quoted": lambda text: ('"' + text.strip().replace(",", '","').replace("\n", '"\n"') + '"').encode(),
    "no corner": lambda text: text[text.index(",") :].encode(),
    "header again": lambda text: (text + text.split("\n")[0]).encode(),
    "columns reversed": lambda text: "\n".join(",".join(row[::-1]) for row in sheet(text)).encode(),
    "remarks": lambda text: text.replace("\n", ",Remarks\n").encode(),
    "rows reversed": lambda text: upside_down(text).encode(),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(("name", "load"), [("yardstick.csv", load_attack), ("slash.csv", load_critical)])
def test_files_as_people_save_them(tmp_path, form, name, load):
    (tmp_path / name).write_bytes(FORMS[form]((FILES / name).read_text()))
    assert load(tmp_path / name) == load(FILES / name)


def test_commas_in_prose_do_not_hide_the_semicolons(tmp_path):
    (tmp_path / "slash.csv").write_text("roll;a\n1-100;One, two, three, four. | +3h, 2st\n")
    entry = load_critical(tmp_path / "slash.csv").entry(5, "A")
    assert entry == Entry(Wound(hits=3, stunned=2), "One, two, three, four.")


@pytest.mark.parametrize("heading", ["9", "09", "AT 9", "at9", "RK 9", "TA9", "9.0"])
def test_headings(heading):
    assert attack(f"total,{heading}\n114,14CS").cell(114, 9) == Cell(14, "C", "slash")


def test_a_few_learned_cells_say_nothing_about_the_rest():
    table = attack("total,9,13\n114,14CS,\n80,4,-\n70,0,")
    assert [table.cell(80, 13), table.cell(70, 9), table.cell(0, 5)] == [MISS, MISS, MISS]
    for total, at in [(114, 13), (113, 9), (115, 9), (200, 9), (69, 9), (80, 5)]:
        assert table.cell(total, at) is None


def test_a_complete_column_misses_below_its_lowest_row_and_reads_the_top_above():
    table = attack("total,1,2,3\n40-79,1,1,4AS\n80-99,5,,5AS\n100-120,9BS,9BS,9BS")
    assert [table.cell(39, at) for at in (1, 2, 3)] == [MISS, None, None]
    assert [table.cell(140, at) for at in (1, 2, 3)] == [Cell(9, "B", "slash")] * 3


def test_an_empty_row_marks_what_is_still_to_be_typed():
    assert attack("total,1\n80-150,5\n1-79,").cell(60, 1) is None


def test_a_row_of_fumbles_is_not_taken_for_the_meaning_of_f():
    assert attack("2,1,total\nF,F,UM 1-2").natural(2, 1) == FUMBLE


def test_a_row_for_150_serves_every_higher_total():
    assert attack("total,1\n150,30ES").cell(190, 1) == Cell(30, "E", "slash")


def test_natural_rolls_the_default_type_and_own_compounds():
    table = attack(
        "type,heat\ntotal,1,2\n150,30F,28GC\n1-149,12E,F\nUM 1-2,F,F\nnatural 00,40F,\nF,EH,AI\nG,E+B"
    )
    several = (("E", "heat"), ("A", "impact"))
    assert table.cell(100, 1) == Cell(12, "E", "heat")
    assert table.cell(150, 1) == Cell(30, "F", "heat", several)
    assert table.cell(150, 2) == Cell(28, "G", "cold", (("E", "cold"), ("B", "cold")))
    assert table.cell(100, 2) == MISS
    assert [table.natural(roll, 1) for roll in (2, 3, 100)] == [FUMBLE, None, Cell(40, "F", "heat", several)]
    assert read_attack(attack_sheet(table)) == (table, [])


def test_all_mistakes_are_named_at_once(tmp_path):
    path = tmp_path / "axe.csv"
    path.write_text(
        "Axe\ntotal,1,2,21,2\n150,15EK2,27K\n05. Jan,1,1\n100-120,12E,3\n120-130,,4\n90,1,1,,,7\ntype,acid\n"
    )
    with pytest.raises(FileFault) as refusal:
        load_attack(path)
    heading, *lines = str(refusal.value).splitlines()
    assert heading == f"{path} has 9 mistakes:"
    expected = [
        "Row 2, column D: “21” is not a known heading",
        "Row 2, column E: “2” repeats",
        "Row 3, column B (1): “15EK2”",
        "Row 3, column C (2): “27K”",
        "Row 4, column A: “05. Jan” looks like a range",
        "Row 5, column B (1): “12E” has no type",
        "Row 6, column A: 120-130 overlaps row 5",
        "Row 7, column F: “7” has no heading",
        "Row 8, column B: “acid” is not a type",
    ]
    assert [line.strip()[: len(start)] for line, start in zip(lines, expected, strict=True)] == expected


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "no row of headings"),
        (b"1-50,Ouch\n51-100,Oh", "no row of headings"),
        (b"1-50,Ouch\nroll,A\n51-100,Oh", "Row 1, column A: This row stands above"),
        (b'roll,A\n1-50,"Ouch\n51-100,Oh', "row 2: a double quote"),
        (b"roll,A\n1-50,Ouch | 2stun", r"Row 2, column B \(A\): “2stun”"),
        (b"PK\x03\x04\x14\0\0\0\x08", "is not text"),
        (b"roll,A\n" + b"1,x\n" * 2000, "limit of 2000 rows"),
    ],
    ids=range(7),
)
def test_broken_files(tmp_path, data, message):
    (tmp_path / "slash.csv").write_bytes(data)
    with pytest.raises(FileFault, match=message):
        load_critical(tmp_path / "slash.csv")


def test_a_partly_filled_critical_table():
    table = critical("roll,a,b\n1-51,x,\n52,+3h 2st,-\n53-00,y,")
    assert table.entry(52, "A") == Entry(Wound(hits=3, stunned=2))
    assert table.entry(52, "B") == Entry()
    assert table.entry(120, "A") == Entry(text="y")
    assert table.entry(51, "B") is table.entry(120, "B") is table.entry(52, "C") is None


@pytest.mark.parametrize("headings", ["normal,Slaying", "A,E"])
def test_a_large_table_has_qualities_and_runs_past_100(headings):
    table = critical(f"roll,{headings}\n1-100,a,b\n101-250,c,d\n251+,e,f", "large")
    assert [table.entry(line, "slaying").text for line in (100, 101, 4000)] == ["b", "d", "f"]


def test_a_fumble_table_has_one_column():
    assert (
        critical("Fumbles,melee\nWurf,Ergebnis\n1-100,Oops | 1st", "fumble-melee").entry(7, "").text == "Oops"
    )
    assert "one column" in read_critical(sheet("roll,x,y\n1-100,a,b"), "fumble-melee")[1][0].message


@pytest.mark.parametrize("text", ["", "dead", "a | b", "Größer.", "-"])
@pytest.mark.parametrize("wound", [Wound(), Wound(hits=3)])
def test_an_entry_reads_back(text, wound):
    assert parse_entry(format_entry(Entry(wound, text))) == Entry(wound, text)


@pytest.mark.parametrize("name", ["broadsword", "lightning-bolt", "martial-sweep"])
def test_a_built_in_attack_table_can_be_written_out(tmp_path, name):
    write_csv(tmp_path / "table.csv", attack_sheet(attack_grid(attack_table(name))))
    assert readings(load_attack(tmp_path / "table.csv")) == readings(attack_table(name))


@pytest.mark.parametrize("name", ["slash", "super-large", "fumble-spell"])
def test_a_built_in_critical_table_can_be_written_out(tmp_path, name):
    table, path = critical_table(name), tmp_path / f"{name}.csv"
    write_csv(path, critical_sheet(critical_grid(table, name)))
    read = load_critical(path)
    for column in columns_of(name):
        for line in range(1, 270):
            entry = table.entry(line, column)
            assert read.entry(line, column) == Entry(entry.wound, describe_entry(entry))


words = st.sampled_from(
    ["", "total", "1", "9", "1-5", "150+", "14CS", "12E", "F", "UM 1", "type", "A", "x | 2st"]
)


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(st.lists(st.lists(words | st.text(max_size=3), max_size=4), max_size=5))
def test_any_sheet_gives_a_table_that_reads_back_or_problems(rows):
    table, problems = read_attack(rows)
    assert problems or readings(read_attack(attack_sheet(table))[0]) == readings(table)
    for name in ("slash", "fumble-melee"):
        grid, problems = read_critical(rows, name)
        assert problems or read_critical(critical_sheet(grid), name) == (grid, [])
