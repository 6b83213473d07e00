"""Combatants as modules and bestiaries give them, in JSON, and in one line. All of them are invented."""

import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.screen import do, new_save
from tracker.cli.main import main
from tracker.core.base.errors import Refusal
from tracker.core.library.library import Library
from tracker.core.session.session import Session
from tracker.features.importing.combatants.columns import nearest_heading
from tracker.features.importing.combatants.importer import CombatantImport, give_answers

MODULE = (
    "Name;Lvl;Hits;AT;DB;Sh;Gr;Mel OB;Msle OB;Mov M;Notes\n"
    "Pellam Rusk;4;73;RL/11;35;Y;N;83bs;47sb;5;ferryman\n"
    "Odry Vane;2;31;No/1;5;N;N;29da;-;10;-\n"
)
BESTIARY = (
    "name,lvl,Qu,AT,hits,PP,size,OB melee,OB missile,DB,DBm,comment\n"
    "Marsh reeve,3,0,7,61,0,M,63 sp,41 sb,15,15,wary\n"
    "Fen ox,5,0,3,133,0,L,57 L Ho/43 M Ts,0xx,10,10,placid\n"
)
CHIEF = "Orc chief, level 7, 115 hits, AT 14(25), battle axe 105"


@pytest.fixture
def saved(tmp_path):
    def write(text, name="list.csv"):
        (path := tmp_path / name).write_text(text, encoding="utf-8")
        return path

    return write


def read(source, **options):
    return CombatantImport(source, Library(), **options)


def sheets(source, **options):
    reading = read(source, **options)
    reading.check()
    return [entry.sheet for entry in reading.entries]


def figures(sheet):
    return sheet.level, sheet.hits, sheet.at, sheet.db, [(one.table, one.ob) for one in sheet.weapons]


@pytest.mark.parametrize("corner", ["Name", ""])
@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_a_column_for_each_character(saved, corner, separator):
    text = (
        f"Our party\n{corner},Ysa,Odry\nLevel,4,2\nHits,73,31\nAT,11,1\nDB,35,5\n\n"
        "Arms\nWeapon,broadsword,dagger\nOB,83,29\nWeapon,short bow,\nOB,47,"
    ).replace(",", separator)
    assert [figures(sheet) for sheet in sheets(text if separator == "\t" else saved(text))] == [
        (4, 73, 11, 35, [("broadsword", 83), ("short-bow", 47)]),
        (2, 31, 1, 5, [("dagger", 29)]),
    ]


def test_such_a_sheets_mistakes_name_the_column(saved):
    reading = read(saved("Name,Ysa,Odry,Total\nHits,73,many,73\nAT,11,1,"))
    assert "list.csv, column C: Odry" in reading.mistakes[0]
    assert reading.remarks == ["Column D holds no combatant, and is left out."]


def test_a_modules_table(saved):
    assert [figures(sheet) for sheet in sheets(saved(MODULE))] == [
        (4, 73, 11, 15, [("broadsword", 83), ("short-bow", 47)]),
        (2, 31, 1, 5, [("dagger", 29)]),
    ]


def test_a_bestiarys_table(saved):
    reeve, ox = sheets(saved(BESTIARY))
    assert (reeve.size, figures(reeve)) == ("normal", (3, 61, 7, 15, [("spear", 63), ("short-bow", 41)]))
    assert ox.size == "normal"
    assert [(one.name, one.ob, one.cap) for one in ox.weapons] == [("horn", 57, 135), ("trample", 43, 120)]


@pytest.mark.parametrize(
    ("cells", "size"),
    [
        ("L,", "normal"),
        ("l,", "normal"),
        ("L,LA", "large"),
        ("L/LA,", "large"),
        ("large,", "large"),
        ("H,", "super-large"),
    ],
)
def test_a_lone_l_is_no_code_for_criticals(saved, cells, size):
    assert sheets(saved(f"Name,Hits,Size,Crit\nBear,150,{cells}"))[0].size == size


@pytest.mark.parametrize(
    ("headings", "cells", "db"),
    [
        ("DB,Sh", "30,Y", 10),
        ("DB,Sh", "30,N", 30),
        ("DB,Shd", "30,normal", 10),
        ("DB,Shield", "30,normal", 30),
        ("DB (incl. shield),Shield", "30,yes", 10),
        ("DB (ohne Schild),Sch", "30,ja", 30),
        ("AT,Sh", "9,Y", 0),
        ("AT(DB),Sh", "9(30),Y", 10),
    ],
)
def test_the_headings_say_whether_the_db_includes_the_shield(saved, headings, cells, db):
    assert sheets(saved(f"Name,Hits,{headings}\nGuard,50,{cells}"))[0].db == db


@pytest.mark.parametrize(("heading", "db"), [("Shield", 30), ("Sh", 5)])
def test_where_they_leave_it_open_the_gm_is_asked(saved, capsys, heading, db):
    command = ["import", "--preview", str(saved(f"Name,Hits,DB,{heading}\nGuard,50,{db},yes"))]
    assert main(command) == 2
    assert "Does the DB of Guard include the shield?" in capsys.readouterr().err
    for option, stored in (("--shield-in-db", db - 20), ("--no-shield-in-db", db)):
        assert main([*command, option]) == 0
        assert f"DB {stored}" in capsys.readouterr().out


def test_a_line_includes_the_shield_only_as_a_module_writes_it():
    lines = [f"Guard, 50 hits, DB 30, {shield}" for shield in ("Sh Y", "shield", "shield: yes")]
    assert [sheets(line)[0].db for line in lines] == [10, 30, 30]


def test_a_shield_is_taken_out_of_the_db_against_each_kind_of_attack():
    line = "Guard, 50 hits, AT 9, melee DB 50, missile DB 50, elemental DB 50, wall shield"
    (guard,) = sheets(line, shield_in_db=True)
    assert (guard.db_melee, guard.db_missile, guard.db_elemental) == (20, 10, 20)


@pytest.mark.parametrize(
    "data",
    [
        [{"name": "Ox", "level": "5C", "hits": "133F", "at_db": "3(15)", "attacks": ["+57 large Horn"]}],
        [{"Name": "Ox", "lvl": 5, "hitPoints": 133, "armor_type": 3, "defensiveBonus": 15, "weapon": "57Ho"}],
        {"Ox": {"level": 5, "hp": {"max": 133}, "AT": 3, "DB": 15, "attacks": [{"name": "horn", "ob": 57}]}},
        {
            "herd": [
                {"name": "Ox", "stats": {"level": 5, "hp": 133, "at": 3, "db": 15}, "attacks": {"horn": 57}}
            ]
        },
    ],
)
def test_json_however_its_keys_are_spelled(saved, data):
    (ox,) = sheets(saved(json.dumps(data), "herd.JSON"))
    assert (ox.name, figures(ox)) == ("Ox", (5, 133, 3, 15, [("horn", 57)]))


@pytest.mark.parametrize(
    "line",
    [
        CHIEF,
        "Orkchef, Stufe 7, 115 TP, RK 14, DB 25, Streitaxt 105",
        "Orc chief: Lvl 7; Hits 115; AT Ch/14 (25); OB 105ba",
        "Orc chief (7th level, 115 hits), 25 DB, AT 14, battle axe +105",
        "orc chief lvl 7 hits 115 at 14 db 25 battleaxe 105",
        "Name\tLvl\tHits\tAT (DB)\tMelee OB\r\nOrc chief\t7\t115\t14(25)\t105ba\r\n",
    ],
)
def test_a_typed_or_pasted_line(line):
    assert [figures(sheet) for sheet in sheets(line)] == [(7, 115, 14, 25, [("battle-axe", 105)])]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("hello", "Write one like this: Orc chief"),
        ("60 hits, AT 9, scimitar 55", "name: This is missing"),
        ("Guard, 50 hits, AT 9, very angry", "“very angry” is not understood"),
        ("Guard, 50 hits, AT 9(5), DB 10", "given twice"),
        ("Guard, 50 hits, AT 9, 40cb", "--weapon cb="),
        ('[{"name": "Ox", ', "not valid JSON"),
        ('[{"colour": "red"}]', "holds no objects"),
        ("Guard, 50 hits\n" * 20_000, "at most 200000 characters"),
    ],
    ids=range(8),
)
def test_what_is_not_understood_is_refused(text, message):
    with pytest.raises(Refusal, match=message):
        sheets(text)


def test_nobody_comes_in_unarmed_without_a_warning():
    assert "Without a weapon, and so unable to attack: Guard." in read("Guard, 50 hits, AT 9").report()
    with pytest.raises(Refusal, match="An OB under “OB” names no weapon"):
        sheets("Guard, 50 hits, AT 9, OB 60")


def test_a_cell_that_says_more_than_counts_is_told_and_kept():
    reading = read("Name\tHits\tAT\tAttacks\tCrit\nBear\t150\t8\t65LGr40\tIV")
    assert reading.entries[0].sheet.notes == "Crit IV; Attacks 65LGr40"
    assert len(list(reading.warnings())) == 2


@pytest.mark.parametrize("heading", ["OB_mele", "ob melle", "offence melee", "OB missil", "OB elemental"])
def test_no_db_is_suggested_for_an_ob(heading):
    assert "db" not in (nearest_heading(heading) or "").casefold()


def test_an_answer_holds_for_later_imports_until_it_is_taken_back(saved):
    path = saved("Name,Kond,AT,OB\nGuard,50,9,40cb")
    give_answers(Library(), {("column", "kond"): "hits", ("weapon", "CB"): "heavy crossbow"})
    assert figures(*sheets(path)) == (1, 50, 9, 0, [("heavy-crossbow", 40)])
    give_answers(Library(), {("weapon", "cb"): ""})
    assert [question.word for question in read(path).questions if question.is_open_code] == ["cb"]


def test_the_command_previews_answers_and_stores(saved, capsys):
    path = str(saved("Name,Kond,AT,OB\nGuard,50,9,40cb"))
    assert main(["import", path, "--column", "Kond=hts?!x"]) == 2
    assert main(["import", path, "--column", "Kond=hits", "--weapon", "cb=sling", "--preview"]) == 0
    assert "Guard: level 1, 50 hits, AT 9, DB 0 · sling 40" in capsys.readouterr().out
    assert not Library().bestiary.own()
    assert main(["import", path]) == main(["import", "--line", CHIEF]) == main(["check", path]) == 0
    assert len(Library().bestiary.own()) == 2


def test_a_line_joins_a_fight_with_all_that_it_says():
    path = new_save()
    do(path, 'add Ox stats="2 oxen, 133 hits, AT 3(15), 57 L Ho" db=20')
    oxen = [one.sheet for one in Session.open(path, Library()).fight.combatants if one.name.startswith("Ox")]
    assert [(ox.name, ox.db, ox.weapons[0].cap) for ox in oxen] == [("Ox 1", 20, 135), ("Ox 2", 20, 135)]


def test_the_command_warns_of_an_unarmed_newcomer(capsys):
    assert main(["do", str(new_save()), 'add Guard stats="Guard, 50 hits, AT 9"']) == 0
    assert "unable to attack: Guard" in "".join(capsys.readouterr())


WORDS = st.sampled_from(
    ["Orc", "hits", "AT", "DB", "OB", "9", "3(15)", "83bs", "L Ho", "mace", "notes:", *",;:/()\t\n"]
)


@given(st.lists(WORDS | st.text(max_size=3), max_size=14))
def test_any_line_gives_combatants_or_a_refusal(words):
    with suppress(Refusal):
        assert sheets("Orc, 9 hits, " + " ".join(words))


KEYS = st.sampled_from(["name", "hits", "at", "attacks", "ob", "type", "size", "spells", "weapon", "x"])
VALUES = st.none() | st.booleans() | st.integers(-5, 99) | st.floats() | WORDS
JSON = st.recursive(
    VALUES, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner), max_leaves=8
)


@given(st.dictionaries(KEYS, JSON))
def test_any_json_gives_combatants_or_a_refusal(more):
    with suppress(Refusal):
        assert sheets(json.dumps([{"name": "Ox", "hits": 9} | more]))


def armed_with(sheet):
    return [(weapon.table, weapon.ob) for weapon in sheet.weapons]


@pytest.mark.parametrize(
    "fields",
    [
        {
            "hp": {"value": 10, "max": 50},
            "armor": {"type": 3, "db": 30},
            "attacks": {"mace": 60, "sling": 40},
        },
        {
            "hits": 50,
            "at_db": "3(30)",
            "attacks": {
                "melee": [{"name": "mace", "bonus": 10, "ob": 60}],
                "missile": [{"weapon": "sling", "skill": 30, "total": 40}],
            },
        },
    ],
)
def test_json_gives_the_whole_value_and_not_a_part(saved, fields):
    (sheet,) = sheets(saved(json.dumps({"creatures": {"Reeve": fields}}), "list.json"))
    assert (sheet.hits, sheet.at, sheet.db, armed_with(sheet)) == (50, 3, 30, [("mace", 60), ("sling", 40)])


@pytest.mark.parametrize(
    "text",
    [
        "Name\tHits\tMace\tSling\nReeve\t50\t60\t40",
        "Name\tHits\tPrimary\tSecondary\nReeve\t50\t60ma\t40sl",
        "Reeve, 50 hits, mace 60 sling 40",
        "Reeve, 50 hits, +10 mace 60, sling (old) 40",
    ],
)
def test_more_ways_to_list_weapons(text):
    assert [armed_with(sheet) for sheet in sheets(text)] == [[("mace", 60), ("sling", 40)]]


def test_strength_is_no_level_and_a_players_name_makes_a_character():
    (sheet,) = sheets("Name\tPlayer\tSt\tQu\tHits\nReeve\tMarsh\t90\t80\t50")
    assert (sheet.level != 90, sheet.player, sheet.notes) == (True, True, "Player: Marsh")


def test_a_weapon_for_bare_obs_that_an_earlier_release_stored_is_not_taken():
    Library().import_answers.write_text('[weapons]\nOB = "mace"\n')
    assert main(["do", str(new_save()), 'add Wolf stats="Wolf, 50 hits, AT 3, OB 60"']) == 2
    assert armed_with(*sheets("Name\tHits\tAT\tOB\nWolf\t50\t3\t60")) == [("book", 60)]


@pytest.mark.parametrize(
    ("data", "said"),
    [
        ([{"name": "Wolf", "hits": 50, "at": 3, "attacks": "50 MBi"}], "It is a list of 1 combatant."),
        ([{"name": "Wolf", "at": 3, "attacks": "50 MBi"}], "was read as a list of combatants"),
        ({"A": {"1-65": {"hp": 1}, "66-100": {"hp": 9}}}, "The critical table “slash”"),
    ],
)
def test_check_tells_combatants_in_json_from_a_table(saved, capsys, data, said):
    main(["check", str(saved(json.dumps(data), "slash.json"))])
    assert said in "".join(capsys.readouterr())


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_pasted_cell_with_a_line_break_stays_one_cell(end):
    text = (
        'Name\tNotes\t"Hit\npoints"\tAttacks\n'
        '"Ysa\nVane"\t"Owes ""Odry""\nlevel 3, 20 hits"\t73\t"mace 60\ndagger 30"\n'
        '"Lefty" Joe\t"never closed\t31\tclub 20\n'
    )
    ysa, joe = sheets(text.replace("\n", end))
    assert (ysa.name, ysa.hits, ysa.notes) == ("Ysa Vane", 73, 'Owes "Odry" level 3, 20 hits')
    assert [(one.table, one.ob) for one in ysa.weapons] == [("mace", 60), ("dagger", 30)]
    assert (joe.name, joe.hits, joe.notes) == ('"Lefty" Joe', 31, '"never closed')


def test_a_pasted_line_with_a_line_break_stays_one_combatant():
    assert [(one.hits, one.at) for one in sheets('"Orc, 50 hits,\nAT 9"\nRat, 5 hits')] == [(50, 9), (5, 1)]


def test_a_spreadsheets_cell_without_a_heading_is_a_note():
    assert sheets("Name\tHits\nYsa\t73\tlate")[0].notes == "late"


def test_the_weapon_for_bare_obs_holds_for_one_import(saved, capsys):
    guards = saved("Name,Hits,Melee OB\nGuard,50,60", "guards.csv")
    assert main(["import", str(guards), "--weapon", "Melee OB=mace"]) == 0
    assert main(["import", str(saved("Name,Hits,Melee OB\nWolf,50,60"))]) == 0
    assert "For an attack table, give --weapon 'Melee OB=TABLE'" in capsys.readouterr().out
    stored = {one.name: armed_with(one.entry.sheet) for one in Library().bestiary.own().values()}
    assert stored == {"Guard": [("mace", 60)], "Wolf": [("book", 60)]}
