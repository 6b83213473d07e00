import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.fights import RULESETS, ruleset
from tracker.core.rules.movement import cheapest_pace, pace_penalty, reach, walk_penalty


@pytest.mark.parametrize(("feet", "penalty"), [(1, -5), (5, -5), (6, -10), (46, -50), (57, -60), (58, None)])
def test_a_walk_costs_by_the_foot_in_fives(feet, penalty):
    assert walk_penalty(ruleset().closing_in, 57, feet) == penalty


@pytest.mark.parametrize(
    ("rules", "penalties"),
    [("house", [-60, -50, -50, -50, -55, -62]), ("harn", [-70, -55, -50, -50, -55, -62])],
)
def test_thirty_of_fifty_feet_at_each_pace(rules, penalties):
    assert [pace_penalty(pace, 50, 100, 30) for pace in ruleset(rules).closing_in.paces] == penalties


def test_half_a_percent_rounds_up():
    assert pace_penalty(ruleset().closing_in.paces[4], 50, 100, 61) == -(31 + 40)


@given(st.sampled_from(RULESETS), st.integers(10, 120), st.integers(10, 150), st.integers(1, 300))
def test_no_pace_that_reaches_is_cheaper_than_the_one_offered(name, move, manoeuvre, feet):
    rules = ruleset(name).closing_in
    offered = cheapest_pace(rules, move, manoeuvre, feet)
    for pace in rules.paces:
        if feet <= reach(pace, move, manoeuvre):
            assert feet <= reach(offered, move, manoeuvre)
            assert pace_penalty(pace, move, manoeuvre, feet) <= pace_penalty(offered, move, manoeuvre, feet)
