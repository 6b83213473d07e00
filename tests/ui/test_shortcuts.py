"""What is done for speed gives the same as the long way."""

from pathlib import Path

import pytest

from tests.support.played import random_fight
from tests.support.screen import new_save
from tests.support.terminal import DOWN, ENTER, ESC, OVERROLL, RIGHT, Pty
from tracker.fight import order
from tracker.session.overview import Overview
from tracker.store.save import Save
from tracker.ui.panes.cards import CardsPane


@pytest.mark.parametrize("stride", [1, -1, 7])
def test_an_outlook_built_on_another_has_the_same_order(stride):
    history, outlook = Save(Path(__file__).parents[1] / "formats" / "1" / "ambush.toml").history, None
    for n in range(len(history) + 1)[::stride]:
        outlook = Overview(history.at(n), before=outlook)
        assert outlook.order == order.order(outlook.fight)


@pytest.mark.parametrize("seed", range(6))
def test_cards_camps_and_morale_that_are_kept_are_those_of_a_fresh_look(seed):
    history, outlook, pane = random_fight(seed), None, CardsPane()
    for n in range(len(history) + 1):
        outlook, fresh = Overview(history.at(n), before=outlook), Overview(history.at(n))
        assert (outlook.camps, outlook.morale) == (fresh.camps, fresh.spirits)
        other = CardsPane()
        other.choose(pane.who, pane.slider)
        assert ink(pane.draw(outlook, 100, 200)) == ink(other.draw(fresh, 100, 200))


def ink(lines):
    return [[(span.text, span.tone) for span in line] for line in lines]


def test_a_patched_screen_is_what_a_whole_paint_gives():
    with Pty([*OVERROLL, "play", str(new_save("add 竜の王 side=orcs hits=50"))], cols=100, rows=30) as app:
        app.wait_for("Quit")
        for key in (RIGHT, RIGHT, DOWN, "?", ESC, ":", "note 竜 e\u0301 x", ENTER, "g", "竜", ENTER, "u"):
            app.send(key)
            app.settle(0.15)
        app.wait_for("Undo")
        app.settle(0.3)
        patched = app.text
        app.resize(101, 30)
        app.settle(0.3)
        app.resize(100, 30)
        app.wait_for(lambda app: app.text == patched, timeout=10)
