"""Criticals with cases: how they are imported and stored, and which case holds in a fight."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tracker
from tracker.cli.main import main
from tracker.core.base.errors import Invalid
from tracker.core.rules.wounds import Wound
from tracker.core.tables.cases import entry_with_cases, piece_of, with_wound
from tracker.core.tables.formats.critical_sheet import format_effects, format_entry, parse_entry
from tracker.core.tables.managing.confirming import settle
from tracker.core.tables.model import Case
from tracker.core.tables.table_set import TableSet


def listed(cell):
    return json.dumps({"A": {"1-100": cell}})


def foundry(*metadata):
    return json.dumps({"rows": [{"lower": 1, "upper": 100, "A": {"text": "A tap.", "metadata": metadata}}]})


def long_form(values):
    return f"crit,roll,text,hits,mod,mod_attacker,die,ooo,cover,alternate\nA,1-100,A tap.,{values}"


@pytest.mark.parametrize(
    ("source", "effects"),
    [
        (
            foundry({"DESC": "With bracers", "HP": 2}, {"DESC": "Without", "HP": 7, "STUN": {"ROUNDS": 3}}),
            "With bracers: +2h | Without: +7h 3st",
        ),
        (foundry({"DESC": "With shield", "HP": 2}), "With shield: +2h | without shield: -"),
        (foundry({"DESC": "All cheer", "HP": 2}), "+2h"),
        ('[{"lower": 1, "upper": 100, "A": {"metadata": [{"P": {"ROUNDS": 2, "VALUE": -15}}]}}]', "2p"),
        (listed({"hits": 2, "withoutHelm": {"dead": True}}), "without helm: +2h dead | with helm: +2h"),
        (
            listed({"effects": [{"if": "helm", "hits": 1}, {"if": "no helm", "hits": 5}]}),
            "helm: +1h | no helm: +5h",
        ),
        (listed([{"hits": 2}, {"dead": True}]), "case 1: +2h | case 2: dead"),
        (listed("A tap. Bracer: +2H None: +9H,3*"), "Bracer: +2h | None: +9h 3st"),
        (
            listed("A tap. 2* leg armor: +2H,1!no leg armor: +9H"),
            "leg armor: +2h 2st 1bl | no leg armor: +9h 2st",
        ),
        (listed("A tap. Result: +2H"), "+2h"),
        (listed("A tap. +7H,2*,2(+15)"), "+7h 2st (+15)"),
        (listed("A tap. +3H,2x (-15)"), "+3h 2p 2(-15)"),
        (listed("A tap. +4H,-(d10)P,1*"), "+4h 1st"),
        (listed("A tap. hits+11, bleed3, -15"), "+11h 3bl (-15)"),
        (listed("A tap. hits+4, breakage(-30)"), "+4h"),
        (listed("Foe hears at -50. +3H"), "+3h"),
        (long_form("2,0,0,-1,0,leg,hits:3;hits/rnd:1"), "with leg armour: +2h | without leg armour: +3h 1bl"),
        (long_form("2,0,0,-1,720,head,die:0"), "with helmet: +2h out | without helmet: +2h dead"),
        (long_form("4,-15x3,10x2,-1,0,,"), "+4h (+10) 3(-15)"),
        (long_form("22,0,-10,-1,99999999,,"), "+22h out"),
    ],
)
def test_an_import_keeps_every_case_and_every_effect(source, effects, tmp_path):
    file = tmp_path / ("slash.csv" if source.startswith("crit") else "slash.json")
    file.write_text(source)
    assert main(["tables", "import", str(file), "--into", str(tmp_path / "own")]) == 0
    assert format_effects(TableSet([tmp_path / "own"]).critical("slash").entry(50, "A")) == effects


@given(
    st.sampled_from(["", "A tap: ouch.", "+3 to all", "3"]),
    st.lists(st.sampled_from(["helm", "no helm", "case 3"]), min_size=2, unique=True),
    st.builds(Wound, hits=st.integers(0, 9), dead=st.booleans()),
)
def test_cases_are_read_back_as_they_are_written(text, labels, wound):
    entry = entry_with_cases(text, [Case(label, wound + Wound(bleed=n)) for n, label in enumerate(labels)])
    assert parse_entry(format_entry(entry)) == entry


@pytest.mark.parametrize(
    ("cell", "piece"),
    [
        ("| With leg greaves: - | Without leg greaves: -", "leg armour"),
        ("| With arm greaves: - | None: -", "arm armour"),
        ("| Mit Beinschienen: - | Ohne: -", "leg armour"),
        ("| Con yelmo: - | Sin yelmo: -", "helmet"),
        ("A blow to the shield arm. | Armor: - | None: -", "arm armour"),
        ("| metal shield: - | no metal shield: -", "metal shield"),
        ("| If wet: - | If not wet: -", "wet"),
        ("| case 1: - | case 2: -", ""),
    ],
)
def test_the_names_for_one_piece_of_gear_are_one_question(cell, piece):
    assert piece_of(parse_entry(cell)) == piece


@pytest.fixture
def fight(home):
    (folder := home / "tables" / "critical").mkdir(parents=True)
    (folder / "crush.csv").write_text(
        "roll,A\n1-10,| helm: +1h | no helm: +10h\n11-20,| With helmet: +2h | None: +20h\n"
        "21-30,| shield: +3h | no shield: +30h\n31-40,A thump. | +4h"
    )
    fight = tracker.start_fight("ambush-at-the-ford")
    fight.apply("fight tables=")
    fight.apply("add Troll hits=500 at=9 side=foes")
    return fight


def hits_from(fight, options):
    before = fight.view().fight["troll"].wounds.hits
    fight.apply(f"hazard Troll rock critical=AK {options}")
    return fight.view().fight["troll"].wounds.hits - before


def test_an_answer_holds_for_every_cell_about_that_gear(fight):
    assert hits_from(fight, "crit=25 case=2") == 10
    assert hits_from(fight, "crit=35") == 20
    assert hits_from(fight, 'crit=35 case="with helmet"') == 2
    assert hits_from(fight, "crit=25") == 1
    with pytest.raises(Invalid, match="1 helm, 2 no helm"):
        hits_from(fight, "crit=25 case=3")


def test_a_script_assumes_by_the_armour_type_and_remembers_nothing(fight):
    assert hits_from(fight, "crit=25") == 1
    fight.apply("set Troll at=3")
    assert hits_from(fight, "crit=25") == 10


def test_a_shield_is_known_from_the_sheet(fight):
    assert hits_from(fight, "crit=45") == 30
    fight.apply("set Troll shield=normal")
    assert hits_from(fight, "crit=45") == 3


def test_an_edit_keeps_the_case_and_undo_forgets_the_answer(fight):
    record = fight.apply("hazard Troll rock critical=AK crit=25 case=2")
    fight.apply(f"amend {record.n} hits=100")
    troll = fight.view().fight["troll"]
    assert (troll.wounds.hits, troll.sheet.gear) == (110, "without helmet")
    fight.apply("undo")
    fight.apply("undo")
    assert fight.view().fight["troll"].sheet.gear == ""


def test_the_words_of_the_book_can_be_typed_in_a_command(fight):
    fight.apply("wound Troll +12 hits, stunned 2 rounds and unable to parry, 3 hits/rnd, at -25")
    fight.apply('hazard Troll rock critical=AK crit=55 effect="2 Treffer/Runde"')
    assert str(fight.view().fight["troll"].wounds) == "+12h 2np 5bl (-25)"


@pytest.mark.parametrize(("table", "remembers"), [("AK", True), ("AS", False)])
def test_any_critical_is_corrected_and_a_table_of_ones_own_remembers(fight, table, remembers):
    resolver = tracker.Resolver(fight, f"hazard Troll rock critical={table} crit=55")
    read = resolver.critical_for(None)
    resolver.settle(read, with_wound(read.entry, "", Wound(hits=77)))
    resolver.apply()
    assert fight.view().fight["troll"].wounds.hits == 77
    fight.apply(f"hazard Troll rock critical={table} crit=55")
    assert (fight.view().fight["troll"].wounds.hits == 154) == remembers


def test_confirming_one_case_leaves_the_other_in_doubt(tmp_path):
    (tmp_path / "critical").mkdir()
    (tmp_path / "critical" / "crush.csv").write_text("roll,A\n66,A thump. | helm: +1h | no helm: +9h")
    tables = TableSet([tmp_path])
    entry = tables.critical("crush").entry(66, "A")
    settle(tables, "crush", entry, entry, "helm")
    assert [tables.doubt("crush", entry, case) for case in ("helm", "no helm")] == ["", "possible"]
