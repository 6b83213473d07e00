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


@pytest.mark.parametrize(
    ("sent", "said"), [("crit=40", "40 for the critical"), ("move_roll=40", "40"), ("dice=4,6", "4 + 6")]
)
def test_only_a_criticals_die_is_said_to_be_for_the_critical(sent, said):
    assert Game("skirmish").told("declare * hold", "declare Bera melee", "next", f"dice Bera {sent}") == (
        f"Bera's player has rolled {said}."
    )
