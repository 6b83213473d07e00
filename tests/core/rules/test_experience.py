"""The arithmetic of experience points."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.fights import ruleset
from tracker.core.rules import experience
from tracker.core.rules.ruleset import ExperienceRules, RestRules

RULES = ruleset()


def test_an_old_ruleset_gets_the_numbers_of_the_house_rules():
    assert (RULES.experience, RULES.rest) == (ExperienceRules(), RestRules())


@pytest.mark.parametrize(
    ("level", "points"),
    [
        (0, 0),
        (1, 10_000),
        (5, 50_000),
        (6, 70_000),
        (10, 150_000),
        (15, 300_000),
        (20, 500_000),
        (22, 600_000),
    ],
)
def test_where_a_level_begins(level, points):
    assert experience.least_points(level, RULES) == points


@given(st.integers(1, 999))
def test_a_level_is_reached_with_its_least_points_and_no_sooner(level):
    least = experience.least_points(level, RULES)
    assert [experience.level_of(points, RULES) for points in (least - 1, least)] == [level - 1, level]


def test_a_kill_by_the_difference_in_level():
    points = [experience.for_kill(20, foe, RULES) for foe in (23, 20, 19, 18, 17, 16, 7, 6, 0)]
    assert points == [350, 200, 150, 130, 110, 100, 10, 0, 0]


def test_a_critical_given_by_the_state_of_the_foe():
    states = ("able", "stunned", "down", "unconscious", "dying", "dead")
    assert [experience.for_critical_given("C", 3, state, RULES) for state in states] == [45, 22, 22, 4, 0, 0]
    assert experience.for_critical_given("E", 0, "able", RULES) == 25


def test_a_spell_stays_within_its_bounds():
    assert [experience.for_spell(*levels, RULES) for levels in ((5, 2), (20, 1), (1, 30))] == [70, 0, 200]
