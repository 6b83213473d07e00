"""Lists as groups keep them, with odd cells, namesakes, skills and belongings. All of them are invented."""

import json

import pytest

from tracker.cli.main import main
from tracker.core.library.library import Library
from tracker.features.importing.combatants.importer import CombatantImport


def read(text, **options):
    return CombatantImport(text.replace("|", "\t"), Library(), **options)


def sheet_of(headings, cells, **options):
    reading = read(f"Name|Hits|{headings}\nYsa|50|{cells}", **options)
    reading.check()
    return reading.entries[0].sheet


def from_json(data):
    return read(json.dumps([data], indent=1)).entries[0].sheet


def arms(sheet):
    return [(weapon.table, weapon.ob) for weapon in sheet.weapons]


def bonuses(entries):
    return {entry.name: entry.bonus for entry in entries}


def stored():
    return {one.name: one.entry.sheet for one in Library().bestiary.own().values()}


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("+85 weapon; +70 large Crush n/rd.; +40 medium Bash [cold]", [("bash", 70), ("bash", 40)]),
        ("+ 45 Small Bite 60% (when cornered); Poison s/rd.; Both 30%", [("bite", 45)]),
        ("+85 weapon", [("book", 85)]),
        ("35 H cl/20 H Cl", [("club", 35), ("claw", 20)]),
        ("mace 60, 25ts", [("mace", 60)]),
        ("mace 60, sling 99999", [("mace", 60)]),
    ],
)
def test_an_odd_attack_goes_to_the_notes_or_the_book(cell, expected):
    assert arms(sheet_of("Attacks", cell)) == expected


def test_a_character_keeps_a_weapon_that_is_not_known():
    assert arms(sheet_of("Attacks", "mace 60, bola 40", party=True)) == [("mace", 60), ("book", 40)]
    assert sheet_of("Attacks", "mace 60, bola 40").notes == "Attacks bola 40"


def test_an_attack_that_is_listed_in_two_ways_counts_once():
    sheet = sheet_of("OB melee|Primary Attack|Secondary Attack", "55 M Cl/70 L Gr|55MCl100|70LGr «")
    assert arms(sheet) == [("claw", 55), ("grapple", 70)]
    assert arms(sheet_of("Attack 1|Attack 2", "55MCl|55MCl")) == [("claw", 55), ("claw", 55)]


def test_the_command_stores_who_can_come_in_and_lists_the_rest(tmp_path, capsys):
    (path := tmp_path / "our list.csv").write_text("Name;Hits;AT\nOdda;41;SL16\nBrun;38;SL/6\nTam;30;SL")
    assert main(["import", f"'{path}' "]) == 2
    said = capsys.readouterr().err
    assert "Odda: AT: “SL16” cannot be right" in said
    assert "--armour SL=AT" in said
    assert list(stored()) == ["Brun"]
    assert main(["import", str(path), "--armour", "SL=9"]) == 2
    assert list(stored()) == ["Brun"]
    main(["import", str(path), "--armour", "SL=7"])
    assert {name: sheet.at for name, sheet in stored().items()} == {"Brun": 6, "Tam": 7}


def test_namesakes_are_told_apart():
    rows = ["Bats|Cave bat||5", "Bats|Fen bat||6", "Ant||queen|9", "Ant|||3", "Ant|||4", "Ox|Great ox||99"]
    reading = read("\n".join(["Name|Full name|Subtype|Hits", *rows]))
    names = [entry.sheet.name for entry in reading.entries]
    assert names == ["Cave bat", "Fen bat", "Ant (queen)", "Ant", "Ant (2)", "Ox"]


def test_a_column_that_looks_like_a_figure_is_read_asked_about_or_noted():
    assert sheet_of("Ivl", "11").level == sheet_of("level_base", "11").level == 11
    assert [sheet_of("DB|DBm", f"45|{db}").db_missile for db in (15, 0)] == [15, None]
    assert sheet_of("Hits left", "12").notes == "Hits left: 12"
    for heading, meant in (("Char level", "level"), ("Worn AT", "at"), ("DBTotal now", "db")):
        reading = read(f"Name|Hits|{heading}\nYsa|50|7")
        assert reading.is_held_up
        assert [question.suggestion for question in reading.required] == [meant]


@pytest.mark.parametrize(
    ("cell", "size", "steps"), [("L/--", "normal", 0), ("L/II", "normal", 2), ("H/LA", "large", 0)]
)
def test_the_code_for_criticals_counts_and_not_the_size(cell, size, steps):
    sheet = sheet_of("Size/Crit", cell)
    assert (sheet.size, sheet.crit_reduction) == (size, steps)


def test_a_faulty_value_that_a_fight_can_do_without_goes_to_the_notes():
    assert sheet_of("Size|Notes", "vast|" + "long " * 500).notes.startswith("size vast; long")


def test_skills_resistances_herbs_and_shots_in_columns():
    sheet = sheet_of(
        "Weapon|Skills|Running|RR poison|Herbs|Arrows", "mace|mace 60, long bow: 45, lore +20|30|15|2 moss|12"
    )
    assert [(one.ob, one.shots) for one in sheet.weapons] == [(60, None), (45, 12)]
    assert bonuses(sheet.skills) == {"lore": 20, "Running": 30}
    assert bonuses(sheet.resistances) == {"poison": 15}
    assert [(item.name, item.count) for item in sheet.items] == [("moss", 2)]


def test_a_spell_comes_in_only_if_it_has_its_cost_and_does_something():
    sheet = sheet_of("Spells", "Fire bolt (6) 55, Sleep V (level 2), Fire ball, Haste, Light (1)")
    bolt, sleep = sheet.spells
    assert (bolt.cost, sheet.weapon(bolt.weapon).ob, sleep.cost, sleep.effect) == (6, 55, 2, "sleep")
    assert sheet.notes == "Spells Fire ball; Spells Haste; Spells Light (1)"


def test_weapons_and_hits_among_categories_of_skills():
    def category(name, rank, total):
        return {"rank": 2, "total bonus": 9, "Skill": {name: {"rank": rank, "total bonus": total}}}

    sheet = from_json(
        {
            "name": "Ysa",
            "lvl": 4,
            "player": "marlow",
            "RRFear": 6.0,
            "purse": {"TP": 3, "PP": 1},
            "inventory": {"weapon": [{"name": "Short Bow", "bonus": 10}]},
            "cat": {
                "Body": category("Body Development", 6, 71),
                "Weapon - Missile": category("Short Bow", 5, 58),
                "Weapon - Pole Arms": category("Spear", 0, -5),
                "Athletic": category("Climbing", 2, 25),
            },
        }
    )
    assert (sheet.hits, sheet.power_points, sheet.player, arms(sheet)) == (
        71,
        None,
        True,
        [("short-bow", 58)],
    )
    assert (bonuses(sheet.skills), bonuses(sheet.resistances)) == ({"Climbing": 25}, {"Fear": 6})
    assert "Short Bow 10" in sheet.notes


def test_weapons_among_items_of_several_types():
    def item(name, kind, **values):
        return {"_id": f"id-{name}", "name": name, "type": kind, "system": values}

    system = {
        "attributes": {"level": {"value": 3}, "hits": {"current": 9, "max": 44}},
        "armor_info": {"armor_type": 9, "total_db": 15},
        "resistance_rolls": {"poison": {"value": 5, "total": 20}},
    }
    items = [
        item("Thorn", "weapon", attack_table="rapier", offensive_skill="id-Fencing"),
        item("Fencing", "skill", ranks=5, total_bonus=66),
        item("Kick", "creature_attack", attack_table="bash", bonus=30),
        item("Moss", "herb_or_poison", quantity=3),
        item("Rope", "item", quantity=1),
    ]
    sheet = from_json({"name": "Ysa", "system": system, "items": items})
    assert (sheet.level, sheet.hits, sheet.at, sheet.db) == (3, 44, 9, 15)
    assert (arms(sheet), sheet.skills) == ([("rapier", 66), ("bash", 30)], ())
    assert (bonuses(sheet.resistances), sheet.items[0].count) == ({"poison": 20}, 3)


def test_replacing_loses_nothing_that_the_party_has():
    first = "Name|Hits|Weapon|Table|OB|Skills|Herbs\nYsa|50|Thorn|rapier|60|lore 20, running 10|2 moss"
    read(first, party=True).store(replace=False)
    read("Name|Hits|Weapon|OB|Skills\nYsa|55|Thorn|65|running 15", party=True).store(replace=True)
    sheet = stored()["Ysa"]
    assert (arms(sheet), bonuses(sheet.skills)) == ([("rapier", 65)], {"running": 15, "lore": 20})
    assert sheet.items[0].count == 2
