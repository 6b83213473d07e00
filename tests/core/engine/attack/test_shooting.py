"""Shots into melee, and reloading. Ylva has OB 90 and fumbles on 1 to 4."""

import pytest

from tests.support.fights import Game
from tracker.core.base.errors import Illegal, Invalid


@pytest.mark.parametrize(
    ("rules", "keys", "target", "total", "outcome"),
    [
        ("house", "tumult=25 roll=7", "Orc", 42, "miss"),
        ("house", "tumult=25 roll=6 second=7", "Bera", 77, "hit"),
        ("house", "tumult=25 roll=5 second=6", "Bera", 76, "miss"),
        ("house", "tumult=25 roll=5 second=1", "Bera", 71, "miss"),
        ("house", "tumult=25 roll=5 second=96,10 cover=50 position=rear partner_db=-20", "Bera", 196, "hit"),
        ("harn", "tumult=25 roll=50 divert=12", "Bera", 95, "hit"),
        ("krynn", "tumult=25 roll=50 divert=13", "Orc", 85, "hit"),
        ("harn", "method=position tumult=20 roll=20", "Orc", 60, "hit"),
        ("harn", "method=position tumult=20 roll=19", "Bera", 89, "hit"),
        ("krynn", "method=position tumult=10 roll=20 position=rear", "Orc", 70, "hit"),
    ],
)
def test_where_a_shot_goes(rules, keys, target, total, outcome):
    result = Game(rules=rules).do(f"attack Ylva Orc partners=Bera {keys}")
    assert (result["target"], result["total"], result["outcome"]) == (target, total, outcome)


@pytest.mark.parametrize(("pick", "target"), [(50, "Bera"), (51, "Tam")])
def test_unnamed_partners_are_those_who_fight_the_target(pick, target):
    game = Game()
    game.do("declare Bera target=Orc", "declare Orc target=Tam", "declare Odo target=Goblin")
    game.do(f"attack Ylva Orc tumult=25 roll=5 pick={pick} second=7")
    assert [combatant["name"] for combatant in game.show()["combatants"] if combatant["hits_taken"]] == [
        target
    ]


def test_a_stray_shot_still_surprises_its_target_and_not_the_partner():
    game = Game()
    result = game.do("attack Ylva Orc surprise=yes partners=Bera roll=5 second=7")
    assert (result["target"], result["ob"]) == ("Bera", 90)
    assert {"Orc", "Bera"} & set(game.show()["waiting"]) == {"Bera"}


def test_a_melee_needs_partners():
    assert "Nobody fights Orc" in Game().refused("attack Ylva Orc tumult=25", Invalid)


def test_no_shot_is_offered_while_reloading():
    game = Game("skirmish")
    game.do("weapon Ylva bow reload=2", "attack Ylva Orc roll=5")
    for _round in (2, 3):
        game.do("next round")
        assert "Ylva" not in [slot["name"] for slot in game.show()["order"]]
        assert "reloading" in game.refused("attack Ylva Orc", Illegal)
    assert game.do("next round", "attack Ylva Orc roll=5")["hits"] == 3
