import pytest

from tracker.core.base import values
from tracker.core.base.errors import Invalid, excerpt, hint
from tracker.core.base.language import locale_language
from tracker.core.base.strings import checked_input, folded, printable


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


def test_a_hint_offers_the_nearest_word_or_else_all():
    assert hint("SHEILD", ["side", "shield"]) == "Did you mean “shield”?"
    assert hint("x", ["side", "shield"]) == "Choose from: side, shield."


@pytest.mark.parametrize(("value", "language"), [("de_AT.UTF-8", "de"), ("fr:de", "de"), ("C", "en")])
def test_the_language_follows_the_locale(monkeypatch, value, language):
    monkeypatch.setenv("LANGUAGE", value)
    assert locale_language() == language
