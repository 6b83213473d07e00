"""The small sums of the rules, at their edges."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.fights import ruleset
from tracker.core.rules.attacks import picked_partner, share_of, table_cap
from tracker.core.rules.healing import taken_off, without
from tracker.core.rules.movement import flight
from tracker.core.rules.spells import resistance_needs
from tracker.core.rules.sums import hits_lost_penalty
from tracker.core.rules.wounds import Wound


@pytest.mark.parametrize(
    ("taken", "penalty"), [(20, 0), (21, -10), (40, -10), (41, -20), (60, -20), (61, -30)]
)
def test_the_penalty_for_hits_lost_of_eighty(taken, penalty):
    assert hits_lost_penalty(ruleset().attack, taken, 80) == penalty


@pytest.mark.parametrize(
    ("level", "worth"), [(0, 0), (5, 25), (6, 28), (10, 40), (11, 42), (15, 50), (30, 65)]
)
def test_what_levels_are_worth_to_a_resistance_roll(level, worth):
    assert resistance_needs(ruleset().spells, level, 0) == 50 + worth
    assert resistance_needs(ruleset().spells, 0, level) == 50 - worth


@pytest.mark.parametrize(
    ("total", "feet", "db", "ob"),
    [(100, 0, 0, 0), (101, 10, 0, -1), (119, 11, 0, -19), (120, 12, 10, -20), (260, 20, 80, -160)],
)
def test_a_surprise_flight(total, feet, db, ob):
    assert flight(ruleset().flight, total) == (total > 100, feet, 0, db)
    assert flight(ruleset("harn").flight, total) == (total > 100, feet, ob, 0)


@pytest.mark.parametrize(("cap", "caps"), [(150, [150, 135, 120, 105]), (120, [120, 105, 105, 105])])
def test_the_unarmed_cap_drops_a_step_for_each_attack(cap, caps):
    rules = ruleset("harn").several_attacks
    assert [table_cap(rules, attacks, "unarmed", cap) for attacks in (1, 2, 3, 4)] == caps


@given(st.integers(0, 300), st.lists(st.integers(40, 120), min_size=2, max_size=4))
def test_dividing_an_ob_loses_only_fractions(ob, split):
    for shares in ((), tuple(split)):
        whole = sum(share_of(ob, len(split), shares, place) for place in range(len(split)))
        assert ob - len(split) < whole <= ob


@given(st.lists(st.integers(1, 100), min_size=1, max_size=5))
def test_partners_are_picked_in_order_and_by_weight(weights):
    picks = [picked_partner(weights, roll) for roll in range(1, 101)]
    assert picks == sorted(picks)
    for place, weight in enumerate(weights):
        assert abs(picks.count(place) - 100 * weight / sum(weights)) < 1


small = st.integers(0, 9)
wounds = st.builds(Wound, small, small, small, small, small, small, st.integers(-40, 0))


@given(wounds, wounds)
def test_healing_takes_off_no_more_than_there_is(wound, healing):
    cured, left = taken_off(wound, healing, healing)
    assert without(wound, cured) + cured == wound
    assert cured.hits == min(wound.hits, healing.hits) == healing.hits - left.hits
    assert cured.penalty == max(wound.penalty, healing.penalty)
