import pytest

from tests.support.fights import ruleset
from tracker.core.rules.dice import Roll, goes_low, needs_another

RULES = ruleset().dice


@pytest.mark.parametrize(
    ("dice", "flat", "high", "both"),
    [
        ([], True, True, True),
        ([5], False, False, True),
        ([6], False, False, False),
        ([95], False, False, False),
        ([96], False, True, True),
        ([100, 96], False, True, True),
        ([100, 5], False, False, False),
    ],
)
def test_when_a_roll_goes_on(dice, flat, high, both):
    assert [needs_another(RULES, openness, dice) for openness in ("flat", "high", "open")] == [
        flat,
        high,
        both,
    ]


def test_a_low_roll_subtracts_a_high_open_ended_one():
    assert goes_low(RULES, "open", 5)
    assert not goes_low(RULES, "high", 5)
    assert needs_another(RULES, "open", [3, 97])
    assert not needs_another(RULES, "open", [3, 2])
    assert Roll((3, 97, 10), low=True).total == -104


def test_a_high_roll_adds_up_and_keeps_its_natural():
    roll = Roll((97, 100, 3))
    assert (roll.total, roll.natural, roll.open_ended) == (200, 97, True)
