from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.fights import ruleset
from tracker.core.rules import morale
from tracker.core.rules.morale import Strength
from tracker.core.rules.sums import total

RULES = ruleset().morale


def test_the_score():
    assert morale.score(RULES, 8, 0, None) == 90
    assert morale.score(RULES, 1, -30, None) == 25
    assert morale.score(RULES, 8, 10, 0) == 0


@pytest.mark.parametrize(
    ("own", "foes", "modifier"),
    [
        (Strength(4), Strength(4), 0),
        (Strength(5), Strength(4), -10),
        (Strength(4), Strength(7), 10),
        (Strength(4), Strength(8), 10 + 20),
        (Strength(4, 1), Strength(4), 5),
        (Strength(3, 1), Strength(3), 5 + 5),
        (Strength(2, 2, leader_out=True), Strength(4), 10 + 5 + 15 + 10 + 20 + 25),
        (Strength(4), Strength(2, 2), -10 - 5 - 15 - 10),
    ],
)
def test_the_modifiers_add_up(own, foes, modifier):
    assert total(morale.situation(RULES, own, foes)) == modifier


@pytest.mark.parametrize(
    ("plight", "outcomes"),
    [
        ({}, "holds withdraws withdraws flees flees surrenders"),
        ({"cornered": True}, "holds withdraws withdraws surrenders surrenders surrenders"),
        ({"outpaced": True}, "holds withdraws withdraws surrenders surrenders surrenders"),
        ({"quarter": False}, "holds withdraws withdraws flees flees flees"),
        ({"quarter": False, "outpaced": True}, "holds withdraws withdraws flees flees flees"),
        ({"quarter": False, "cornered": True}, "holds withdraws withdraws fanatic fanatic fanatic"),
    ],
)
def test_the_bands(plight, outcomes):
    assert [morale.outcome(RULES, over, 1, **plight) for over in (0, 1, 25, 26, 50, 51)] == outcomes.split()


@given(st.integers(-50, 200), st.integers(-100, 150))
def test_the_gauge_counts_the_hundred_rolls(score, modifier):
    counted = Counter(morale.outcome(RULES, roll + modifier - score, 1) for roll in range(1, 101))
    assert counted == Counter(morale.chances(RULES, score, modifier)._asdict())
