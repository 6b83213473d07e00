import pytest
from attrs import evolve
from hypothesis import given
from hypothesis import strategies as st

from tests.support.fights import RULESETS, ruleset
from tracker.core.rules import criticals
from tracker.core.rules.attacks import softened, totals_to_read
from tracker.core.rules.criticals import Due
from tracker.core.rules.dice import Roll
from tracker.core.rules.sums import Part
from tracker.core.rules.wounds import parse_wound


def line(rules, die, bonus=0):
    return criticals.normal_line(ruleset(rules).criticals, Roll((die,)), (Part("aim", bonus),))[0]


def severities(due):
    return "".join(critical.severity for critical in due)


@pytest.mark.parametrize(
    ("die", "house", "harn"),
    [
        (1, 1, 1),
        (22, 2, 1),
        (66, 66, 66),
        (85, 65, 60),
        (86, 67, 61),
        (91, 71, 67),
        (99, 79, 74),
        (100, 66, 66),
    ],
)
def test_the_line_on_a_normal_table(die, house, harn):
    assert [line(rules, die) for rules in RULESETS] == [house, harn, house]


@given(st.sampled_from(RULESETS), st.integers(1, 100), st.integers(-120, 120))
def test_only_a_natural_reaches_line_66(rules, die, bonus):
    assert 1 <= line(rules, die, bonus) <= 100
    assert (line(rules, die, bonus) == 66) == (die in (66, 100))


@pytest.mark.parametrize(
    ("die", "aim", "up", "down"),
    [
        (66, 0, 66, 66),
        (60, 6, 67, 65),
        (90, 5, 95, 95),
        (90, 6, 101, 95),
        (90, 10, 101, 95),
        (90, 12, 102, 102),
    ],
)
def test_aim_on_a_large_table(die, aim, up, down):
    rules = ruleset()
    switched = evolve(rules, size=evolve(rules.size, aim_skips_up=False))
    assert [criticals.large_line(variant, Roll((die,)), aim, 0)[0] for variant in (rules, switched)] == [
        up,
        down,
    ]


@pytest.mark.parametrize(
    ("larger_by", "left"), [(-1, "ABCDE"), (0, "ABCDE"), (1, "BCDE"), (2, "DE"), (3, "")]
)
def test_the_severities_that_count_against_size(larger_by, left):
    due = [Due(severity, "slash") for severity in "ABCDE"]
    assert severities(criticals.against_size(ruleset().size, due, larger_by)) == left


@pytest.mark.parametrize(
    ("rules", "read", "due"),
    [("house", "EEE", "EDC"), ("house", "EEA", "EDA"), ("house", "BBB", "BA"), ("krynn", "EEE", "EEE")],
)
def test_the_criticals_of_an_overroll(rules, read, due):
    assert (
        severities(criticals.from_readings(ruleset(rules), [[(severity, "slash")] for severity in read], "E"))
        == due
    )


@pytest.mark.parametrize(
    ("rules", "open_ended", "totals"),
    [
        ("house", True, [320, 170, 20]),
        ("house", False, [320]),
        ("harn", True, [320]),
        ("krynn", False, [320, 170, 20]),
    ],
)
def test_the_totals_of_an_overroll(rules, open_ended, totals):
    assert list(totals_to_read(ruleset(rules), 320, open_ended)) == totals


@pytest.mark.parametrize(("total", "bonus", "ambush"), [(100, 0, 0), (159, 0, 0), (160, 1, 1), (400, 20, 25)])
def test_the_bonus_over_150(total, bonus, ambush):
    assert [criticals.over_top_bonus(ruleset("krynn"), total, ambush) for ambush in (False, True)] == [
        bonus,
        ambush,
    ]
    assert criticals.over_top_bonus(ruleset("house"), total, True) == 0


@pytest.mark.parametrize(
    ("chosen", "rolled", "result"),
    [
        ("+5h dead", "+5h dead", "+5h out"),
        ("3bl 6die", "3bl 6die", "3bl out"),
        ("+9h 2st (-30)", "+4h (-10)", "+4h 2st (-10)"),
        ("+2h (-5)", "+4h (-10) dead", "+2h (-5)"),
        ("2(-30)", "2(-10)", "2(-10)"),
    ],
)
def test_a_softened_wound(chosen, rolled, result):
    assert softened(parse_wound(chosen), parse_wound(rolled)) == parse_wound(result)
