"""Wounds as the rounds pass, healing, immunities and hazards."""

import pytest

from tests.support.fights import Game, criticals


def after_each_round(game, name, key, rounds):
    """Play some rounds, and return a combatant's value after each upkeep."""
    seen = []
    for _round in range(rounds):
        game.do("next round")
        seen.append(game.show(name)[key])
    return seen


def values(game, name, *keys):
    return tuple(game.show(name)[key] for key in keys)


@pytest.fixture
def game():
    return Game("skirmish")


def test_one_round_wears_off_at_a_time_and_the_worst_first(game):
    game.do("wound Orc 1p 1st", "wound Orc 2st 1np 1dn")
    for left in [(0, 1, 2, 1), (0, 0, 2, 1), (0, 0, 1, 1), (0, 0, 0, 1), (0, 0, 0, 0)]:
        game.do("next round")
        assert values(game, "Orc", "down", "no_parry", "stunned", "must_parry") == left


@pytest.mark.parametrize(
    ("lines", "stunned"),
    [
        (["initiative Bera yes", "attack Bera Orc roll=50 crit=60"], 1),
        (["attack Bera Orc roll=50 crit=60"], 2),
        (["attack Orc Bera roll=4", "next", "attack Ylva Orc roll=50 crit=60"], 2),
        (["declare Orc hold", "attack Bera Orc roll=50 crit=60"], 1),
        (["next", "wound Orc 2st"], 1),
        (["attack Orc Bera roll=4", "wound Orc 2st"], 2),
    ],
)
def test_the_wounds_own_round_counts_only_if_it_cost_the_action(game, lines, stunned):
    game.do(*lines, "next round")
    assert game.show("Orc")["stunned"] == stunned


def test_bleeding_adds_up_and_starts_in_the_next_round(game):
    game.do("wound Orc +5h 3bl", "next round", "wound Orc 2bl")
    assert after_each_round(game, "Orc", "hits_taken", 2) == [8, 13]


def test_a_passing_penalty_ends_and_a_lasting_one_stays(game):
    game.do("wound Orc (-5) 2(-20)")
    assert after_each_round(game, "Orc", "penalty", 3) == [-25, -5, -5]


def test_a_death_count_starts_in_the_next_round(game):
    game.do("wound Orc 2die")
    assert after_each_round(game, "Orc", "status", 3) == ["active", "active", "dead"]


@pytest.mark.parametrize(
    ("hits", "status", "dies_in"),
    [(99, "active", None), (100, "unconscious", None), (150, "unconscious", None), (151, "unconscious", 6)],
)
def test_too_many_hits(game, hits, status, dies_in):
    game.do(f"wound Orc +{hits}h")
    assert values(game, "Orc", "status", "dies_in") == (status, dies_in)


def test_bleeding_to_death(game):
    game.do("set Mage constitution=5", "wound Mage +8h 4bl")
    assert after_each_round(game, "Mage", "dies_in", 8) == [None, None, 6, 5, 4, 3, 2, 1]
    assert after_each_round(game, "Mage", "status", 1) == ["dead"]


def test_healing_the_hits_ends_the_death_count_that_they_caused(game):
    game.do("wound Orc +151h", "heal Orc 1h")
    assert values(game, "Orc", "status", "dies_in") == ("unconscious", None)


@pytest.mark.parametrize(
    ("healing", "left"),
    [
        ("12h", (3, 3, -30, 2, 4)),
        ("2bl 1st", (15, 1, -30, 1, 4)),
        ("(-20)", (15, 3, -10, 2, 4)),
        ("4die", (15, 3, -30, 2, None)),
        ("all wound=2", (10, 2, -10, 0, None)),
        ("99h", (0, 3, -30, 2, 4)),
        ("all", (0, 0, 0, 0, None)),
    ],
)
def test_healing_takes_off_only_what_it_names(game, healing, left):
    game.do("wound Orc +10h 2bl (-10)", "wound Orc +5h 1bl 2st (-20) 4die", f"heal Orc {healing}")
    assert values(game, "Orc", "hits_taken", "bleed", "penalty", "stunned", "dies_in") == left


@pytest.mark.parametrize(("immunity", "left"), [("stun", (5, 0, 0, 2)), ("bleed", (5, 2, 1, 0))])
def test_an_immunity(game, immunity, left):
    game.do(f"set Orc immune_{immunity}=yes", 'attack Bera Orc roll=50 result=5AS effect="3st 1np 2bl"')
    assert values(game, "Orc", "hits_taken", "stunned", "no_parry", "bleed") == left


def test_a_hazard_rolls_for_each_victim_and_takes_hold_at_once(game):
    result = game.do("hazard Orc,Bera blades hits=7 critical=CS crit=66/90")
    assert criticals(result) == ["C slash 66", "C slash 70"]
    assert game.show("Orc")["status"] == "dead"
    assert values(game, "Bera", "hits_taken", "bleed") == (7, 3)
