"""With printed tables, the rules work on the cells and shorthand that the GM types."""

import pytest

from tests.support.fights import Game, criticals
from tracker.core.base.errors import Refusal


def in_print(rules="house"):
    game = Game(rules=rules)
    game.do("fight book=yes")
    return game


@pytest.mark.parametrize(
    ("rules", "attack", "expected", "wound"),
    [
        ("house", "Dummy roll=50 result=9 crit=40", "", "+9h"),
        (
            "house",
            "Dummy roll=50 result=9HK crit=40/50/60 effect=1h/1st/2bl",
            "E crush 20, C crush 30, A crush 40",
            "+10h 1st 2bl",
        ),
        (
            "house",
            "Dummy roll=100,99,1 result=20EP/20EP crit=40 effect=1st/2st",
            "E puncture 20, D puncture 20",
            "+40h 3st",
        ),
        (
            "krynn",
            "Dummy roll=96,54 result=20EP/5BP crit=40/50 effect=1st/-",
            "E puncture 30, B puncture 40",
            "+25h 1st",
        ),
        ("harn", "Dummy roll=96,54 result=20EP crit=40 effect=1st", "E puncture 15", "+20h 1st"),
        ("house", "Dummy roll=50 aim=20 ambush=3 result=9CK crit=40 effect=1p", "C crush 27", "+9h 1p"),
        ("house", "Giant roll=50 result=9CK crit=40 effect=5h", "C large 40", "+14h"),
        ("house", "Dragon roll=50 result=9CK", "", "+9h"),
        ("house", "Dummy roll=50 push=free result=9CK crit=40 effect=1p", "B crush 20", "+9h 1p"),
        ("house", "Dummy roll=50 subdue=yes result=9CK crit=40 effect=3die", "C crush 20", "+9h out"),
        ("house", "Dummy roll=50 subdue=yes result=9CU crit=40 effect=dead", "C unbalance 20", "+9h dead"),
        ("house", "Dummy roll=2 crit=40 effect=2st", "", "2st"),
    ],
)
def test_a_rule_in_book_mode(rules, attack, expected, wound):
    result = in_print(rules).do(f"attack Bera {attack}")
    assert (", ".join(criticals(result)), result["wound"]) == (expected, wound)


def test_several_attacks_cap_a_typed_critical():
    result = in_print("harn").do(
        "declare Bera attacks=3", "attack Bera Dummy roll=90 result=9ES crit=40 effect=-"
    )
    assert criticals(result) == ["C slash 15"]


def test_a_typed_miss_sends_a_shot_on_to_the_partner():
    result = in_print("harn").do("attack Ylva Orc method=position partners=Bera roll=20 result=0/4")
    assert (result["target"], result["total"], result["hits"]) == ("Bera", 90, 4)


def test_a_ball_takes_a_cell_for_each_target():
    game = in_print()
    game.do("cast Mage Ball weapon=bolt targets=Bera,Odo roll=50 result=4/8AH crit=40 effect=3h")
    assert [game.show(name)["hits_taken"] for name in ("Bera", "Odo")] == [4, 11]


def test_a_typed_wound_waits_for_the_steps_end():
    game = in_print()
    game.do("attack Bera Orc roll=50 result=9CS crit=40 effect=dead")
    assert "Orc" in game.show()["waiting"]
    game.do("next")
    assert game.show("Orc")["status"] == "dead"


def test_a_missing_cell_says_where_to_look():
    game = Game()
    game.do("weapon Bera sword table=book")
    assert "sword, AT 9, 120" in game.refused("attack Bera Orc roll=50", Refusal)
    assert "line 20" in game.refused("attack Bera Orc roll=50 result=9CK crit=40", Refusal)
    assert game.do("attack Odo Orc roll=10")["hits"] == 3
