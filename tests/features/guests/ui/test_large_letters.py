"""The display's large letters."""

from tracker.features.guests.ui.large_letters import large_letters


def test_letters_are_drawn_with_their_accents_and_can_be_doubled():
    assert large_letters("öl", 7) == ["▀ ▀    ", "█▀█ █  ", "█ █ █  ", "▀▀▀ ▀▀▀"]
    assert large_letters("l", 6, scale=2) == ["      "] * 2 + ["██    "] * 4 + ["██████", "      "]


def test_what_is_too_long_or_not_in_the_font_is_not_drawn():
    assert large_letters("öl", 6) is None
    assert large_letters("Ork [/", 80) is None
    assert large_letters("", 80) is None
