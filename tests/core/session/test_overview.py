"""An overview that reuses the one before it is the same as a fresh one."""

import pytest

from tests.support.played import random_fight
from tracker.core.fight import order
from tracker.core.fight.visibility.state import View
from tracker.core.session.overview import Overview


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("stride", [1, -1, 7])
def test_what_is_taken_from_an_earlier_overview_is_still_right(seed, stride):
    history, overview = random_fight(seed), None
    for n in range(len(history) + 1)[::stride]:
        view = View(history.at(n), {})
        overview, fresh = Overview(view, before=overview), Overview(view)
        assert overview.order == order.order(view.fight)
        assert (overview.camps, overview.morale) == (fresh.camps, fresh.morale)
