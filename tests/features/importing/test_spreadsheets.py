"""A party or a bestiary from a spreadsheet."""

from contextlib import suppress

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tracker.core.base.errors import Refusal
from tracker.core.library.library import Library
from tracker.features.importing.combatants.importer import CombatantImport, read_combatants

ENGLISH = "Name,Hits,AT,DB,Shield,Weapon,OB,Weapon 2,OB 2\nJörg,90,13,-5,full,mace,70,long bow,55\n"


@pytest.fixture
def saved(tmp_path):
    def write(text, encoding="utf-8"):
        (path := tmp_path / "group.csv").write_bytes(text.encode(encoding))
        return path

    return write


def imported(path, *, party=False, replace=False):
    reading = CombatantImport(path, Library(), party=party)
    return reading.store(replace=replace) + reading.report()


def essentials(path):
    (sheet,) = (entry.sheet for entry in read_combatants(path, Library()).entries)
    weapons = [(weapon.table, weapon.ob) for weapon in sheet.weapons]
    return sheet.name, sheet.hits, sheet.at, sheet.db, sheet.shield, weapons


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        ENGLISH,
        ENGLISH.replace("90", "9.0E+01") + "Total,90,13",
        ENGLISH.replace("OB 2", "OB 2,Notes,Remarks").replace("55", "55,old,tired"),
        "Our group, spring\r\n\r\n" + ENGLISH.replace(",", "\t").replace("\n", "\r\n\t\t\r\n"),
        "sep=;\n;NAME;TP;RK;DB;Schild;Waffe;OB;Waffe;OB\n"
        ";Jörg;90,0;13;–5;Vollschild;Streitkolben;+70;Langbogen;55",
        "Figur;Trefferpunkte;Rüstungsklasse (1-20);DB;Schild;2. Waffe;OB2;1. Waffe;OB1\n"
        "Jörg;90;13;-5;voll;longbow;55;Mace;70",
        'name,hp,at,db,shield,weapons\nJörg,90,13,-5,full,"mace:70, long bow 55"',
        "name;hp;at;db;shield;weapon;ob;notes\nJörg;90;13;-5;full;mace/long bow;70/55;" + "a," * 30,
        "name,hp,at,db,shield,weapon,table,ob\nJörg,90,13,-5,full,Skull,mace,70\n,,,,,long bow,-,55",
    ],
)
def test_it_reads_the_same_however_it_is_laid_out_and_saved(saved, text, encoding):
    assert essentials(saved(text, encoding)) == ("Jörg", 90, 13, -5, "full", [("mace", 70), ("long-bow", 55)])


def test_every_sheet_of_a_workbook_comes_in_and_what_is_left_out_is_said(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Name", "TP", "Volk", "Spieler"], ["Bera", 90.0, "Zwerg", True], ["Stand: Mai"]):
        book.active.append(row)
    foes = book.create_sheet("Foes")
    foes.append(["Name", "Hits", "Größe"])
    foes.append(["Kraken", 300, "übergroß"])
    book.create_sheet("Loot").append(["gold", 12])
    book.save(path := tmp_path / "group.xlsx")
    assert imported(path) == [
        "1 character is now in the party: Bera.",
        "1 creature is now in the library: Kraken.",
        "The sheet “Loot” has no headings, and is left out.",
        "Row 3 holds only “Stand: Mai”, and is left out.",
        "These columns are left out: Volk. To use one, give --column Volk=KEY.",
        "Without a weapon, and so unable to attack: Bera, Kraken.",
        "Without an AT, and so with AT 1: Bera, Kraken.",
    ]
    assert [member.entry.sheet.side for member in Library().bestiary.party()] == ["party"]


def test_a_merged_cell_counts_for_each_row_that_it_covers(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Name", "Hits", "AT"], ["Newt", 9, 11], ["Toad", 8]):
        book.active.append(row)
    book.active.merge_cells("C2:C3")
    book.save(path := tmp_path / "group.xlsx")
    assert [entry.sheet.at for entry in read_combatants(path, Library()).entries] == [11, 11]


def test_all_mistakes_come_at_once_and_a_heading_in_doubt_holds_everyone_up(saved, home):
    rows = [
        "Name,Hits,AT,Sheild,Weapon,OB",
        "Fine,9,1,full",
        "Bera,12.9,21",
        "Odo,9,1,,maec,5",
        "fine,9",
        ",9,2",
    ]
    path = saved("\n".join([*rows, "Tam,9,1,,mace,5,club"]))
    with pytest.raises(Refusal) as refused:
        imported(path, party=True)
    assert str(refused.value).replace(f"{path}, ", "").splitlines() == [
        "“Sheild” is not a known heading. Did you mean “shield”? "
        "Answer with --column Sheild=shield, or with “ignore”.",
        "row 3: Bera: hits: “12.9” is not a whole number. The nearest is 13.",
        "row 3: Bera: at: 21 is not between 1 and 20. The nearest is 20.",
        "row 5: fine: Another row has this name. Give each its own.",
        "row 6: name: This is missing.",
        "row 7: Tam: “club” has no heading above it. Put a cell with a comma in double quotes.",
    ]
    assert list(home.iterdir()) == []


def test_an_import_that_cannot_be_finished_is_taken_back(saved, home):
    imported(saved("Name,Hits\nBera,90"), party=True)
    (home / "creatures").write_text("a file where the folder should be")
    with pytest.raises(Refusal, match="creatures"):
        imported(saved("Name,Hits,Player\nBera,99,yes\nOdo,50,yes\nNewt,3,no"), replace=True)
    assert [(member.name, member.entry.sheet.hits) for member in Library().bestiary.party()] == [("Bera", 90)]


def test_nobody_is_replaced_unasked_and_replacing_heals_nobody(saved):
    imported(saved("Name,Hits,Wounds\nBera,90,+12h"), party=True)
    reading = CombatantImport(saved("Name,Hits\nOdo,50\nbera,99"), Library(), party=True)
    assert reading.store(replace=False) == ["1 character is now in the party: Odo."]
    assert "already: bera" in reading.obstacles[0]
    assert [member.entry.sheet.hits for member in Library().bestiary.party()] == [90, 50]
    path = saved("Name,Hits\nbera,99")
    assert imported(path, party=True, replace=True)[1] == "These were replaced: bera."
    bera = Library().bestiary.party()[0].entry
    assert (bera.sheet.hits, bera.extras.wounds.hits) == (99, 12)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no row of headings"),
        ("Name,Hits\n", "no combatant"),
        ('Name,Hits\n"Bera,9\nOdo,9', "row 2: a double quote"),
        ("Name,Hits\nBera,1.2E+03", "not a whole number"),
        ("Name,Hits,TP\nBera,9,9", "repeats a column"),
        ("Name,Hits\n" + "Orc,9\n" * 1001, "at most 1000"),
        ("Name,Hits\n" + "\n" * 20_001, "limit of 20000 rows"),
    ],
    ids=range(7),
)
def test_what_is_no_such_spreadsheet_is_refused(saved, text, message):
    with pytest.raises(Refusal, match=message):
        imported(saved(text))


CELLS = st.sampled_from(
    ["Name", "TP", "Waffe", "OB", "Spells", "Table", "9", "mace:5", "a/b", "", "-", ":", '"']
)


@given(st.lists(st.lists(CELLS | st.text(max_size=5), max_size=7), max_size=5))
def test_any_cells_give_combatants_or_a_refusal(saved, rows):
    with suppress(Refusal):
        read_combatants(saved("Name,TP," + "\n".join(map(",".join, rows))), Library())


@pytest.mark.parametrize("written", ["25400", "25.400", "25,400", "25 400", "25400,00"])
def test_experience_may_have_a_thousands_separator(saved, written):
    (entry,) = read_combatants(saved(f"Name;TP;EP\nJörg;90;{written}\n"), Library()).entries
    assert entry.sheet.experience == 25_400
