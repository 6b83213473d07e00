"""A fight that the GM may only be trying out stays behind the curtain."""

import pytest

from tests.features.guests.test_curtain import BEHIND, move, sees
from tests.support.screen import do, new_save, showing, starting
from tracker.core.library.library import Library
from tracker.core.session.seating import guest_session
from tracker.core.session.session import Session
from tracker.features.guests.curtain import Curtain
from tracker.features.guests.presence import Guest, present
from tracker.features.guests.seats import Follower
from tracker.features.guests.ui.guest_screens import WaitingScreen, stay_at


def under_way():
    return new_save("next", "next round", encounter="skirmish")


async def play(screen, path):
    screen.app.call_later(screen.app.play, path)
    await screen.until("Round")


@pytest.mark.parametrize("make", [under_way, lambda: Session.open(under_way(), Library()).branch(2)])
async def test_a_rehearsal_or_a_branch_is_shown_only_at_the_gms_word(make):
    path, follower = make(), Follower(Library(), "Bera")
    with present(Library().seats, Guest("Bera")):
        async with starting() as screen:
            await play(screen, path)
            await screen.until("K raises it")
            await screen.press("space")
            assert sees(follower) == BEHIND
            await screen.press("escape K")
            assert sees(follower) == path


@pytest.mark.parametrize("watched", [True, False])
async def test_a_fight_that_the_gm_leaves_stays_in_view_only_if_it_had_a_seat(watched):
    path = new_save(encounter="skirmish")
    async with starting() as screen:
        await play(screen, path)
        await screen.elsewhere("next")
        if watched:
            with present(Library().seats, Guest("Bera")):
                await screen.until("● Bera")
        await screen.press("Q")
        assert sees(Follower(Library(), "Bera")) == (path if watched else BEHIND)
        await play(screen, path)
        assert sees(Follower(Library(), "Bera")) == (path if watched else BEHIND)


async def test_a_seat_that_was_given_the_fight_has_the_curtain_once_it_is_lowered():
    path = new_save(encounter="skirmish")
    async with showing(lambda: WaitingScreen(""), guest=True) as screen:
        screen.app.call_later(stay_at, screen.app, guest_session(path, Library(), "Bera"))
        await screen.until("Orc")
        move(path, down=True)
        assert "Orc" not in await screen.until(BEHIND)
        do(path, "next")
        await screen.until("Orc")


async def test_a_seat_that_was_given_a_new_fight_waits_once_the_gm_has_it_on_the_screen():
    path = new_save(encounter="skirmish")
    curtain = Curtain(guest_session(path, Library(), "Bera"))
    assert not curtain.is_lowered  # a script has no screen on which to raise it
    with present(Library().seats, Guest("Bera", fight=str(path.resolve()))):
        async with starting() as screen:
            await play(screen, path)
            await screen.until("K raises it")
            assert curtain.is_lowered
            await screen.press("Q")
            assert curtain.is_lowered
            await play(screen, path)
            await screen.until("K raises it")
            await screen.press("space")
            assert not curtain.is_lowered
