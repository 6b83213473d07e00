"""An action that lapses through a hindrance is announced once, when its step goes by."""

import pytest

from tests.support.fights import CASES, LIBRARY
from tracker.core.library.encounters import load_encounter
from tracker.core.session.confirmations import news_in
from tracker.core.session.session import Session

SPELL = ("declare Mage spell spell=Sleep target=Bera", "declare Ylva hold")


def news_after_each(*lines):
    session = Session.in_memory(load_encounter(CASES / "skirmish.toml", LIBRARY), LIBRARY, seed=1)
    return [" ".join(news_in(session, session.apply(line))) for line in lines]


@pytest.mark.parametrize("command", ["next", "next round"])
def test_a_spell_is_lost_to_a_wound_that_takes_hold_as_the_step_ends(command):
    news = news_after_each(*SPELL, 'attack Bera Mage roll=50 result=1AS effect="1p"', command)
    assert news == ["", "", "", "Mage must parry: the spell is lost."]


def test_a_wound_costs_no_action_in_its_own_step():
    assert news_after_each('attack Bera Orc roll=50 result=1AS effect="1st"', "next") == ["", ""]


def test_the_loss_is_told_when_its_step_ends_and_only_then():
    news = news_after_each("wound Orc 2st", "declare Ylva spell spell=Sleep", "next", "next", "next")
    assert news == ["", "", "", "Orc is stunned: the attack is lost.", ""]


def test_an_attack_that_ends_the_declaration_can_skip_a_step():
    news = news_after_each("declare Orc move", "wound Orc 2dn", "attack Bera Mage roll=10")
    assert news[-1] == "Orc is down: the move is lost."


def test_those_who_share_a_hindrance_share_a_sentence():
    news = news_after_each("wound Orc,Mage 1st", "next round")
    assert news[-1] == "Orc and Mage lose their actions (stunned)."


def test_the_dead_and_those_who_hold_lose_nothing():
    news = news_after_each("wound Orc dead", "declare Mage hold", "wound Mage 1st", "next round")
    assert news[-1] == ""
