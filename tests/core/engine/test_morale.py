"""Eight foes against four: Chief scores 90, each orc 60 and Snaga 25. The troll is fearless."""

import pytest

from tests.support.fights import Game
from tracker.core.base.errors import Illegal
from tracker.core.fight.side_morale import chances_of, morale_by_side, who_checks


@pytest.fixture
def game():
    return Game("warband")


@pytest.mark.parametrize(
    ("lines", "modifier"),
    [
        ([], -10),
        (["wound orc1 dead", "wound orc2 out"], 10 + 5 - 10),
        (["wound orc1,orc2,orc3,Chief dead"], 20 + 5 + 15 + 25),
        (["wound orc*,Chief dead"], 30 + 5 + 15 + 10 + 20 + 25),
        (["morale orc1 outcome=flees", "morale orc2 outcome=surrenders", "morale orc3 outcome=withdraws"], 5),
        (["wound Bera,Odo out"], -10 - 5 - 15 - 10),
        (['add "5 guards" hits=9 side=watch'], 10),
        (['add "5 guards" hits=9 side=neutral'], -10),
        (['add "5 guards" hits=9 side=party hidden=yes'], -10),
        (['add "5 guards" hits=9 side=party arrives=2'], -10),
    ],
)
def test_the_modifier(game, lines, modifier):
    assert game.do(*lines, "morale Snaga roll=1")["checks"][0]["modifier"] == modifier


def test_a_side_checks_on_one_roll_with_the_modifiers_from_before(game):
    checks = game.do("morale foes roll=91 mod=5")["checks"]
    assert [check["outcome"] for check in checks] == ["holds", *["flees"] * 5, "surrenders"]
    assert {check["modifier"] for check in checks} == {-5}


def test_holding_twice_makes_a_fanatic(game):
    assert [game.do("morale orc1 roll=70")["checks"][0]["outcome"] for _check in range(2)] == [
        "holds",
        "fanatic",
    ]
    assert "fanatic" in game.refused("morale orc1", Illegal)


def test_one_who_withdraws_fights_on_and_checks_only_twice(game):
    game.do("morale orc1 roll=71", "morale orc1 roll=95")
    assert game.show("Orc 1")["status"] == "withdrawing"
    assert game.do("attack orc1 Bera roll=4")["ob"] == 50
    assert "2 times" in game.refused("morale orc1", Illegal)


@pytest.mark.parametrize(
    ("keys", "outcome"),
    [
        ("", "flees"),
        ("cornered=yes", "surrenders"),
        ("outpaced=yes", "surrenders"),
        ("cornered=yes quarter=no", "fanatic"),
    ],
)
def test_the_situation_decides_between_flight_and_surrender(game, keys, outcome):
    assert game.do(f"morale orc1 roll=100 {keys}")["checks"][0]["outcome"] == outcome


def test_a_check_is_suggested_at_a_quarter_the_leader_and_half(game):
    for line, due in [
        ("wound orc1 dead", False),
        ("wound orc2 dead", True),
        ("morale foes roll=1", False),
        ("wound Chief out", True),
        ("heal Chief all", False),
        ("wound orc3,orc4 dead", True),
    ]:
        game.do(line)
        assert game.show()["morale_due"] == (["foes"] if due else []), line


@pytest.mark.parametrize("line", ["effect orc1 sleep rounds=3", "wound orc1 2dn"])
def test_the_helpless_make_no_check(game, line):
    game.do(line, "morale foes roll=100 mod=100")
    assert [game.show(name)["status"] for name in ("Orc 1", "Orc 2")] == ["active", "surrendered"]
    assert "helpless" in game.refused("morale orc1", Illegal)


def test_one_who_slept_through_a_check_makes_it_up_alone(game):
    game.do("effect orc1 sleep rounds=1", "wound orc2,orc3 dead")
    assert who_checks(morale_by_side(game.fight)["foes"]) == "foes"
    game.do("morale foes roll=1")
    assert game.show()["morale_due"] == []
    game.do("next round", "next round")
    assert who_checks(morale_by_side(game.fight)["foes"]) == "Orc 1"


@pytest.mark.parametrize(
    ("sheet", "keys", "outcome", "chances"),
    [
        ("cornered=yes", "", "surrenders", (70, 25, 0, 5)),
        ("cornered=yes", "cornered=no", "flees", (70, 25, 0, 5)),
        ("no_quarter=yes", "mod=100", "flees", (70, 25, 5, 0)),
        ("no_quarter=yes", "mod=100 quarter=yes", "surrenders", (70, 25, 5, 0)),
        ("cornered=yes no_quarter=yes", "", "fanatic", (75, 25, 0, 0)),
    ],
)
def test_a_sheet_gives_the_situation_unless_the_command_does(game, sheet, keys, outcome, chances):
    game.do(f"set orc1 {sheet}")
    side = morale_by_side(game.fight)["foes"]
    orc = next(member for member in side.checkers if member.name == "Orc 1")
    assert chances_of(game.fight, orc, side) == chances
    assert game.do(f"morale orc1 roll=100 {keys}")["checks"][0]["outcome"] == outcome


@pytest.mark.parametrize("outcome", ["flees", "surrenders"])
def test_those_who_leave_bring_on_the_next_check_only_with_another_loss(game, outcome):
    game.do("wound orc1,orc2 dead", "morale orc4,orc5,Snaga roll=1")
    for line, due in [
        (f"morale orc3,Chief outcome={outcome}", []),
        ("wound orc3 dead", []),
        ("next round", []),
        ("wound Snaga dead", ["foes"]),
    ]:
        game.do(line)
        assert game.show()["morale_due"] == due, line
