"""The curtain, as the seats that follow the GM meet it."""

import json

import pytest
from attrs import evolve

from tests.support.fights import opening
from tests.support.screen import do, new_save
from tracker.cli.main import main
from tracker.core.library.library import Library
from tracker.core.session.seating import guest_session
from tracker.core.session.session import Session
from tracker.core.store import save
from tracker.features.guests.curtain import Curtain
from tracker.features.guests.seats import Follower

BEHIND = "The GM is preparing the fight."


def opened(*lines):
    Library().make_current(path := new_save(*lines, encounter="skirmish"))
    return path


def move(path, *, down):
    Curtain(Session.open(path, Library())).move(down=down)


def sees(follower):
    if follower.session:
        follower.session.refresh()  # as its screen does
    follower.follow()
    return follower.waiting_for or follower.session.path


@pytest.mark.parametrize("names", [None, "Bera", "Nobody", "Bera,Nobody", "Orc"])
def test_behind_it_every_seat_is_told_the_same_and_nothing_ever_changes(names):
    path, follower = opened(), Follower(Library(), names)
    assert sees(follower) == BEHIND
    do(path, "remove Bera", "add Nobody like=Ylva", "fight title=Dragon", "wound Ylva 5h")
    assert not follower.follow()
    opened("fight title=Another")
    assert not follower.follow()


def test_it_goes_up_and_down_at_the_gms_word_for_that_fight_alone():
    path, follower = opened(), Follower(Library(), "Bera")
    for down in (False, True, False):
        move(path, down=down)
        assert sees(follower) == (BEHIND if down else path)
    opened()
    assert sees(follower) == BEHIND


@pytest.mark.parametrize("line", ["next", "next round", "attack Orc Bera roll=10", "end"])
def test_it_rises_with_the_first_round_even_if_it_was_lowered_by_hand(line):
    path, follower = opened(), Follower(Library(), None)
    move(path, down=True)
    assert sees(follower) == BEHIND
    do(path, line)
    assert sees(follower) == path


def test_no_undo_lowers_it():
    path = opened("next", "undo")
    assert sees(Follower(Library(), None)) == path


def test_lowered_in_mid_fight_it_stays_down():
    path, follower = opened("next"), Follower(Library(), "Bera")
    assert sees(follower) == path
    move(path, down=True)
    do(path, "next round")
    assert sees(follower) == BEHIND
    move(path, down=False)
    assert sees(follower) == path
    assert follower.session.fight.round == 2


def test_it_stays_down_while_the_gm_moves_it_in_another_fight():
    path = opened("next")
    move(path, down=True)
    move(opened(), down=False)
    Library().make_current(path)
    assert sees(Follower(Library(), None)) == BEHIND


def test_a_save_without_the_key_opens_with_it_up():
    path = Library().fresh_save_path("old")
    save.create(path, evolve(opening("skirmish"), curtain=False))
    assert "curtain" not in path.read_text()
    Library().make_current(path)
    assert sees(Follower(Library(), None)) == path


def test_a_new_fight_at_an_old_path_opens_behind_it():
    path = opened()
    move(path, down=False)
    path.unlink()
    assert main(["new", str(path), "--from", "ambush-at-the-ford"]) == 0
    assert sees(Follower(Library(), None)) == BEHIND


def test_a_script_moves_it(capsys):
    assert main(["curtain", "up"]) == 2
    assert "No fight has been opened" in capsys.readouterr().err
    path = opened()
    before = path.read_bytes()
    for words, place in (([], "down"), (["up"], "up"), ([], "up"), (["down"], "down")):
        assert main(["curtain", *words, "--json"]) == 0
        assert json.loads(capsys.readouterr().out) == {"curtain": place}
    assert path.read_bytes() == before


@pytest.mark.parametrize("names", [None, "Bera"])
@pytest.mark.parametrize(
    "prepared",
    [
        ["set Mage hidden=yes"],
        ["remove Mage"],
        ["set Mage alias=Shape"],
        ["set Mage hidden=yes", "add Dragon like=Orc", "parry Bera 5", "remove Dragon"],
        ["set Mage hidden=yes", "add Dragon like=Orc", "undo"],
    ],
)
def test_who_was_there_behind_it_is_in_no_log_and_no_replay(names, prepared):
    session = guest_session(opened("declare Bera target=Orc", *prepared, "next"), Library(), names)
    log = session.log()
    told = [sentence for entry in log.told.values() for sentence in entry.sentences]
    seen = [one.name for n in range(len(log.told) + 1) for one in session.view(n).fight.combatants]
    assert "Orc" in seen
    assert not [text for text in (*told, *seen) if "Mage" in text or "Dragon" in text]


def test_who_goes_once_the_first_round_has_begun_is_told():
    session = guest_session(opened("next", "set Mage hidden=yes"), Library(), "Bera")
    assert list(session.log()[-1].sentences) == ["Mage is gone."]
    assert "mage" in session.view(0).fight.roster
