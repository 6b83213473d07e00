"""Spells that start from a known kind, in files and commands."""

import pytest

from tests.support.fights import Game
from tracker.core.base.errors import Invalid
from tracker.core.fight.sheet_data import read_sheet_data, sheet_data
from tracker.core.fight.spell_templates import SPELL_TEMPLATES


def caster(*spells, weapons=""):
    return read_sheet_data(
        {"name": "Tam", "side": "party", "hits": 50, "weapons": weapons, "spells": spells}, None
    )


@pytest.mark.parametrize("like", SPELL_TEMPLATES)
def test_each_kind_does_something_with_its_defaults(like):
    game, ob = Game(), "ob=60" * SPELL_TEMPLATES[like].attacks
    game.do("wound Bera 20 3bl 3st", f"spell Mage Test like={like} {ob}")
    before = game.one("Bera")
    game.do("cast Mage Test targets=Bera " + ("roll=90" if ob else "resist=10"))
    after = game.one("Bera")
    assert (after.injuries, after.effects) != (before.injuries, before.effects)


def test_a_bolt_and_its_weapon_are_one_record():
    game = Game()
    before = game.one("Bera").sheet
    game.do("spell Bera Frost like=bolt table=ice-bolt ob=60 power_points=12")
    sheet = game.one("Bera").sheet
    weapon = sheet.weapon(sheet.spell("Frost").weapon)
    assert (weapon.name, weapon.table, weapon.ob, sheet.power_points) == ("Frost", "ice-bolt", 60, 12)
    game.do("undo")
    assert game.one("Bera").sheet == before


def test_a_bolt_shares_the_weapon_of_its_table_and_ob():
    spells = [{"name": "A", "like": "bolt"}, {"name": "B", "like": "Bolt", "ob": 40}]
    sheet = caster(*spells, {"name": "C", "like": "bolt", "ob": 70}, weapons="fire bolt 40")
    assert [sheet.weapon(spell.weapon).name for spell in sheet.spells] == ["fire bolt", "fire bolt", "C"]
    assert read_sheet_data(sheet_data(sheet, ids=True), None) == sheet


@pytest.mark.parametrize(
    ("like", "typed", "heal"),
    [("staunching", 5, "5bl"), ("stun-relief", "1d3", "1d3st"), ("staunching", "all", "all")],
)
def test_a_healing_without_a_unit_has_that_of_its_kind(like, typed, heal):
    assert caster({"name": "Aid", "like": like, "heal": typed}).spells[0].heal == heal


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("spell Mage Fire like=bolt", "Give the OB"),
        ("spell Mage Fire like=blot", "bolt"),
        ("spell Mage Fire like=bolt ob=5 table=nothing", "no attack table"),
        ("spell Mage bolt like=bolt ob=5", "A weapon is called"),
        ("spell Mage Fire like=bolt ob=5 weapon=bolt", "only one"),
        ("spell Mage mend like=sleep", "Two are called"),
        ("spell Mage Mend table=fire-bolt", "table"),
    ],
)
def test_a_mistake_is_named(line, reason):
    game = Game()
    game.do("spell Mage Mend like=healing")
    assert reason in game.refused(line, Invalid)
