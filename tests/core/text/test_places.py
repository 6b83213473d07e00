"""Ranks and distances in words."""

import pytest

from tests.support.fights import Game
from tracker.core.text.places import battle_line, line_in_words, reach_in_words

APART = ("set Orc away=30", "set Mage away=30 rank=back")


def skirmish(*lines):
    game = Game("skirmish")
    for line in lines:
        game.do(line)
    return game.fight


def line(fight, columns=80):
    return "".join(piece.text for piece in line_in_words(battle_line(fight), fight.setup.width, columns))


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (("set Ylva rank=front",), ""),
        (("wound Bera dead",), ""),
        ((), "Ylva behind Bera │ Orc, Mage"),
        (APART, "Ylva behind Bera ── 30 ft ── Orc in front of Mage"),
        (("set Orc away=-20", "set Ylva rank=front"), "Orc ── 20 ft ── Bera, Ylva │ Mage"),
        (("fight width=2", "set Ylva rank=front"), "Bera, Ylva │ Orc, Mage · 2 abreast"),
    ],
)
def test_the_line_says_who_stands_where_and_nothing_if_all_stand_alike(lines, words):
    assert line(skirmish(*lines)) == words


def test_a_line_without_room_counts_names_and_never_cuts_one():
    fight = skirmish("add Wolf count=3 side=foes weapons=bite:50")
    assert line(fight) == "Ylva behind Bera │ Orc, Mage, 3 × Wolf"
    assert line(fight, 26) == "Ylva behind Bera │ Orc +4"
    assert line(fight, 5) == "1 behind 1 │ 5"


def test_a_target_has_its_distance_and_what_is_in_the_way():
    fight = skirmish("set Mage away=5000")
    bera, ylva, orc, mage = (fight[who] for who in ("bera", "ylva", "orc", "mage"))
    assert reach_in_words(fight, bera, orc, bera.weapon) == ""
    assert reach_in_words(fight, bera, mage, bera.weapon) == "5000 ft, out of reach"
    assert reach_in_words(fight, bera, mage, None) == "5000 ft"
    assert reach_in_words(fight, orc, ylva, orc.weapon) == "behind the front rank"
