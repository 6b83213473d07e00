"""Declarations, conflicts, the order of action, and simultaneous steps."""

import pytest

from tests.support.fights import RULESETS, Game
from tracker.core.base.errors import Illegal


def after(*lines, rules="house"):
    game = Game("skirmish", rules)
    game.do(*lines)
    return game


def order(game):
    return ", ".join("{group} {name}".format(**slot) for slot in game.show()["order"])


@pytest.mark.parametrize("rules", RULESETS)
@pytest.mark.parametrize(
    ("action", "group"),
    [("power-word", 1), ("spell stars=3", 2), ("spell kind=support", 2), ("spell stars=1", 4), ("spell", 4)],
)
def test_a_spells_group(rules, action, group):
    assert f"{group} Mage" in order(after(f"declare Mage {action}", rules=rules))


def test_initiative_orders_a_group_but_does_not_leave_it():
    game = after("initiative Bera,Ylva yes", "next round")
    assert order(game) == "2 Bera, 2 Orc, 2 Mage, 3 Ylva"
    for waiting in (["Bera"], ["Orc", "Mage"], ["Ylva"]):
        game.do("next")
        assert game.show()["waiting"] == waiting
    game.do("next")
    assert (game.show()["round"], game.show()["phase"]) == (3, "declaration")


def test_movement_comes_before_combat_and_holding_takes_no_step():
    game = after("declare Ylva move", "declare Mage hold", "next")
    assert (game.show()["phase"], game.show()["waiting"]) == ("movement", ["Ylva"])
    assert "Mage" not in order(game)


@pytest.mark.parametrize(
    ("delay", "delayed"),
    [
        ("delay Bera", "2 Orc, 2 Mage, 2 Bera, 3 Ylva"),
        ("delay Bera group=4", "2 Orc, 2 Mage, 3 Ylva, 4 Bera"),
    ],
)
def test_a_delay_lasts_one_round(delay, delayed):
    game = after("initiative Bera yes", delay)
    assert order(game) == delayed
    game.do("next round")
    assert order(game) == "2 Bera, 2 Orc, 2 Mage, 3 Ylva"


def test_one_who_is_killed_still_strikes_and_parries_in_that_step():
    game = after("parry Orc 20 against=Bera", "attack Bera Orc roll=50 crit=66")
    assert game.do("attack Orc Bera roll=10")["ob"] == 40
    attack = game.do("attack Bera Orc roll=5")
    assert (attack["ob"], attack["db"]) == (100, 50)
    game.do("next")
    assert game.show("Orc")["status"] == "dead"


def test_one_who_is_stunned_in_an_earlier_step_does_not_strike():
    game = after("initiative Bera yes", "attack Bera Orc roll=50 crit=60", "next")
    assert game.show()["waiting"] == ["Mage"]
    assert "stunned" in game.refused("attack Orc Bera", Illegal)


@pytest.mark.parametrize(
    ("change", "ob"),
    [
        ("parry Bera 10", 100 - 10 - 40),
        ("declare Bera melee attacks=2", (100 - 40) // 2),
        ("parry Bera 10 free=yes", 90),
        ("declare Bera melee target=Mage", 100),
    ],
)
def test_a_late_change(change, ob):
    assert after("next", change).do("attack Bera Orc roll=4")["ob"] == ob


def test_two_changes_cost_once_and_only_this_round():
    game = after("next", "parry Bera 10", "parry Bera 20")
    assert game.do("attack Bera Orc roll=4")["ob"] == 40
    assert game.do("next round", "attack Bera Orc roll=4")["ob"] == 80


def test_a_late_manoeuvre_is_at_minus_thirty():
    game = after("next", "declare Bera move")
    assert game.do("flee Bera from=Orc skill=80 roll=90")["feet"] == 14


def test_a_target_that_falls_is_cleared_with_its_parry():
    game = after("declare Bera target=Orc", "parry Bera 30", "parry Bera 10 against=Mage", "wound Orc out")
    game.do("next round")
    assert game.show("Bera")["target"] is None
    assert game.show("Bera")["parries"] == [{"points": 10, "against": "Mage"}]


def test_the_foe_last_struck_becomes_the_target_of_one_who_has_none():
    game = after("declare Orc target=Ylva", "attack Orc Bera roll=5", "attack Bera Orc roll=5", "next round")
    assert (game.show("Bera")["target"], game.show("Orc")["target"]) == ("Orc", "Ylva")


def test_a_newcomer_acts_at_once_only_if_added_in_the_declaration():
    game = after("add Wolf hits=20 weapons=yardstick:40", "next", "add Bear hits=50 weapons=yardstick:70")
    assert game.show()["waiting"] == ["Orc", "Mage", "Wolf", "Bera"]
    game.do("declare Bear melee")
    assert "Bear" in game.show()["waiting"]
    assert game.do("attack Bear Ylva roll=4")["ob"] == 70


def test_an_arrival_is_absent_until_its_round():
    game = after("set Orc arrives=3", "next round")
    assert "Orc" not in order(game)
    assert "yet to arrive" in game.refused("attack Bera Orc", Illegal)
    assert "Orc" in game.told("next round")
    assert "2 Orc" in order(game)


def test_an_attack_out_of_order_or_beyond_the_declared_is_only_remarked():
    game = after("next")
    for remark in ("out-of-order", "beyond-declared"):
        attack = game.do("attack Ylva Orc roll=5")
        assert (attack["ob"], list(attack["remarks"])) == (90, [remark])


@pytest.mark.parametrize(("rolls", "winner"), [("50/60", "Bera"), ("50/97,1", "Orc"), ("50/65", None)])
def test_the_higher_total_wins_a_conflict(rolls, winner):
    game = Game("skirmish")
    assert game.do(f"conflict Bera Orc skill=40/25 roll={rolls}")["winner"] == winner
    assert game.show()["phase"] == "conflict"


def test_the_loser_of_a_conflict_can_be_stopped():
    game = after("conflict Bera Orc winner=Bera stops=yes", "next")
    assert game.show()["waiting"] == ["Mage", "Bera"]


@pytest.mark.parametrize(
    ("rules", "keys", "stress"),
    [
        ("house", "", []),
        ("house", "stress=C", ["C stress 30"]),
        ("harn", "", ["A stress 25"]),
        ("krynn", "", ["A stress 30"]),
    ],
)
def test_the_stress_of_pre_empting(rules, keys, stress):
    game = after(f"conflict Bera Orc winner=Bera preempt=yes crit=50 {keys}", rules=rules)
    rolled = [critical for wound in game.history.records[-1].event.stress for critical in wound.criticals]
    assert [f"{critical.severity} {critical.table} {critical.line}" for critical in rolled] == stress
