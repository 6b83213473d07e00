"""`void` and `amend`, some rounds after the mistake."""

import pytest

from tests.support.fights import Game
from tracker.core.base.errors import Invalid


@pytest.fixture
def game():
    """Record 1 deals 14 hits and a bleeding of 3 a round. The orc has bled for two rounds since."""
    game = Game("skirmish")
    game.do("attack Bera Orc roll=50 crit=90", *["next round"] * 3)
    assert game.show("Orc")["hits_taken"] == 20
    return game


@pytest.mark.parametrize(
    ("keys", "hits", "bleed"), [("position=flank", 18 + 6, 3), ("crit=10", 14, 0), ("roll=5", 3, 0)]
)
def test_an_amendment_keeps_the_other_dice_and_applies_the_difference(game, keys, hits, bleed):
    game.do(f"amend 1 {keys}")
    assert (game.show("Orc")["hits_taken"], game.show("Orc")["bleed"], game.show()["round"]) == (
        hits,
        bleed,
        4,
    )


def test_an_amendment_can_change_the_target(game):
    game.do("amend 1 target=Ylva")
    assert [game.show(name)["hits_taken"] for name in ("Orc", "Ylva")] == [0, 25 + 6]


def test_rounds_of_stun_that_would_be_over_are_over(game):
    game.do("amend 1 effect=3st")
    assert game.show("Orc")["stunned"] == 1


def test_healing_spent_on_a_void_wound_goes_to_the_others(game):
    game.do("wound Orc +9h", "heal Orc 5h", "void 1")
    assert game.show("Orc")["hits_taken"] == 4


def test_a_void_healing_brings_the_wound_back(game):
    game.do(f"void {game.do('heal Orc all')['n']}")
    assert (game.show("Orc")["hits_taken"], game.show("Orc")["bleed"]) == (20, 3)


def test_a_void_can_be_undone_but_not_repeated(game):
    game.do("void 1")
    assert "void already" in game.refused("void 1", Invalid)
    game.do("undo")
    assert game.show("Orc")["hits_taken"] == 20


def test_only_undo_takes_back_a_round(game):
    assert "only undo" in game.refused("void 2", Invalid)


def test_a_void_killing_blow_revives():
    game = Game()
    game.do("attack Bera Orc roll=50 crit=66", "next round", "void 1")
    assert game.show("Orc")["status"] == "active"


def test_a_void_attack_gives_the_action_back_within_its_step():
    game = Game()
    game.do("attack Bera Orc roll=5", "void 1")
    assert "Bera" in game.show()["waiting"]


def test_one_target_of_a_ball_can_be_spared():
    game = Game()
    game.do("cast Mage Ball weapon=bolt targets=Bera,Odo roll=45 crit=10", "next round", "void 1 only=Odo")
    assert [game.show(name)["hits_taken"] for name in ("Bera", "Odo")] == [3, 0]


def test_a_void_rout_brings_back_the_fled():
    game = Game("warband")
    game.do("morale Snaga roll=70", "next round", "void 1")
    assert (game.show("Snaga")["status"], game.one("Snaga").morale.checks) == ("active", 0)
