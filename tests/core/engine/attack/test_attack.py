"""A plain attack. The yardstick gives 3 hits from 60, and A to E from 80, 100, 115, 130 and 150."""

import pytest

from tests.support.fights import RULESETS, Game, criticals
from tracker.core.base.errors import Invalid


@pytest.mark.parametrize("rules", RULESETS)
def test_the_total_is_read_against_the_targets_armour(rules):
    result = Game(rules=rules).do("attack Bera Orc roll=45 crit=10")
    assert (result["total"], result["hits"], criticals(result)) == (115, 14, ["C slash 1"])
    result = Game(rules=rules).do("attack Bera Knight roll=15 crit=10")
    assert (result["total"], result["hits"], criticals(result)) == (115, 4, ["A crush 1"])


@pytest.mark.parametrize(
    ("who", "roll", "table"),
    [("Orc", 3, "fumble-melee"), ("Archer", 4, "fumble-missile"), ("Mage", 1, "fumble-spell")],
)
def test_a_fumble_never_hits_and_its_roll_is_unmodified(who, roll, table):
    game = Game()
    result = game.do(f"attack {who} Bera roll={roll} mod=200 crit=66")
    assert (result["outcome"], result["fumble"]["table"], result["fumble"]["line"]) == ("fumble", table, 66)
    assert game.show("Bera")["hits_taken"] == 0


def test_a_weapons_cap_limits_the_reading():
    result = Game().do("weapon Bera sword cap=105", "attack Bera Dummy roll=60 crit=10")
    assert (result["total"], result["hits"], criticals(result)) == (160, 10, ["B slash 1"])


@pytest.mark.parametrize(
    ("wound", "bonus"),
    [("2p", 0), ("1st", 20), ("1np", 20), ("1dn", 30), ("out", 30), ("1st 1dn", 30), ("prone out 2st", 50)],
)
def test_only_the_best_of_the_targets_states_counts(wound, bonus):
    assert Game().do(f"wound Orc {wound}", "attack Bera Orc roll=4")["ob"] == 100 + bonus


def test_position_state_surprise_and_own_wounds_add_up():
    game = Game()
    game.do("wound Orc 1st", "wound Bera +51h (-5) 2(-10)")
    result = game.do("attack Bera Orc roll=4 position=flank surprise=yes mod=-3")
    assert result["ob"] == 100 + 15 + 20 + 20 - 20 - 15 - 3


def test_one_who_is_surprised_still_parries():
    game = Game()
    result = game.do("parry Orc 20 against=Bera", "attack Bera Orc roll=4 surprise=35")
    assert (result["ob"], result["db"]) == (135, 50)
    assert "Orc" not in game.show()["waiting"]
    assert game.do("next round", "attack Orc Bera roll=4")["ob"] == 40


@pytest.mark.parametrize(
    ("shield", "dbs"),
    [
        ("target", [20, 10, 10, 5]),
        ("normal", [20, 20, 20, 15]),
        ("full", [25, 25, 25, 20]),
        ("wall", [30, 40, 40, 30]),
    ],
)
def test_a_shield_against_each_kind_of_attack(shield, dbs):
    game = Game()
    game.do(f"set Tam shield={shield}")
    attacks = ("Orc Tam", "Archer Tam", "Archer Tam weapon=javelin", "Mage Tam")
    assert [game.do(f"attack {attack} roll=5")["db"] for attack in attacks] == dbs


def test_an_own_db_for_each_kind_of_attack():
    game = Game()
    game.do("set Bera db_missile=0 db_elemental=45")
    assert [game.do(f"attack {who} Bera roll=5")["db"] for who in ("Orc", "Archer", "Mage")] == [20, 0, 45]


@pytest.mark.parametrize(
    ("cover", "db"), [("half-soft", 20), ("full-soft", 40), ("half-hard", 50), ("full-hard", 100)]
)
def test_cover(cover, db):
    assert Game().do(f"attack Ylva Dummy roll=5 cover={cover}")["db"] == db


@pytest.mark.parametrize(
    ("state", "keys", "db"),
    [("1p", "position=flank", 50), ("1p", "position=rear", 0), ("1dn", "", 0), ("out", "", 0)],
)
def test_no_shield_or_parry_from_the_rear_or_when_down(state, keys, db):
    result = Game().do("parry Tam 30 against=Orc", f"wound Tam {state}", f"attack Orc Tam roll=4 {keys}")
    assert result["db"] == db


@pytest.mark.parametrize(("given", "ob"), [("100", 90), ("101", 55), ("-20", 70), ("+10", 100)])
def test_a_range_is_feet_or_with_a_sign_the_modifier(given, ob):
    assert (
        Game().do("weapon Ylva bow ranges=100:0,200:-35", f"attack Ylva Orc roll=5 range={given}")["ob"] == ob
    )


def test_position_cover_and_range_are_remembered_for_each_pair():
    game = Game()

    def sums(pair):
        result = game.do(f"attack {pair} roll=5")
        return result["ob"], result["db"]

    game.do("attack Ylva Orc roll=5 position=flank cover=20 range=-10", "next round")
    assert [sums(pair) for pair in ("Ylva Orc", "Ylva Dummy", "Orc Ylva")] == [(95, 50), (90, 0), (60, 15)]
    assert sums("Ylva Orc position=front cover=none range=0") == (90, 30)


def test_a_bonus_serves_the_next_attack_only():
    game = Game()
    game.do('attack Bera Orc roll=50 crit=10 effect="(+10)"', "next round")
    assert [game.do("attack Bera Orc roll=4")["ob"] for _each in range(2)] == [110, 100]


@pytest.mark.parametrize("keys", ["roll=96", "roll=95,10", "roll=96,100", "roll=3,50", "roll=50 crit=97,3"])
def test_too_few_or_too_many_dice_are_refused_even_by_force(keys):
    Game().refused(f"attack Bera Dummy {keys} force=yes", Invalid)


def test_double_zero_is_a_hundred():
    assert Game().do("attack Tam Dummy roll=00,5")["total"] == 165
