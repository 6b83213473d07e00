"""Casting, resisting and timed effects."""

import pytest

from tests.support.fights import Game
from tracker.core.base.errors import Illegal


@pytest.mark.parametrize(
    ("rules", "kind", "at_once"),
    [
        ("house", "ordinary", True),
        ("harn", "ordinary", False),
        ("krynn", "ordinary", False),
        ("harn", "power-word", True),
        ("harn", "defence", True),
        ("krynn", "support", True),
    ],
)
def test_when_a_spell_takes_effect(rules, kind, at_once):
    game = Game(rules=rules)
    game.do(f"cast Mage Ward targets=Dummy db=25 kind={kind}")
    assert game.do("attack Bera Dummy roll=4 crit=10")["db"] == 25 * at_once
    assert game.do("next round", "attack Bera Dummy roll=4")["db"] == 25


@pytest.mark.parametrize("line", ["attack Mage Bera", "cast Mage Bolt weapon=bolt targets=Bera"])
def test_a_first_edition_bolt_lands_at_the_rounds_end_though_its_caster_fell(line):
    game = Game(rules="harn")
    game.do(f"{line} roll=50 crit=60", "wound Mage dead", "next")
    assert game.show("Bera")["hits_taken"] == 0
    game.do("next round")
    assert (game.show("Bera")["hits_taken"], game.show("Bera")["stunned"]) == (6, 2)


def test_a_ball_has_a_bonus_at_its_centre():
    results = Game().do("cast Mage Ball weapon=bolt targets=Bera,Tam centre=Odo roll=50")["blows"]
    assert {result["target"]: result["total"] for result in results} == {"Bera": 80, "Tam": 85, "Odo": 110}


def test_sleep_takes_those_who_fail_once_the_step_is_over():
    game = Game()
    game.do(
        "set Mage level=3", "set Odo resistance=10", "spell Mage Doze resistible=yes effect=sleep rounds=2"
    )
    rolls = game.do("cast Mage Doze targets=Bera,Odo resist=59/50")["resistances"]
    assert [(roll["needs"], roll["resisted"]) for roll in rolls] == [(60, False), (60, True)]
    assert "Bera" in game.show()["waiting"]
    game.do("next round")
    assert "cannot act" in game.refused("attack Bera Orc", Illegal)
    assert game.do("attack Orc Bera roll=4")["ob"] == 90
    assert game.do("next round", "attack Bera Orc roll=4")["ob"] == 100


def test_power_points_are_spent_even_on_a_failure():
    game = Game()
    game.do("set Mage power_points=7", "spell Mage Mend level=4 failure=2 heal=10h", "wound Orc +12h")
    assert game.do("cast Mage Mend targets=Orc roll=2 crit=1")["failed"]
    assert (game.show("Mage")["power_points"], game.show("Orc")["hits_taken"]) == (3, 12)
    assert "4 power points" in game.refused("cast Mage Mend targets=Orc", Illegal)


@pytest.mark.parametrize(("rules", "at_once"), [("house", 2), ("harn", 12)])
def test_a_healing_spell(rules, at_once):
    game = Game(rules=rules)
    game.do("wound Orc +12h", "cast Mage Mend targets=Orc heal=10h")
    assert game.show("Orc")["hits_taken"] == at_once
    game.do("next round")
    assert game.show("Orc")["hits_taken"] == 2


def test_a_stun_spoils_the_preparation():
    game = Game()
    game.do("spell Mage Gate prepare=2", "declare Mage spell spell=Gate", "next round", "wound Mage 1st")
    for _round in range(2):
        game.do("next round")
        assert "preparing" in game.refused("cast Mage", Illegal)
    assert game.do("next round", "cast Mage")["spell"] == "Gate"


@pytest.mark.parametrize(
    ("effect", "ob", "db"),
    [
        ("Bless", 105, 25),
        ("bless rounds=3", 105, 25),
        ("Bless ob=10", 110, 25),
        ("blindness", 0, 20),
        ("Odd", 100, 20),
    ],
)
def test_numbers_change_only_their_part_of_a_preset(effect, ob, db):
    game = Game()
    game.do(f"effect Bera {effect}")
    assert (game.do("attack Bera Orc roll=4")["ob"], game.do("attack Orc Bera roll=4")["db"]) == (ob, db)


@pytest.mark.parametrize(("effect", "hits"), [("regeneration", 4), ("Poison hits=-4", 18)])
def test_an_effect_on_the_hits_runs_once_in_each_of_its_rounds(effect, hits):
    game = Game()
    game.do("wound Orc +10h", f"effect Orc {effect} rounds=2", *["next round"] * 3)
    assert game.show("Orc")["hits_taken"] == hits


def test_an_effect_ends_with_a_line_in_the_log_and_comes_back_on_undo():
    game = Game()
    assert "Bless" in game.told("effect Bera Bless rounds=1", "next round")
    assert not game.show("Bera")["effects"]
    game.do("undo")
    assert game.show("Bera")["effects"]
    game.do("effect Bera bless end=yes")
    assert not game.show("Bera")["effects"]
