"""Odds against values worked out by hand.

With nothing added to the roll, the yardstick hits from 60 and gives a critical from 80.
Its slash table kills on line 66, which only a natural 66 or 100 reaches.
"""

import json

import pytest

from tracker.cli.main import main
from tracker.core.base.errors import Illegal
from tracker.core.odds.attack import Odds
from tracker.core.rules.chances import roll_chances
from tracker.core.rules.ruleset import DiceRules
from tracker.core.text.odds import odds_sentence, percent


def exactly(value):
    return pytest.approx(value, abs=1e-11)


@pytest.mark.parametrize("high", [81, 96, 101])
def test_an_open_ended_roll_has_its_whole_tail(high):
    rolls = roll_chances(DiceRules(high, 5), "high")
    assert sum(roll.chance for roll in rolls) == exactly(1)
    assert sum(roll.chance * roll.total for roll in rolls) == pytest.approx(5050 / (high - 1), abs=1e-9)


def test_a_plain_attack(arena):
    # Of the 500 pairs that begin with 96 to 100, 6 read an A, 74 a B, 75 a C, 100 a D and 245 an E.
    open_hits = (6 * 6 + 74 * 10 + 75 * 14 + 100 * 18 + 245 * 25) / 10_000
    mean = 0.20 * 3 + 0.16 * 6 + open_hits
    assert arena("harn").odds("Bera Dummy ob=0") == exactly((0.03, 0.41, 0.21, 0.21 * 0.02, mean))


def test_a_second_attack_is_not_open_ended(arena):
    fight = arena("house", "declare Bera melee target=Dummy attacks=2", "attack Bera roll=10")
    assert fight.odds("Bera ob=0").mean_hits == exactly(0.20 * 3 + 0.20 * 6 + 0.01 * 10)


def test_overrolls_share_one_critical_roll(arena):
    assert arena().odds("Bera Dummy ob=300").out == exactly(0.97 * 0.02)


def test_several_criticals_have_a_roll_each(arena):
    fight = arena("harn")
    fight.replace_yardstick(("1-150", "1HS"))
    assert fight.odds("Bera Dummy").out == exactly(0.97 * (1 - 0.98**3))


def test_hits_alone_put_out_and_earlier_wounds_count(arena):
    fight = arena("house", "wound Dummy 990h")
    ten_hits = 0.05 - 0.0006
    assert fight.odds("Bera Goblin ob=0").out == exactly(ten_hits + (0.21 - ten_hits) * 0.02)
    assert fight.odds("Bera Dummy ob=0") == fight.odds("Bera Goblin ob=0")


def test_one_whose_wound_has_yet_to_take_hold_is_out_for_certain(arena):
    assert arena("house", "attack Ylva Goblin roll=50 crit=1").odds("Bera Goblin").out == 1


def test_subduing_makes_a_death_count_a_knock_out(arena):
    fight = arena()
    assert fight.odds("Bera Dummy ob=0 aim=50").out == exactly(0.21 * 0.02)
    assert fight.odds("Bera Dummy ob=0 aim=50 subdue=yes").out == exactly(0.21 * (0.02 + 0.09))


def test_a_push_and_a_larger_foe_each_lose_the_a_criticals(arena):
    fight = arena()
    assert fight.odds("Bera Dummy ob=0 push=free").critical == exactly(0.05 - 0.0006)
    assert fight.odds("Bera Giant ob=0").critical == exactly(0.05 - 0.0006)


@pytest.mark.parametrize(
    ("rules", "options", "hit"),
    [
        ("house", "stray=10 tumult=25", 0.86),
        ("house", "stray=90 tumult=25 mod=50", 0.06),
        ("harn", "tumult=30", 0.96 * 0.85),
        ("harn", "method=position tumult=30 mod=-30", 0.71),
    ],
)
def test_a_shot_into_melee_counts_only_against_its_target(arena, rules, options, hit):
    odds = arena(rules).odds(f"Ylva Dummy partners=Bera {options}")
    assert (odds.fumble, odds.hit) == exactly((0.04, hit))


def test_a_natural_roll_can_fumble_by_the_table(arena):
    fight = arena()
    fight.replace_yardstick(("UM 1-20", "F"), ("1-150", "1"))
    assert fight.odds("Bera Dummy")[:2] == exactly((0.20, 0.80))
    assert fight.odds("Ylva Dummy partners=Bera stray=6").fumble == exactly(0.04 + 0.10 + 0.06 * 0.10)


def test_dice_in_the_command_are_ignored(arena):
    fight = arena()
    assert fight.odds("Bera Orc roll=2 crit=66") == fight.odds("Bera Orc")


def test_a_refusal_passes_through(arena):
    with pytest.raises(Illegal):
        arena("harn").odds("Bera Orc aim=10")


def test_new_tables_and_rules_give_new_odds(arena):
    fight = arena()
    assert fight.odds("Bera Dummy ob=0").out == exactly(0.21 * 0.02)
    fight.write_table(
        "critical", "slash", "roll,A,B,C,D,E\n1-70" + ",x | 1st" * 5 + "\n71-100" + ",x | dead" * 5
    )
    assert fight.odds("Bera Dummy ob=0").out == exactly(0.21 * 0.09)
    fight.run("fight rules=harn")
    assert fight.odds("Bera Dummy ob=0").out == exactly(0.21 * 0.04)
    fight.replace_yardstick(("1-150", "2"))
    assert fight.odds("Bera Dummy ob=0") == exactly((0.03, 0.97, 0, 0, 1.94))


def test_only_a_gap_that_can_come_up_takes_the_odds_away(arena):
    fight = arena("harn")
    fight.replace_yardstick(("100-150", "5AS"), ("1-50", "0"))
    assert fight.odds("Bera Dummy ob=0") is None
    assert fight.odds("Bera Dummy").critical == exactly(0.97)
    fight.write_table("critical", "slash", "roll,A,B,C,D,E\n1-30" + ",x | 1st" * 5)
    assert fight.odds("Bera Dummy") is None


def test_the_command_prints_the_odds_and_writes_nothing(arena, capsys):
    fight = arena()
    before = fight.save.path.read_bytes()
    assert main(["odds", str(fight.save.path), "--json", "attack Bera Orc"]) == 0
    assert json.loads(capsys.readouterr().out) == fight.odds("Bera Orc")._asdict()
    assert main(["odds", str(fight.save.path), "attack Bera Dummy ob=0"]) == 0
    assert capsys.readouterr().out == "Fumble 3% · hit 41% · critical 21% · out <1% · ~3 hits\n"
    assert fight.save.path.read_bytes() == before


@pytest.mark.parametrize(
    ("command", "said"), [("attack Bera Orc", "printed table"), ("next", "Only an attack")]
)
def test_the_command_says_why_there_are_no_odds(arena, capsys, command, said):
    assert main(["odds", str(arena("house", "fight book=yes").save.path), command]) == 2
    assert said in capsys.readouterr().err


def test_only_the_impossible_and_the_certain_look_so():
    chances = (0, 1e-9, 0.005, 0.5, 0.9949, 0.995, 1)
    assert [percent(chance) for chance in chances] == ["0%", "<1%", "1%", "50%", "99%", ">99%", "100%"]


def test_the_longest_sentence_fits_the_resolver():
    assert len(odds_sentence(Odds(0.999, 0.999, 0.999, 0.999, 99_999))) <= 66


def test_a_roll_that_is_open_both_ways_can_go_below_nothing():
    rolls = roll_chances(DiceRules(96, 5), "open")
    assert sum(roll.chance for roll in rolls) == exactly(1)
    assert sum(roll.chance * roll.total for roll in rolls) == pytest.approx(50.5, abs=1e-8)


def test_a_run_to_the_target_counts_with_the_chance_of_each_result(arena):
    fight = arena("house", "set Bera move=50", "set Dummy away=200")
    # At ×4 it takes a total of 100. Of the 500 pairs that begin with 96 to 100, 6 stay below that.
    arrives = 0.05 - 6 / 10_000
    assert fight.odds("Bera Dummy pace=4").fumble == exactly(arrives * 0.03)
    assert fight.odds("Bera Dummy pace=4 manoeuvre=100").fumble == exactly(0.03)
