import pytest

from tracker.core.base import values
from tracker.core.base.errors import Invalid, excerpt, hint
from tracker.core.base.language import locale_language
from tracker.core.base.strings import bare, checked_input, folded, normal_key, printable


@pytest.mark.parametrize(("value", "number"), [(5, 5), (5.0, 5), ("+5", 5), (" −20 ", -20)])
def test_whole_numbers_are_read_as_people_write_them(value, number):
    assert values.whole_number(value) == number


@pytest.mark.parametrize("value", [True, 12.9, float("nan"), float("inf"), "1_000", "", "٣", [1]])
def test_nothing_is_rounded_or_guessed(value):
    with pytest.raises(Invalid, match="not a whole number"):
        values.whole_number(value)


def test_false_in_quotes_is_false():
    assert [values.yes_or_no(word) for word in ("false", "Nein", "YES", True)] == [False, False, True, True]


@pytest.mark.parametrize("letter", ["\x1b", "\x9b", "\u202e", "\udce4"])
def test_what_steers_a_terminal_is_refused_when_typed_and_replaced_when_loaded(letter):
    with pytest.raises(Invalid, match="control character"):
        checked_input(f"a{letter}")
    assert (printable(f"a{letter}"), excerpt(f"a{letter}")) == ("a\ufffd", "a?")


def test_names_compare_as_a_person_would():
    assert folded("O\u0308rc’s  2") == folded("örc's2")


@pytest.mark.parametrize(
    "spellings",
    [("hitPoints", "hit_points", "Hit Points"), ("Rüstung", "RUESTUNG", "Ru\u0308stung"), ("daño", "Dano")],
)
def test_a_heading_is_the_same_in_any_spelling(spellings):
    assert len(set(map(bare, spellings))) == 1


def test_a_key_is_typed_with_spaces_or_any_dash():
    assert {normal_key(key) for key in ("Morale Bonus", "morale–bonus", "morale_bonus")} == {"morale_bonus"}
    assert values.one_of("Two handed", ["one-handed", "two-handed"]) == "two-handed"


def test_a_hint_offers_the_nearest_word_or_else_all():
    assert hint("SHEILD", ["side", "shield"]) == "Did you mean “shield”?"
    assert hint("x", ["side", "shield"]) == "Choose from: side, shield."


@pytest.mark.parametrize(("value", "language"), [("de_AT.UTF-8", "de"), ("fr:de", "de"), ("C", "en")])
def test_the_language_follows_the_locale(monkeypatch, value, language):
    monkeypatch.setenv("LANGUAGE", value)
    assert locale_language() == language
