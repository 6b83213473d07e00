"""Adding combatants, naming them, and changing their weapons and spells."""

import pytest

from tests.support.fights import Game
from tracker.core.base.errors import Illegal, Invalid
from tracker.core.fight.names import copy_names, singular


def test_a_player_character_joins_the_players():
    game = Game()
    assert game.told("add Hero hits=50 player=yes") == "Hero joins the fight. The side is “party”."
    game.do(
        "add Pet like=Orc player=yes", "add Double like=Bera player=no", "add Spy hits=5 player=yes side=foes"
    )
    assert [game.one(name).sheet.side for name in ("Pet", "Double", "Spy")] == ["party", "foes", "foes"]


@pytest.mark.parametrize(
    ("name", "taken", "given"),
    [
        ("Orc 2", ["Orc", "Orc 2"], "Orc 3"),
        ("orc2", ["Orc 2", "Orc 5"], "Orc 6"),
        ("Orc", ["Orc", "Orc 2", "Orc 2 2"], "Orc 3"),
        ("Orc", ["Orc 21", "Orc 2 2"], "Orc 23"),
        ("Orc 1", ["Orc 12"], "Orc 1"),
        ("R2D2", ["R2D2"], "R2D2 2"),
    ],
)
def test_copies_go_on_counting(name, taken, given):
    assert copy_names(name, 1, taken) == [given]


def test_singulars():
    plurals = ("foxes", "harpies", "cyclops", "fishes", "bishops", "magpies")
    assert [singular(plural, 2) for plural in plurals] == [
        "Fox",
        "Harpy",
        "Cyclops",
        "Fish",
        "Bishop",
        "Magpie",
    ]


@pytest.mark.parametrize("name", ["2 orcas", "2 Ogress", "2 Ogre2", "Gnu"])
def test_an_unknown_name_takes_no_other_creature(name):
    reason = Game().refused(f"add {name}", Invalid)
    assert "The library has no" in reason
    assert "hits=30" in reason


def test_a_count_of_one_takes_a_plural_too():
    assert Game().do("add 1 orcs")["names"] == ["Orc 2"]


def test_a_weapons_name_can_be_shortened():
    game = Game()
    game.do("weapon Bera swo ob=120")
    assert game.one("Bera").weapon.ob == 120
    assert "Leave out ob" in game.refused("weapon Bera swo ob=5 remove=yes", Invalid)
    assert game.told("weapon Bera swo remove=yes") == "Bera loses the sword."


def test_the_name_of_a_table_is_a_new_weapon():
    game = Game()
    game.do("add Gnu hits=5 weapons=maceball:flail:10", "weapon Gnu mace ob=20")
    assert [weapon.ob for weapon in game.one("Gnu").sheet.weapons] == [10, 20]


def test_a_shortened_spell_name_adds_a_new_spell_only_if_forced():
    game = Game()
    game.do("spell Bera Fireball level=1")
    assert "Did you mean “Fireball”?" in game.refused("spell Bera Fire level=3", Illegal)
    game.do("spell Bera Fire level=3 force=yes")
    assert game.told("spell Bera fireb remove=yes") == "Bera loses the spell Fireball."


def test_the_log_gives_the_old_name_with_the_new():
    assert Game().told("set Goblin rename=Wicht") == "Goblin is now called Wicht."


def test_the_combatants_are_a_sequence_without_the_removed():
    game = Game()
    first, second, *rest = game.fight.combatants
    game.do(f"remove {first.name}")
    assert len(game.fight.combatants) == len(rest) + 1
    assert game.fight.combatants[0].name == second.name
