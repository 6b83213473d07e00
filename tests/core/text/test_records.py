"""The GM's sentences for every kind of record."""

import pytest

from tests.support.fights import Game
from tests.support.paths import FORMATS
from tracker.core.fight.history import History
from tracker.core.store.reader import read_save
from tracker.core.text.records import describe_record

SAVES = sorted(FORMATS.glob("[0-9]*/*.toml"))


@pytest.mark.parametrize("path", SAVES, ids=lambda path: path.stem)
def test_a_record_can_be_described_before_it_is_appended(path):
    saved = read_save(path, path.read_bytes()).history
    history = History(saved.opening)
    for record in saved.records:
        assert describe_record(history, record)[0]
        history.append(record)


def test_a_newcomer_is_named_before_its_record_is_appended():
    game = Game()
    game.do("add Wolf hits=20 side=pack")
    sentences = describe_record(History(game.history.opening), game.history[1])
    assert sentences == ["Wolf joins the fight. The side is “pack”."]
