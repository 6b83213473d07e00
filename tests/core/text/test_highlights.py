"""Which words of the log stand out."""

import pytest

from tests.support.fights import Game
from tracker.core.base.language import set_language
from tracker.core.fight.seats import TABLE
from tracker.core.text.gm_log import log_entry
from tracker.core.text.player_log import PlayerLog
from tracker.core.text.sentence import highlights_of

ATTACK = 'attack Bera Orc roll=50 result=10AS effect="2st"'


def highlighted(entry):
    return [
        (text[start:end], result) for text in entry.sentences for result, start, end in highlights_of(text)
    ]


def last_highlights(*lines):
    game = Game("skirmish")
    game.do(*lines)
    return highlighted(log_entry(game.history, game.history.records[-1]))


@pytest.mark.parametrize("lines", [[ATTACK], [ATTACK.replace("10AS", "9AS"), "amend 1 result=10AS"]])
def test_hits_and_criticals(lines):
    found = last_highlights(*lines)
    assert found[0] == ("10 hits, A slash (overruled)", "hit")
    assert found[-2:] == [("A slash", "critical"), ("Stunned 2", "critical")]


def test_a_death_but_not_a_note_of_one():
    assert last_highlights("wound Mage dead") == [("Mage dies.", "fall")]
    assert last_highlights('note "Mage dies."') == []


@pytest.mark.parametrize(("language", "hits"), [("en", "2 hits"), ("de", "2 Hits")])
def test_a_name_is_never_taken_for_damage(language, hits):
    game = Game("skirmish")
    game.do(f'set Orc rename="Orc {hits}"', "attack Orc Bera roll=50 result=2")
    set_language(language)
    try:
        entry = PlayerLog(game.history, TABLE)[-1]
    finally:
        set_language("en")
    assert hits in entry.sentences[0]
    assert not highlights_of(entry.sentences[0])
    assert highlighted(entry) == [(hits, "hit")]
