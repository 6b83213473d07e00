"""Wounds typed as the books word them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tracker.core.base.errors import Invalid
from tracker.core.rules.wounds import parse_typed_wound, parse_wound, summed

WORDED = {
    "+12 hits, stunned 2 rounds and unable to parry, 3 hits/rnd, at -25": "+12h 2np 3bl (-25)",
    "+12 Treffer, 2 Runden benommen und keine Parade, 3 Treffer/Runde, -25": "+12h 2np 3bl (-25)",
    "+12 TP, benommen 2 KR und kann nicht parieren, blutet 3, Abzug −25": "+12h 2np 3bl (-25)",
    "Foe is stunned 3 rnds. and cannot parry for 1 rnd.": "3st 1np",
    "stunned and unable to parry for two rounds": "2np",
    "stunned 3 rounds, no parry 1 round": "3st 1np",
    "stunned 2 rounds (no parry), 3 hits": "+3h 2np",
    "3 Runden benommen, 1 Runde keine Parade": "3st 1np",
    "benommen 3 Runden, keine Parade 1 Runde": "3st 1np",
    "Foe must parry next round at -20. +3 hits.": "+3h 1p 1(-20)",
    "must parry 2 rounds, at -20": "2p (-20)",
    "Er muss 2 Runden mit -10 parieren": "2p 2(-10)",
    "2π(-15) +4H": "+4h 2p 2(-15)",
    "Foe takes 2 hits per round and is at -10 for 3 rounds; add +10 to your next swing": "2bl 3(-10) (+10)",
    "hits+11, bleed3, -15": "+11h 3bl (-15)",
    "5 hits 2 rounds of stun": "+5h 2st",
    "stunned 2 rounds 5 hits": "+5h 2st",
    "15, stunned 2, bleeds 3": "+15h 2st 3bl",
    "3 bleeding 5 hits": "+5h 3bl",
    "+3h stunned 2 rounds (-10) 2(-5)": "+3h 2st (-10) 2(-5)",
    "knocked down, knocked out, dies in 6 rounds": "prone out 6die",
    "bewusstlos, stirbt nach sechs Runden": "out 6die",
    "Foe dies instantly.": "dead",
    "+2 hits, foe drops his weapon": "+2h drop",
    "Waffe zerbricht, 1 Runde benommen": "1st break",
    "stunned 2 rounds!": "2st",
    "down for 3 rounds": "3dn",
}


@pytest.mark.parametrize("text", WORDED)
def test_the_words_of_the_books_are_read(text):
    assert parse_typed_wound(text) == parse_wound(WORDED[text])


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("+3 hits, arm broken", "arm"),
        ("+3 hits, stunned", "stunned"),
        ("+3 hits, unable to parry", "unable"),
        ("knocked out for 3 rounds", "for"),
        ("dies in 3 days", "days"),
        ("not stunned 2 rounds", "not"),
        ("5 Treffer, wenn ohne Helm", "wenn"),
        ("the foe", "the"),
    ],
)
def test_no_part_is_dropped_in_silence(text, word):
    with pytest.raises(Invalid, match=f"“{word}"):
        parse_typed_wound(text)


PARTS = {
    "+7 hits": "+7h",
    "stunned 2 rounds": "2st",
    "3 hits/rnd": "3bl",
    "at -25": "(-25)",
    "-10 for 4 rounds": "4(-10)",
    "muss 1 Runde parieren": "1p",
    "knocked down": "prone",
    "dies in 5 rounds": "5die",
}


@given(
    st.lists(st.sampled_from(list(PARTS)), min_size=1, unique=True), st.sampled_from([", ", ". ", " and "])
)
def test_the_parts_count_in_any_order(parts, between):
    assert parse_typed_wound(between.join(parts)) == summed([parse_wound(PARTS[part]) for part in parts])
