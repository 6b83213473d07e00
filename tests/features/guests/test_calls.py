"""The GM's resolver asks a connected player for their dice."""

import pytest

from tests.support.screen import new_save
from tracker.core.base.errors import Invalid
from tracker.core.library.library import Library
from tracker.core.session.resolver.resolver import Resolver
from tracker.core.session.seating import guest_session
from tracker.core.session.session import Session
from tracker.features.guests.calls import Callee, Caller

SLEEP = "spell Mage Doze effect=sleep resistible=yes"


class Table:
    """The GM with an open resolver, and the players of Bera and Ylva."""

    def __init__(self, command, *lines, rolling=False):
        path = new_save(*lines, encounter="skirmish")
        self.gm = Session.open(path, Library())
        self.gm.connected = frozenset({"bera", "ylva"})
        self.resolver, self.caller = Resolver(self.gm, command, rolling=rolling), Caller(self.gm)
        self.bera, self.ylva = (Callee(guest_session(path, Library(), name)) for name in ("Bera", "Ylva"))
        self.look()

    def look(self):
        if die := self.caller.answer(self.resolver.resolution):
            self.resolver.receive(die)
        self.caller.follow(self.resolver.resolution)

    def answer(self, text):
        (call,) = self.bera.calls()
        self.bera.answer(call, text)
        self.look()
        return call.prompt


@pytest.mark.parametrize(
    ("command", "prompt"),
    [
        ("resist Bera level=5", "Resistance roll"),
        ("cast Mage Doze targets=Bera", "Resistance roll"),
        ("conflict Bera Orc", "Skill roll"),
        ("move Bera difficulty=hard", "Manoeuvre roll"),
        ("flee Bera from=Orc", "Manoeuvre roll"),
        ("hazard Bera fall critical=CK", "Critical roll"),
        ("heal Ylva 3d10+2 by=Bera", "Roll 3d10 without the +2"),
        ("attack Orc Bera roll=90 push=resisted", "Resistance roll"),
    ],
)
def test_whatever_die_is_a_players_goes_to_that_seat_alone(command, prompt):
    table = Table(command, SLEEP, "wound Ylva 20h")
    assert table.ylva.calls() == []
    assert table.answer("23") == prompt
    assert [die.face for _question, die in table.resolver.resolution.answers.used] == [23]
    assert table.bera.calls() == []


def test_an_open_ended_roll_goes_on_and_the_tracker_rolls_if_asked_even_for_own_dice():
    table = Table("resist Bera level=5", "fight own_dice=party")
    table.answer("97")
    assert table.answer("") == "Resistance roll: the next die"
    while table.bera.calls():
        table.answer("")
    roll = table.resolver.resolution.record.event.resistances[0].roll
    assert (roll.dice[0], roll.auto[0]) == (97, 1)


def test_foes_who_play_themselves_leave_a_connected_player_the_resistance_roll():
    table = Table("cast Mage Doze targets=Orc,Bera", SLEEP, rolling=True)
    table.answer("50")
    orc, bera = table.resolver.resolution.record.event.resistances
    assert (orc.roll.auto[0], bera.roll.dice, bera.roll.auto) == (0, (50,), ())


def test_a_late_answer_goes_to_no_other_question():
    table = Table("resist Bera,Ylva level=5")
    (call,) = table.bera.calls()
    table.resolver.answer("40")
    table.bera.answer(call, "90")
    table.look()
    table.look()
    assert table.resolver.question.who == "ylva"


def test_a_die_that_cannot_have_fallen_is_refused_at_the_seat():
    table = Table("resist Bera level=5")
    with pytest.raises(Invalid, match="not on a d100"):
        table.answer("101")
    assert table.bera.calls()


def test_a_call_has_none_of_the_foes_numbers():
    calls = [Table("cast Mage Doze targets=Bera", SLEEP, f"set Mage level={level}") for level in (1, 20)]
    weak, strong = (table.bera.calls()[0]._replace(id="", fight="") for table in calls)
    assert weak == strong


@pytest.mark.parametrize(
    "command",
    [
        "cast Mage Doze targets=Bera",
        "conflict Bera Mage",
        "attack Mage Bera roll=90 push=resisted weapon=axe reveal=no",
        "attack Bera Mage roll=90",
    ],
)
def test_no_call_tells_of_a_hidden_foe(command):
    table = Table(command, SLEEP, "weapon Mage axe table=yardstick ob=90 kind=melee", "set Mage hidden=yes")
    assert table.resolver.question.who == "bera"
    assert table.bera.calls() == []


def test_nothing_is_left_once_the_resolver_is_closed():
    table = Table("resist Bera level=5")
    table.answer("97")
    table.caller.follow(None)
    assert table.bera.calls() == []
    assert not any(Library().seats.iterdir())
