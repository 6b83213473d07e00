"""What the GM's status line has to say."""

import pytest

from tests.support.fights import Game
from tracker.core.fight.visibility.state import View
from tracker.core.session.overview import Overview
from tracker.ui.board.game_master import status_line
from tracker.ui.board.models.reminders import Reminders, has_volley, reminders, yet_to_act


def overview_after(*lines):
    game = Game("skirmish")
    game.do(*lines)
    return Overview(View(game.fight, {}))


def test_the_declaration_names_who_has_declared_and_who_lacks_a_target():
    lines = ("declare Bera target=Mage", "next", "wound Mage dead", "next round", "declare Ylva target=Orc")
    assert reminders(overview_after(*lines)) == Reminders([], False, ["foes"], ["Bera"], ["Ylva"])
    assert reminders(overview_after(*lines, "next")) == Reminders([], False, ["foes"], [], [])


@pytest.mark.parametrize("action", ["pickup weapon=sword", "move", "hold"])
def test_an_action_without_a_target_needs_no_new_one(action):
    lines = ("declare Bera target=Mage", "next", "wound Mage dead", "weapon Bera sword dropped=yes")
    assert reminders(overview_after(*lines, "next round", f"declare Bera {action}")).without_target == []


def test_an_ended_fight_has_no_reminders():
    assert reminders(overview_after("wound Orc,Mage dead")).decided
    assert reminders(overview_after("wound Mage dead", "end")) == Reminders([], False, [], [], [])


def test_a_volley_needs_a_target_and_a_round_that_has_begun():
    assert not has_volley(overview_after("next"))
    assert not has_volley(overview_after("declare Orc target=Bera"))
    assert has_volley(overview_after("declare Orc target=Bera", "next"))


def test_those_who_have_acted_or_cannot_are_not_yet_to_act():
    assert yet_to_act(overview_after("wound Mage 1st", "attack Bera Orc roll=10")) == ["Orc", "Ylva"]


@pytest.mark.parametrize(
    ("lines", "start"),
    [
        (["wound Orc,Mage dead"], "No foe fights on"),
        (["add Cow hits=9 side=neutral", "wound Orc,Mage dead"], "No foe fights on"),
        (["wound Bera,Ylva out"], "The party is beaten"),
        (["wound Bera,Ylva,Orc,Mage dead"], "The party is beaten"),
        (["add Cow hits=9 side=neutral", "wound Cow dead"], "Everyone declares"),
        (["add Wolf hits=9 side=foes arrives=3", "wound Orc,Mage dead"], "Everyone declares"),
    ],
)
def test_the_status_line_says_who_has_won(lines, start):
    assert status_line(overview_after(*lines), str).plain.startswith(start)


def test_a_neutral_who_is_listed_first_is_not_the_party():
    overview = overview_after("set Bera,Ylva player=no", "set Bera side=neutral", "set Ylva side=foes")
    assert overview.party_sides == {"foes"}
