import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tracker.core.base.errors import Invalid, Refusal
from tracker.core.rules.wounds import UNHURT, Passing, Wound, parse_wound

quick = settings(derandomize=True, database=None, deadline=None, max_examples=150)
small = st.integers(0, 40)
wounds = st.builds(
    Wound,
    hits=small,
    bleed=small,
    must_parry=small,
    stunned=small,
    no_parry=small,
    down=small,
    penalty=st.integers(-100, 0),
    passing=st.lists(st.builds(Passing, st.integers(1, 9), st.integers(-50, -1)), max_size=2).map(tuple),
    bonus=small,
    prone=st.booleans(),
    out=st.booleans(),
    dead=st.booleans(),
    dies_in=small,
)


@pytest.mark.parametrize(
    ("shorthand", "wound"),
    [
        ("+5h", Wound(hits=5)),
        ("5 h", Wound(hits=5)),
        ("3bl", Wound(bleed=3)),
        ("2p", Wound(must_parry=2)),
        ("2st", Wound(stunned=2)),
        ("1np", Wound(no_parry=1)),
        ("3st 1np", Wound(stunned=2, no_parry=1)),
        ("1st 2np", Wound(no_parry=2)),
        ("2dn", Wound(down=2)),
        ("(-20)", Wound(penalty=-20)),
        ("(−20)", Wound(penalty=-20)),
        ("3(-20)", Wound(passing=(Passing(3, -20),))),
        ("(+10)", Wound(bonus=10)),
        ("prone out dead", Wound(prone=True, out=True, dead=True)),
        ("6die", Wound(dies_in=6)),
        ("0die", Wound(dead=True)),
        ("2ST, +3H,1bl", Wound(hits=3, stunned=2, bleed=1)),
        ("2h 3h (-5) (-10)", Wound(hits=5, penalty=-15)),
    ],
)
def test_shorthand(shorthand, wound):
    assert parse_wound(shorthand) == wound


@pytest.mark.parametrize("shorthand", ["", " ", "-", "–", "0", "None"])
def test_no_wound(shorthand):
    assert parse_wound(shorthand) == UNHURT
    assert not parse_wound(shorthand)


@pytest.mark.parametrize("word", ["5", "st", "2stun", "-5h", "(20)", "3(+10)", "deadly", "1.5h", "9999999h"])
def test_a_mistake_is_quoted_with_examples(word):
    with pytest.raises(Invalid, match="2st") as refusal:
        parse_wound(f"+3h {word}")
    assert f"“{word}”" in str(refusal.value)


def test_wounds_add_up_and_the_sooner_death_counts():
    both = parse_wound("+3h 2st 1bl (-10) 6die") + parse_wound("+4h 1np 2bl 2(-5) 3die")
    assert str(both) == "+7h 3st 1np 3bl (-10) 2(-5) 3die"
    assert both.penalties == -15
    assert both.lethal


@quick
@given(wounds)
def test_shorthand_reads_back(wound):
    assert parse_wound(str(wound)) == wound


@quick
@given(st.text(max_size=20) | st.text("0123456789+-() ,hblstnpdieouta²", max_size=20))
def test_any_text_is_a_wound_or_a_refusal(text):
    try:
        wound = parse_wound(text)
    except Refusal:
        return
    assert parse_wound(str(wound)) == wound
