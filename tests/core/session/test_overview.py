"""An overview says the same as the rules that the engine asks."""

import pytest

from tests.support.played import random_fight
from tracker.core.fight import order
from tracker.core.fight.visibility.state import View
from tracker.core.session.overview import Overview


@pytest.mark.parametrize("seed", range(3))
def test_those_waiting_on_the_screen_are_those_for_whom_the_engine_waits(seed):
    history = random_fight(seed)
    fights = [fight for n in range(len(history) + 1) if not (fight := history.at(n)).ended]
    waiting = [order.waiting(fight) for fight in fights]
    assert [Overview(View(fight, {})).waiting for fight in fights] == waiting
    assert any(waiting)
