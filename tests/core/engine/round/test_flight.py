import pytest

from tests.support.fights import Game
from tracker.core.base.errors import Illegal


@pytest.mark.parametrize(
    ("rules", "keys", "ob", "db"),
    [
        ("house", "total=101", 50, 20),
        ("house", "skill=60 roll=85", 50, 20 + 20),
        ("harn", "total=145", 50 - 45, 20),
        ("house", "skill=99 roll=5,4", 50 + 50, 0),
        ("krynn", "run=yes", 50 + 50, 0),
    ],
)
def test_the_free_strike_meets_no_parry_and_from_the_rear_no_shield(rules, keys, ob, db):
    game = Game(rules=rules)
    game.do("parry Tam 30 against=Orc", "parry Orc 10", "declare Orc attacks=2", f"flee Tam from=Orc {keys}")
    attack = game.do("attack Orc Tam roll=4 crit=10")
    assert (attack["ob"], attack["db"]) == (ob, db)


def test_the_free_strike_comes_on_top_of_the_declared_action():
    game = Game()
    game.do("flee Tam from=Orc run=yes", "attack Orc Tam roll=4 crit=10")
    assert "Orc" in game.show()["waiting"]
    attack = game.do("attack Orc Tam roll=4")
    assert (attack["ob"], list(attack["remarks"])) == (60, [])
    assert "Orc" not in game.show()["waiting"]


def test_a_free_strike_lapses_with_the_round():
    attack = Game().do("flee Tam from=Orc run=yes", "next round", "attack Orc Tam roll=4")
    assert (attack["ob"], attack["db"]) == (60, 20)


def test_one_who_runs_does_not_strike():
    game = Game()
    game.do("flee Tam from=Orc total=120")
    assert "running" in game.refused("attack Tam Orc", Illegal)


def test_the_routed_are_struck_from_the_rear_and_then_gone():
    game = Game("warband")
    game.do("declare Bera target=Snaga", "parry Snaga 20 against=Bera", "morale Snaga roll=70")
    attack = game.do("attack Bera Snaga roll=4 crit=10")
    assert (attack["ob"], attack["db"]) == (100, 0)
    game.do("next round")
    assert (game.show("Snaga")["status"], game.show("Bera")["target"]) == ("fled", None)
