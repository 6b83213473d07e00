"""A player's replay."""

import string

import pytest
from textual import events

from tests.support.screen import do, new_save, showing
from tests.support.secrets import SECRET_DEEDS, SECRETS, Seated, pair
from tracker.core.library.library import Library
from tracker.core.session.seating import guest_session
from tracker.features.guests.ui.guest_screens import WaitingScreen
from tracker.features.review.playback import GuestPlayback
from tracker.features.review.ui.review import GuestReviewScreen

KNOWN = ("wound Bera 9h", "attack Bera Orc roll=95 mod=60 crit=40 force=yes", "next round", "wound Ylva dead")
SECRET_FALL = ("attack Ghost Beryl roll=95 mod=100 crit=40 force=yes", "wound Beryl dead")


def two_fights():
    plain, secret, seat = pair()
    secret.do("note The bridge will fall", "set Orc notes=Coward morale=3")
    for game in (plain, secret):
        game.do(*KNOWN)
    return plain, secret, seat


async def pictures(session):
    async with showing(lambda: GuestReviewScreen(session), (100, 30), guest=True) as screen:
        taken = []
        for script in ("right", "n", "enter", ".", "end", "left", "j 2 enter", "j 99 enter", "g", "?"):
            await screen.press(script)
            taken.append(screen.app.export_screenshot())
            await screen.press("escape")
        assert "Bera hits Orc" in screen.text
    return taken


async def test_secrets_change_nothing():
    plain, secret, seat = two_fights()
    secret.do(*(line for line in SECRETS if "Ylva" not in line))
    assert await pictures(Seated(plain, seat)) == await pictures(Seated(secret, seat))


def test_the_timeline_marks_only_what_was_seen():
    plain, secret, seat = two_fights()
    secret.do(*SECRET_FALL, *(f"{deed} force=yes" for deed in SECRET_DEEDS if "Beryl" not in deed))
    stops = GuestPlayback(Seated(secret, seat)).stops
    assert stops == GuestPlayback(Seated(plain, seat)).stops
    assert [stop.mark for stop in stops] == [None, None, "critical", "round", "death"]


@pytest.mark.parametrize("guest", [True, False])
async def test_no_key_leads_to_a_file_or_another_screen(home, guest):
    session = guest_session(new_save(*KNOWN, encounter="skirmish"), Library(), "Bera")
    async with showing(lambda: GuestReviewScreen(session), guest=guest) as screen:
        before, files = screen.text, set(home.rglob("*"))
        for key in set(string.ascii_letters + string.punctuation) - set("qgjnN?.,_"):
            screen.app.post_message(events.Key(key, key))
        assert await screen.press("ctrl+p escape") == before
        assert files == set(home.rglob("*"))


async def test_it_opens_on_top_and_outlasts_a_fight_that_goes_on():
    session = guest_session(path := new_save(*KNOWN, encounter="skirmish"), Library(), "Bera")
    async with showing(lambda: WaitingScreen("Below"), guest=True) as screen:
        screen.app.call_later(lambda: screen.app.push_screen(GuestReviewScreen(session, on_top=True)))
        assert "replay 0/4" in await screen.settled()
        do(path, "undo", "wound Bera 1h")
        session.refresh()
        assert "replay 4/4" in await screen.press("end")
        assert "Below" in await screen.press("escape")


@pytest.mark.parametrize("size", [(40, 20), (90, 14)])
async def test_a_phone_shows_the_story(size):
    session = guest_session(new_save(*KNOWN, encounter="skirmish"), Library(), "Bera")
    async with showing(lambda: GuestReviewScreen(session), size, guest=True) as screen:
        assert "Bera hits Orc" in await screen.press("right right")
        assert "Ylva dies" in await screen.press("end")
