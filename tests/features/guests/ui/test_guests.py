"""A player's screen and the table's display, played by their keys."""

import re
import string
from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest
from textual import events
from textual.keys import _character_to_key

from tests.support.screen import do, new_save, playing, showing
from tracker.core.commands.verbs import parse_command
from tracker.core.library.library import Library
from tracker.core.session.seating import guest_session
from tracker.core.session.session import Session
from tracker.features.guests.curtain import Curtain
from tracker.features.guests.ui.display.screen import DisplayScreen
from tracker.features.guests.ui.guest_screens import WaitingScreen, follow_the_gm
from tracker.features.guests.ui.player.screen import PlayerScreen
from tracker.ui.modals.base import BaseModal

HER_TURN = ("declare Orc,Mage hold", "declare Bera target=Orc", "next")


def seated(*lines, names="Bera", size=(80, 24)):
    session = guest_session(new_save(*lines, encounter="skirmish"), Library(), names)
    return showing(lambda: (PlayerScreen if names else DisplayScreen)(session), size, guest=True)


@asynccontextmanager
async def following(names):
    async with showing(lambda: WaitingScreen(""), guest=True) as screen:
        screen.app.call_later(follow_the_gm, screen.app, names)
        await screen.settled()
        yield screen


def opened(*lines):
    path = new_save(*lines, encounter="skirmish")
    Curtain(Session.open(path, Library())).move(down=False)
    Library().make_current(path)
    return path


async def as_player(screen, line):
    guest_session(screen.session.save.path, Library(), "Bera").apply(parse_command(line))
    return await screen.settled()


async def test_a_player_declares_for_each_of_their_characters():
    async with seated(names="Bera,Ylva") as screen:
        await screen.press("t enter right right down t Ma enter p 15 enter")
        assert screen.show("Bera")["parries"] == [{"points": 10, "against": "Orc"}]
        assert screen.show("Ylva")["parries"] == [{"points": 15, "against": "Mage"}]
        await screen.elsewhere("wound Ylva out", "next round")
        assert "Bera: melee" in screen.text
        await screen.press("space")
        assert screen.combatant("Bera").turn.declared


@pytest.mark.parametrize("comma", ["", ","])
async def test_wrong_dice_are_refused_and_right_ones_are_shown(comma):
    async with seated(*HER_TURN) as screen:
        assert "Roll your attack" in screen.text
        assert "too many dice" in await screen.press("50,43 enter")
        assert "one attack's roll" in await screen.press("escape 50/43 enter")
        assert "✗" in await screen.press("escape 101 enter")
        assert "Type the next die" in await screen.press("escape 97 enter")
        assert "The GM has your 97 + 43" in await screen.press(f"{comma}43 enter")
        await screen.press("42 enter")
        await screen.elsewhere("attack Bera")
        assert screen.last["roll"] == (97, 43)
        assert screen.last["criticals"][0]["line"] == 42 - 20


async def test_dice_serve_for_a_spell():
    spell = ("spell Bera Sleep failure=5", "declare Bera spell spell=Sleep target=Orc")
    async with seated(*spell, "declare Orc,Mage,Ylva hold", "next") as screen:
        await screen.press("98 enter")
        await screen.elsewhere("cast Bera Sleep")
        assert screen.session.history.records[-1].event.roll.dice == (98,)


async def test_a_player_is_not_promised_a_db_that_depends_on_a_secret_weapon():
    async with seated("declare Bera target=Orc", "parry Bera 20") as screen:
        assert re.search(rf"DB +{screen.combatant('Bera').sheet.db + 20}\?", screen.text), screen.text


@pytest.mark.parametrize(("waited", "enters"), [(0.2, 2), (3, 1)])
async def test_the_gm_sees_who_has_declared_and_gets_the_dice(monkeypatch, waited, enters):
    clock = SimpleNamespace(monotonic=lambda: 0)
    monkeypatch.setattr("tracker.core.session.resolver.resolver.time", clock)
    async with playing("declare Orc,Mage hold", encounter="skirmish") as screen:
        assert "Declared: Bera." in await as_player(screen, "declare Bera target=Orc")
        await screen.press("u")
        assert isinstance(screen.app.screen, BaseModal)
        await screen.press("escape")
        await screen.elsewhere("next")
        await screen.press("space")
        assert "87" in await as_player(screen, "dice Bera roll=87 crit=42")
        clock.monotonic = lambda: waited
        for _enter in range(enters):  # one that comes at once was meant to roll
            assert screen.last["kind"] == "dice"
            await screen.press("enter")
        assert screen.last["roll"] == (87,)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("remove Bera", "Your character is not in this fight."),
        ("wound Bera out", "Bera is out of the fight."),
        ("end", "The fight is over."),
    ],
)
async def test_a_player_who_cannot_act_is_told_why(line, said):
    async with seated(size=(100, 24)) as screen:
        assert said in await screen.elsewhere(line)
        assert "✗ " + said in await screen.press("space t a right")
        assert len(screen.session.history) == 1


async def test_a_player_follows_the_gm_from_fight_to_fight():
    async with following("Odo,Ada") as screen:
        assert "Waiting for the GM to open a fight." in screen.text
        path = opened()
        await screen.until("bring Odo,Ada into the fight")
        do(path, "add Odo like=Bera")
        await screen.until("Skirmish · Odo ")
        await screen.elsewhere("set Odo rename=Otto", "add Ada like=Ylva")
        await screen.until(lambda: "Ada" in screen.text.split("\n")[0])
        await screen.press("right")
        assert screen.show("Otto")["parries"]
        opened("fight title=Second", "add Ada like=Bera")
        await screen.until("Second · Ada")


@pytest.mark.parametrize("names", ["Bera", None])
async def test_no_other_key_does_anything(names, home):
    async with seated(*HER_TURN, names=names) as screen:
        before, files = screen.text, {path: path.stat().st_mtime_ns for path in home.rglob("*")}
        letters = set(string.ascii_letters + string.punctuation) - set("qgr?_")
        letters -= set("adtmnp" if names else "")  # a change of action
        controls = [f"ctrl+{each}" for each in string.ascii_lowercase if each not in "cjqz"]
        for key in (*letters, *controls):
            screen.app.post_message(events.Key(key, key if len(key) == 1 else None))
        assert await screen.settled() == before
        assert files == {path: path.stat().st_mtime_ns for path in home.rglob("*")}


async def test_the_display_keeps_to_the_newest_record():
    async with seated("wound Bera 5h", "wound Orc 60h", "declare Bera target=Orc", names=None) as screen:
        assert "✓ Bera" in screen.text
        assert "badly wounded" in screen.text
        await screen.click("Bera declares")
        assert "Round 7 begins" in await screen.elsewhere(*["next round"] * 6)


async def test_conditions_that_do_not_fit_get_a_line_on_the_display():
    async with seated("wound Orc 90h 2st 3bl prone", names=None) as screen:
        assert "near collapse, stunned, prone" in screen.text


async def test_a_target_is_chosen_by_its_looks():
    async with seated("wound Orc 60h") as screen:
        assert re.search("▶ Orc +badly wounded", await screen.press("t"))


@pytest.mark.parametrize("names", ["Bera", None])
async def test_a_guests_screen_outlasts_upheavals_and_never_names_the_hidden(names):
    async with seated("add Phantom like=Orc hidden=yes", 'set Orc rename="Ork [/"', names=names) as screen:
        assert "Ork [/" in screen.text
        for line in (
            "wound Phantom,Bera 5h",
            "set Mage hidden=yes",
            "remove Bera",
            "undo",
            "remove Ork",
            "end",
        ):
            assert "Phantom" not in await screen.elsewhere(line)
            assert "Phantom" not in await screen.press("t") + await screen.press("escape")


@pytest.mark.parametrize("moment", ["the declaration", "the end", "the replay"])
async def test_no_key_of_a_player_leads_to_a_file_the_palette_or_another_seat(moment, home):
    def files():
        return {path: path.stat().st_mtime_ns for path in home.rglob("*") if path != session.path}

    over = () if moment == "the declaration" else (*HER_TURN, "attack Bera roll=90 crit=20", "end")
    async with seated(*over) as screen:
        app, session = screen.app, screen.session
        await screen.press("H" if moment == "the replay" else "escape")
        before = files()
        stack, records = app.screen_stack, len(session.history)
        controls = [f"ctrl+{each}" for each in string.ascii_lowercase if each not in "cqz"]
        functions = [f"f{n}" for n in range(1, 13)]
        reached = set()
        for key in sorted({*string.ascii_letters, *string.punctuation, *controls, *functions} - {"q", "["}):
            app.post_message(
                events.Key(_character_to_key(key), key) if len(key) == 1 else events.Key(key, None)
            )
            await screen.pilot.pause()
            reached.add(type(app.screen).__name__)
            while app.screen not in stack:
                await app.pop_screen()
        assert "HelpModal" in reached
        assert ("GuestReviewScreen" in reached) == bool(over)
        assert reached <= {
            "PlayerScreen",
            "GuestReviewScreen",
            "HelpModal",
            "Picker",
            "Form",
            "NumberPad",
            "TextModal",
        }
        assert (app.screen_stack, files()) == (stack, before)
        assert {record.seat for record in session.history.records[records:]} <= {"player:bera"}
