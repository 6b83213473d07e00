"""What the GM's status line has to say."""

from tests.support.fights import Game
from tracker.fight.visibility.state import View
from tracker.session.overview import Overview
from tracker.session.reminders import Reminders, has_volley, reminders, yet_to_act


def overview_after(*lines):
    game = Game("skirmish")
    game.do(*lines)
    return Overview(View(game.fight, {}))


def test_the_declaration_names_who_has_declared_and_who_lacks_a_target():
    lines = ("declare Bera target=Mage", "next", "wound Mage dead", "next round", "declare Ylva target=Orc")
    assert reminders(overview_after(*lines)) == Reminders([], False, ["foes"], ["Bera"], ["Ylva"])
    assert reminders(overview_after(*lines, "next")) == Reminders([], False, ["foes"], [], [])


def test_an_ended_fight_has_no_reminders():
    assert reminders(overview_after("wound Orc,Mage dead")).decided
    assert reminders(overview_after("wound Mage dead", "end")) == Reminders([], False, [], [], [])


def test_a_volley_needs_a_target_and_a_round_that_has_begun():
    assert not has_volley(overview_after("next"))
    assert not has_volley(overview_after("declare Orc target=Bera"))
    assert has_volley(overview_after("declare Orc target=Bera", "next"))


def test_those_who_have_acted_or_cannot_are_not_yet_to_act():
    assert yet_to_act(overview_after("wound Mage 1st", "attack Bera Orc roll=10")) == ["Orc", "Ylva"]
