"""Closing in, several attacks, and both together."""

import pytest

from tests.support.fights import Game, criticals


@pytest.mark.parametrize(
    ("rules", "keys", "penalty"),
    [
        ("house", "distance=0", 0),
        ("house", "distance=50", 50),
        ("house", "distance=21 pace=3", 25),
        ("house", "distance=60", 40 + 30),
        ("house", "distance=75 pace=1.5", 100 + 10),
        ("house", "distance=60 pace=3 manoeuvre=50", 80 + 30),
        ("harn", "distance=5", 10 + 10),
        ("krynn", "distance=30 pace=1.5", 40 + 15),
    ],
)
def test_the_penalty_with_a_move_of_fifty(rules, keys, penalty):
    assert Game(rules=rules).do(f"attack Odo Dummy roll=4 {keys}")["ob"] == 80 - penalty


def test_closing_in_is_divided_among_the_actions_blows_and_ends_with_it():
    game = Game()
    game.do("set Bera haste=2", "declare Bera melee attacks=2")
    assert game.do("attack Bera Dummy roll=4 distance=18")["ob"] == 40
    assert game.do("attack Bera Orc roll=4")["ob"] == 40
    assert game.do("next", "attack Bera Dummy roll=4 crit=10")["ob"] == 100
    assert game.do("next round", "attack Bera Dummy roll=4")["ob"] == 50


def test_the_parry_comes_off_before_dividing():
    assert Game().do("parry Bera 25", "declare Bera melee attacks=4", "attack Bera Orc roll=4")["ob"] == 18


def test_a_negative_ob_is_not_divided():
    assert Game().do("declare Tam melee attacks=3", "attack Tam Dummy roll=4 mod=-90")["ob"] == -30


def test_each_of_two_weapons_pays_the_whole_parry():
    game = Game()
    game.do("declare Duellist melee weapon=left,right", "parry Duellist 20")
    results = [game.do("attack Duellist Bera roll=4") for _each in range(2)]
    assert [(result["weapon"], result["ob"]) for result in results] == [("left", 50), ("right", 50)]
    assert "Duellist" not in game.show()["waiting"]


def test_a_later_attack_cannot_overroll_in_house():
    game = Game()
    game.do("declare Bera melee attacks=2", "attack Bera Dummy roll=4")
    result = game.do("attack Bera Dummy roll=100 mod=300 crit=30")
    assert (result["total"], result["hits"], criticals(result)) == (300, 25, ["E slash 10"])


@pytest.mark.parametrize(("attacks", "severity"), [(1, "E"), (2, "D"), (3, "C"), (4, "B")])
def test_the_first_edition_caps_every_attacks_critical_but_not_its_hits(attacks, severity):
    game = Game(rules="harn")
    game.do(f"declare Bera melee attacks={attacks}")
    for _each in range(attacks):
        result = game.do("attack Bera Dummy roll=96,50 crit=30")
        assert (result["hits"], criticals(result)) == (25, [f"{severity} slash 5"])


def test_unarmed_attacks_lose_their_cap_instead():
    game = Game(rules="harn")
    result = game.do(
        "weapon Bera sword grip=unarmed", "declare Bera attacks=3", "attack Bera Dummy roll=96,50 crit=30"
    )
    assert (result["hits"], criticals(result)) == (14, ["C slash 5"])


def test_the_cap_holds_for_krynns_overrolls_too():
    result = Game(rules="krynn").do("declare Bera attacks=3", "attack Bera Dummy roll=100,100,67 crit=10/20")
    assert (result["total"], result["hits"], criticals(result)) == (300, 50, ["C slash 5", "C slash 15"])
