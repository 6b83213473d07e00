"""The same table comes out of each way of laying it out."""

import json
from pathlib import Path

import pytest

from tests.support.paths import FILES
from tracker.core.rules.wounds import parse_wound
from tracker.core.tables.cells import format_cell
from tracker.core.tables.model import FUMBLE, Cell
from tracker.core.tables.prose.doubts import doubt_about

ATTACKS = {
    "list.json": [{"roll": "1-100", "AT1": 3, "AT20": "-"}, {"roll": "101-150", "AT1": "9BK", "AT20": 2}],
    "map.json": {"rows": {"101-150": {"20": 2, "1": "9BK"}, "1-100": {"1": 3, "20": 0}}},
    "by-armour.json": {"1": {"1-100": 3, "101-150": "9BK"}, "20": {"1-100": 0, "101-150": 2}},
    "grid.json": {"columns": [1, 20], "data": [["1-100", 3, 0], ["101-150", "9BK", 2]]},
    "parts.json": {
        "criticalType": "K",
        "results": [
            {"range": [1, 100], "armor": {"at1": 3, "at20": 0}},
            {"range": {"max": 150, "min": 101}, "armor": {"at1": {"hits": 9, "crit": "B"}, "at20": 2}},
        ],
    },
    "turned.csv": "AT,1-100,101-150\n1,3,9BK\n20,0,2",
    "cells.json": {
        "columns": ["AT1", "AT20"],
        "rows": [{"min": 1, "max": 100, "cells": [3, 0]}, {"min": 101, "max": 150, "cells": ["9BK", 2]}],
    },
    "commas.json": '[{"roll": "1-100", "1": 3, "20": 0}\n{"roll": "101-150", "1": "9BK", "20": 2},\n]',
    "edge.csv": "total,1,20\n101-150B,9BK,2\n1-101,3,0",
    "ends.csv": "min,max,1,20\n1,100,3,0\n101,150,9BK,2",
    "german.csv": "Nr;RK 20;RK 1;bis;von;Quelle\n1;0;3;100;1;Heft\n2;2;9BK;;101;Heft",
    "italian.csv": "inizio,fine,1,20\n1,100,3,0\n101,150,9BK*,2",
    "extras.csv": "id,Tipo,Tirada,TA1,TA20,Fuente\n1,Maza,1-100,3,0,x\n2,Maza,101-150,9BK,2,x",
    "list.csv": "AT,to,hits,severity,type\n1,100,3,,\n,150,9,B,K\n20,100,0,,\n20,150,2,,",
    "elements.xml": """<t xmlns="urn:x"><row><von>1</von><bis>100</bis><rk1>3</rk1><rk20>0</rk20></row>
        <row from="101" to="150"><cell at="1">9BK</cell><cell at="20">2</cell></row></t>""",
}
CRITICALS = {
    "list.json": [
        {"severity": "a", "rollMin": 1, "rollMax": 65, "description": "Ow.", "hitPoints": 2},
        {"severity": "a", "rollMin": 66, "rollMax": 100, "description": "Ow.", "stunRounds": 3, "diesIn": 4},
    ],
    "rows.json": {
        "01-65": {"A": "Ow. +2h"},
        "66-00": {"A": {"text": "Ow.", "effects": [{"type": "stun", "rounds": 3}, {"death": {"rounds": 4}}]}},
    },
    "foundry.json": {
        "rows": [
            {"lower": 1, "upper": 65, "A": {"text": "Ow.", "metadata": [{"HP": 2}]}},
            {"lower": 66, "upper": 100, "A": {"text": "Ow.", "metadata": [{"STUN": 3, "DIES_IN": 4}]}},
        ]
    },
    "german.csv": "Unsere Tabelle\nText;Wurf;Stirbt nach Runden;Benommen;TP;Schwere\n"
    "Ow.;1;0;0;2;A\nOw.;66;4;3;0;A",
    "floats.csv": "crit,roll,text,hp,stun,die\nA,65.0,Ow.,2.0,0.0,-1.0\nA,100.0,Ow.,0.0,3.0,4.0",
    "spanish.csv": "gravedad,desde,hasta,texto,pv,aturdido,muerte\nA,1,65,Ow.,2,,\nA,66,100,Ow.,,3,4",
    "ends.csv": "from,to,Location,A\n1,65,arm,Ow. | +2h\n66,100,head,Ow. | 3st 4die",
    "nested.xml": """<table><row range="1-65"><A hits="2">Ow.</A></row>
        <row range="66-100"><A><text>Ow.</text><stunned>3</stunned><die>4</die></A></row></table>""",
}


def written(content):
    return content if isinstance(content, str) else json.dumps(content)


def wounds(table, *lines, column="A"):
    return [str(table.entry(line, column).wound) for line in lines]


@pytest.mark.parametrize("file", ATTACKS)
def test_an_attack_table(bring, tables, file):
    bring(file, text=written(ATTACKS[file]))
    table = tables.attack(Path(file).stem)
    cells = [table.cell(total, at) for at in (1, 20) for total in (1, 100, 101, 150)]
    assert cells == [cell for cell in (Cell(3), Cell(9, "B", "crush"), Cell(), Cell(2)) for _both in "12"]


@pytest.mark.parametrize("file", CRITICALS)
def test_a_critical_table(bring, tables, file):
    bring(file, "--name", "heat", text=written(CRITICALS[file]))
    assert wounds(tables.critical("heat"), 1, 65, 66, 100) == ["+2h", "+2h", "3st 4die", "3st 4die"]
    assert tables.critical("heat").entry(66, "A").text == "Ow."


def test_a_map_of_criticals_is_named_by_its_type(bring, tables):
    bring(FILES / "critical-map.json")
    assert wounds(tables.critical("slash"), 66, 67) == ["+13h out 7die", "+4h 3st 1np 1bl (-35)"]


def test_a_roll_ends_a_range_in_a_list_of_criticals(bring, tables):
    assert "passed over: damage_type" in bring(FILES / "critical-list.csv", "--name", "slash", "--gaps")
    assert wounds(tables.critical("slash"), 40, 41, 91) == ["+1h", "+11h 2st 3bl (-35)", "+13h 7die"]


@pytest.mark.parametrize(
    ("heading", "values", "expected"),
    [
        ("die", ["-1", "0", "3"], ["", "dead", "3die"]),
        ("die", ["0", "0", "1"], ["", "", "1die"]),
        ("die", ["", "", "0"], ["", "", "dead"]),
        ("Dead", ["0", "1", "no"], ["", "dead", ""]),
        ("tot", ["nein", "ja", "x"], ["", "dead", "dead"]),
        ("death", ["0", "1", "6"], ["", "1die", "6die"]),
        ("ooo", ["0", "1", "6"], ["", "1dn", "6dn"]),
        ("helpless", ["0", "1", "true"], ["", "out", "out"]),
        ("Knocked down", ["FALSE", "TRUE", ""], ["", "prone", ""]),
    ],
)
def test_a_files_own_field_for_a_fate(bring, tables, heading, values, expected):
    rows = (f"A,{line},Ow.,{value}" for line, value in enumerate(values, 1))
    bring("cold.csv", text="\n".join([f"crit,roll,text,{heading}", *rows]))
    assert wounds(tables.critical("cold"), 1, 2, 3) == expected


def test_a_fate_with_a_condition_is_asked_about_and_not_applied(bring, tables):
    bring("cold.csv", text="crit,roll,text,hits,die,cover\nA,66,A hit.,5,3,no helmet")
    entry = tables.critical("cold").entry(66, "A")
    assert (str(entry.wound), tables.doubt("cold", entry)) == ("+5h", "likely")


def test_an_effect_that_is_no_number_is_a_mistake(bring):
    assert "“1d10” under hits" in bring("cold.csv", text="crit,roll,text,hits\nA,66,Ow.,1d10", status=2)


@pytest.mark.parametrize("roll", ["", "#REF!", "4o"])
def test_a_missing_roll_is_a_mistake_and_no_other_range_covers_for_it(bring, tables, roll):
    text = f"crit,roll,text,hits\nA,{roll},Ow.,1\nA,70,Ow.,2\nA,100,Ow.,3"
    assert "is not a number or a range" in bring("cold.csv", text=text, status=2)
    bring("cold.csv", "--gaps")
    assert tables.critical("cold").entry(5, "A") is None


def test_xml(bring, tables):
    bring(FILES / "weapons.xml")
    bring(FILES / "criticals.xml")
    assert tables.attack("cudgel").cell(141, 1) == Cell(41, "D", "crush")
    assert wounds(tables.critical("cold"), 66, column="E") == ["+13h 7np 9bl"]


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("", "<dead/>", ["+2h", "+2h dead"]),
        ("<prone/>", "<effects><knockedOut /></effects>", ["+2h prone", "+2h out"]),
        ("<dead/>", "<dead>yes</dead>", ["+2h", "+2h dead"]),
        ("<dead/>", "<dead></dead>", ["+2h", "+2h"]),
    ],
)
def test_an_empty_element_is_a_yes_unless_it_is_the_tables_blank(bring, tables, first, second, expected):
    row = '<row range="{}"><A hits="2">A cut.{}</A></row>'
    bring("slash.xml", text=f"<t>{row.format('1-65', first)}{row.format('66-100', second)}</t>")
    assert wounds(tables.critical("slash"), 1, 66) == expected


def test_an_unknown_empty_element_that_speaks_of_a_fate_is_left_to_the_gm(bring, tables):
    bring("slash.xml", text='<t><row range="1-100"><A hits="2">A cut.<beheaded/></A></row></t>')
    assert doubt_about(tables.critical("slash").entry(1, "A")) == "likely"


@pytest.mark.parametrize("options", [[], ["--gaps"]])
def test_tables_one_below_the_other(bring, tables, options):
    sheet = """Club
        total,1,20
        101-150,9BK,2
        total,1,20
        1-100,3,0

        Dagger,1,20
        1-90,1,0
        91-150,5AP,1
        Slash criticals,,
        roll,A,B
        1-100,+1h,+2h"""
    bring("all.csv", *options, text=sheet)
    assert [tables.attack("club").cell(total, 1).hits for total in (50, 150)] == [3, 9]
    assert tables.attack("dagger").cell(150, 1) == Cell(5, "A", "puncture")
    assert wounds(tables.critical("slash"), 1, column="B") == ["+2h"]


def test_tables_one_below_the_other_need_names(bring, home):
    said = bring("slash.csv", "--gaps", text="roll,A,B\n1-100,1h,2h\n\nroll,A,B\n1-100,3h,4h", status=2)
    assert "Write each one's name above its headings" in said
    assert not (home / "tables").exists()


def test_a_file_with_many_tables_comes_in_as_far_as_it_can(bring, tables):
    weapon = '<weapon name="{}"><r low="1" high="150"><d at="1" damage="4" critical="{}"/></r></weapon>'
    weapons = "".join(weapon.format(*pair) for pair in [("Club", "AK"), ("Awl", "QQ"), ("Long Bow", "BP")])
    assert "arms.xml, Awl: Row 1-150" in bring("arms.xml", text=f"<all>{weapons}</all>", status=2)
    assert tables.own_names("attack") == ["club", "long-bow"]


@pytest.mark.parametrize(
    "document",
    [
        {"um": ["01-02"], "table": {"1-2": {"1": "F"}, "3-150": {"1": 4}}},
        {"natural": {"1-2": {"1": "F"}}, "rows": {"3-150": {"1": 4}}},
        [{"roll": "1-2", "unmodified": True, "1": "F"}, {"roll": "3-150", "unmodified": False, "1": 4}],
        {"UM 1-2": {"1": "F"}, "3-150": {"1": 4}},
    ],
)
def test_natural_rolls_in_json(bring, tables, document):
    bring("awl.json", text=json.dumps(document))
    table = tables.attack("awl")
    assert (table.natural(2, 1), table.natural(3, 1), table.cell(3, 1)) == (FUMBLE, None, Cell(4))


def test_keys_name_the_tables_of_a_map(bring, tables):
    rows = {"1-150": {"1": 4}}
    bring("arms.json", text=json.dumps({"weapons": {"long_bow": {"rows": rows}, "awl": {"rows": rows}}}))
    assert tables.own_names("attack") == ["awl", "long-bow"]


def test_extra_columns_and_marks_for_natural_rolls(bring, tables):
    assert "passed over: Tipo" in bring(FILES / "extra-columns.xlsx")
    table = tables.attack("dardo-de-sal")
    assert (table.natural(100, 1).hits, table.cell(100, 1).hits, table.natural(1, 1)) == (43, 19, FUMBLE)


@pytest.mark.parametrize("text", ["total,1,AT l2\n150,3,4", "total,1,zwei\n150,3,4AK", "roll,A,Be\n66,1h,2h"])
def test_a_column_of_results_is_never_passed_over(bring, text):
    assert "is not a known heading" in bring("a.csv", text=text, status=2)


@pytest.mark.parametrize("file", ["fumbles.csv", "fumbles.json"])
def test_fumbles_by_group_of_weapons(bring, tables, file):
    assert "Such weapons fumble on it" in bring(FILES / file, "--details")
    assert tables.critical("fumble-two-handed").entry(41, "").text == "You sit down hard."
    assert tables.critical("fumble-melee").entry(41, "").text == "You nick your toe."
    assert tables.critical("fumble-missile").entry(1, "").text == "You yawn."


def test_fumbles_as_a_map_of_groups(bring, tables):
    bring(
        "f.json", text=json.dumps({"melee": {"5": "a", "100": "b"}, "bows": [{"roll": "1-100", "text": "c"}]})
    )
    assert [tables.critical(name).entry(6, "").text for name in ("fumble-melee", "fumble-missile")] == [
        "b",
        "c",
    ]


def test_german_fumbles_in_another_order(bring, tables):
    text = "W100;Wurfwaffen;Zweihänder;Bögen;Einhandwaffen;Zauber\n1-100;a;b;c;d;e"
    bring("patzer.csv", text=text)
    kinds = ("melee", "missile", "spell", "two-handed", "thrown")
    assert [tables.critical(f"fumble-{kind}").entry(5, "").text for kind in kinds] == list("dceba")


UNKNOWN = {
    "creatures.csv": "name,level,hits,at,db\n" + "".join(f"Orc {n},{n},6{n},9,20\n" for n in range(1, 6)),
    "prices.csv": "item,code,kind,breaks,strength,fumbles\nLasso,lo,th,4,46-54,6\nClub,cl,1h,2,60-70,4",
    "spell-list.json": '[{"category": "Spell", "min": 1, "max": 100, "description": "Sleep."}]',
    "words.csv": "total,1,2\n" + "".join(f"{n},a cut,a blow\n" for n in range(1, 9)),
    "spells.json": '{"rows": [{"name": "Sleep", "level": 1}]}',
    "page.xml": "<html><p>Tables</p></html>",
}


@pytest.mark.parametrize("file", UNKNOWN)
def test_an_unknown_layout_is_refused_in_one_line_even_with_gaps(bring, home, file):
    [line] = bring(file, "--gaps", text=UNKNOWN[file], status=2).splitlines()
    assert "has a layout that Overroll does not know" in line
    assert not (home / "tables").exists()


def test_numbers_under_severities_are_no_critical_table(bring):
    [line] = bring("slash.csv", "--gaps", text="roll,A,B\n1,70,80\n2,75,85", status=2).splitlines()
    assert "holds thresholds" in line


def test_thresholds_for_each_armour_type(bring, tables):
    text = "AT,start,low,high,TA,A,B,C,D,E,UM,pattern,first,type\n1,50,2,22,60,70,80,90,100,151,30E,SK,140,P"
    assert "spread evenly" in bring("awl.csv", text=text)
    cells = [format_cell(tables.attack("awl").cell(total, 1)) for total in (49, 50, 60, 70, 71, 100, 150)]
    assert cells == ["0", "2", "4AT", "6AS", "6AK", "12DS", "22DP"]
    assert tables.attack("awl").natural(100, 1) == Cell(30, "E", "puncture")


@pytest.mark.parametrize(
    ("file", "text", "reason"),
    [
        ("a.xml", '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', "DTD or entities"),
        ("a.xml", '<!DOCTYPE a SYSTEM "a.dtd"><a/>', "DTD or entities"),
        ("a.xml", "<a>&b;</a>", "not valid XML"),
        ("a.xml", "<a>" * 5000 + "</a>" * 5000, "limit of 32 levels"),
        ("a.json", "[" * 40 + "]" * 40, "limit of 32 levels"),
        ("a.json", json.dumps({f"w{n}": {"150": {"1": 1}} for n in range(501)}), "limit of 500 tables"),
        ("a.json", json.dumps([{"roll": f"{n}x", "1": 1} for n in range(2001)]), "limit of 2000 rows"),
    ],
    ids=lambda value: value[:16],
)
def test_what_is_beyond_a_limit_is_refused(bring, file, text, reason):
    assert reason in bring(file, text=text, status=2)


@pytest.mark.parametrize(
    ("fields", "wound"),
    [
        ({"death": {"instant": True}}, "dead"),
        ({"isDead": True}, "dead"),
        ({"dies": "instantly"}, "dead"),
        ({"fatal": True, "rounds": 6}, "6die"),
        ({"Death (rds)": 4, "Stun Rds": 2, "bleedPerRound": 3}, "2st 3bl 4die"),
        ({"dead": "1 round", "stun": "2 rnds", "bleed": "3/rnd"}, "2st 3bl 1die"),
        ({"unconscious": {"hours": 2}}, "out"),
        ({"condition": "unconscious"}, "out"),
        ({"attacker": {"bonus": 10, "stunned": 1}, "defender": {"hits": 5}}, "+5h (+10)"),
    ],
)
def test_a_criticals_own_fields(bring, tables, fields, wound):
    bring("slash.json", text=json.dumps({"A": {"1-100": {"text": "A cut.", **fields}}}))
    assert tables.critical("slash").entry(50, "A").wound == parse_wound(wound)


@pytest.mark.parametrize(
    "cell",
    [
        {"hits": 2, "dead": True, "chance": 20},
        {"hits": 2, "text": "Foe dies instantly.", "condition": "bare head"},
        {"hits": 2, "outcome": "kill"},
    ],
)
@pytest.mark.parametrize("language", ["en", "de"])
def test_a_death_in_some_cases_is_left_to_the_gm(bring, tables, cell, language):
    bring("slash.json", "--lang", language, text=json.dumps({"A": {"1-100": cell}}))
    entry = tables.critical("slash").entry(50, "A")
    assert (entry.wound, doubt_about(entry)) == (parse_wound("+2h"), "likely")


def test_markup_in_xml_loses_no_words(bring, tables):
    bring("slash.xml", text='<t><c sev="A" from="1" to="100">Foe <b>dies</b><br/>if he has no helm.</c></t>')
    assert tables.critical("slash").entry(50, "A").text == "Foe dies if he has no helm."


def test_tables_are_told_apart_by_an_id_or_a_type_of_their_own(bring, tables):
    weapons = [{"id": name, "rows": [{"roll": "1-150", "1": len(name)}]} for name in ("pike", "cudgel")]
    bring("all.json", text=json.dumps(weapons))
    assert [tables.attack(name).cell(150, 1) for name in ("pike", "cudgel")] == [Cell(4), Cell(6)]
    rows = "".join(f"{name},A,1-100,{len(name)}\n" for name in ("Slash", "Acid", "Plasma"))
    said = bring("all.csv", "--details", text=f"type,severity,roll,hits\n{rows}")
    assert all(f"table “{name}”" in said for name in ("slash", "acid", "plasma"))


@pytest.mark.parametrize(
    ("fields", "message"),
    [({"ouch": 12, "crit": "EK"}, "give its hits"), ({"hits": 12, "crit": "E", "type": "X"}, "not a type")],
)
def test_no_part_of_an_attacks_cell_is_lost(bring, fields, message):
    text = json.dumps([{"roll": "1-150", "at": 1, **fields}])
    assert message in bring("mace.json", "--type", "slash", text=text, status=2)


def test_a_severity_with_a_word_beside_it(bring, tables):
    bring("slash.csv", text="Roll,A Critical,Crit B\n1-100,+1h,+2h")
    assert tables.critical("slash").entry(50, "B").wound.hits == 2
