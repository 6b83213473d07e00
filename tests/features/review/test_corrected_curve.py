import pytest

from tests.support.played import played
from tracker.core.fight.seats import GAME_MASTER
from tracker.features.review.progress import fight_progress


@pytest.mark.parametrize(("correction", "taken"), [("void 1", 0), ("amend 1 wound Bera +5h", 5)])
def test_the_curve_shows_a_wound_as_it_was_corrected(correction, taken):
    history = played("wound Bera +50h dead", "next round", "next round", correction)
    bera = fight_progress(history, GAME_MASTER).combatants[0]
    assert bera.left == [bera.hits, *[bera.hits - taken] * 3]
