import pytest

from tests.support.fights import Game
from tracker.core.base.errors import Invalid, OpenEnded


@pytest.fixture
def game():
    game = Game("skirmish")
    game.do("declare Orc,Mage target=Ylva", "declare Bera target=Orc")
    return game


def test_the_tracker_does_not_roll_for_a_side_with_its_own_dice(game):
    game.do("fight own_dice=party")
    assert "roll=" in game.refused("attack Bera")
    assert "crit=" in game.refused("attack Bera roll=50")
    assert game.do("attack Bera roll=50 crit=10")["total"] == 120
    assert game.do("attack Orc")["roll"]


def test_a_players_dice_wait_for_the_gm(game):
    game.do("next", "dice Bera roll=50 crit=90")
    assert game.show("Orc")["hits_taken"] == 0
    assert game.do("attack Bera")["wound"] == "+14h 3bl"


def test_a_volley_is_all_the_gms_blows_in_the_step_and_one_undo(game):
    results = game.do("declare Orc attacks=2", "volley roll=30/10/45")["blows"]
    assert [(result["attacker"], result["total"]) for result in results] == [
        ("Orc", 60),
        ("Orc", 40),
        ("Mage", 65),
    ]
    assert (game.show()["waiting"], game.show("Ylva")["hits_taken"]) == (["Bera"], 6)
    game.do("undo")
    assert game.show("Ylva")["hits_taken"] == 0


def test_a_volley_leaves_out_a_side_with_its_own_dice(game):
    game.do("fight own_dice=foes")
    assert "tracker's dice" in game.refused("volley", Invalid)


@pytest.mark.parametrize("verb", ["dice", "attack"])
def test_a_players_dice_are_counted_as_the_attack_counts_them(game, verb):
    game.do("declare Bera attacks=2", "next")
    assert "is open-ended" in game.refused(f"{verb} Bera roll=98", OpenEnded)
    game.do("attack Bera roll=10")
    assert "too many dice" in game.refused(f"{verb} Bera roll=98,20", Invalid)
