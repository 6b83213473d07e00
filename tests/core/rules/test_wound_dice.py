"""Dice in the shorthand of a wound."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tracker.core.base.errors import Invalid
from tracker.core.rules.wound_dice import (
    AmountRoll,
    Dice,
    as_they_fell,
    average_wound,
    dice_in,
    with_amounts_rolled,
)
from tracker.core.rules.wounds import parse_typed_wound


@pytest.mark.parametrize(
    ("text", "dice", "average"),
    [
        ("3d10", [Dice(3, 10)], "+16h"),
        ("3W10", [Dice(3, 10)], "+16h"),
        ("+d10h", [Dice(1, 10)], "+5h"),
        ("2d10+5", [Dice(2, 10, 5)], "+16h"),
        ("2d10 + 5", [Dice(2, 10, 5)], "+16h"),
        ("2d10−5", [Dice(2, 10, -5)], "+6h"),
        ("2d10 -20", [Dice(2, 10)], "+11h (-20)"),
        ("2d10, 1d5bl 2dn", [Dice(2, 10), Dice(1, 5)], "+11h 2dn 3bl"),
        ("1d3-9die", [Dice(1, 3, -9)], "1die"),
        ("2dn 6die dead", [], "2dn dead 6die"),
    ],
)
def test_dice_stand_wherever_a_number_can(text, dice, average):
    assert (dice_in(text), str(average_wound(text))) == (dice, average)


@pytest.mark.parametrize(
    "text", ["0d10", "101d6", "1d1", "1d101", "1d6+1000", "1d6+1d8", "3d10 2d10", "3d10q", "(-100d100)"]
)
def test_a_refusal_quotes_what_was_typed(text):
    with pytest.raises(Invalid) as refusal:
        average_wound(text)
    assert f"“{text}”" in str(refusal.value)


def test_the_rolls_in_one_wound_are_limited():
    with pytest.raises(Invalid, match="at most 5"):
        average_wound("1d6bl " * 6)


@pytest.mark.parametrize(
    ("typed", "shown"), [((17,), (17,)), ((4, 7, 6), (4, 7, 6)), ((0, 1, 2), (10, 1, 2))]
)
def test_the_sum_or_each_die_can_be_typed(typed, shown):
    assert as_they_fell(Dice(3, 10), typed) == shown


@pytest.mark.parametrize("typed", [(2,), (31,), (4, 7), (4, 7, 11), (1, 1, 1, 1)])
def test_what_the_dice_cannot_show_is_refused(typed):
    with pytest.raises(Invalid, match="from 3 to 30"):
        as_they_fell(Dice(3, 10), typed)


@given(st.builds(Dice, st.integers(1, 100), st.integers(2, 100), st.integers(-999, 999)), st.integers())
def test_any_roll_of_any_dice_is_a_wound(dice, seed):
    assert dice_in(str(dice)) == [dice]
    roll = AmountRoll(dice, as_they_fell(dice, dice.roll(Random(seed))))
    wound = parse_typed_wound(with_amounts_rolled(f"{dice} 1st", [roll]))
    assert (wound.hits, wound.stunned) == (max(1, sum(roll.shown) + dice.added), 1)
