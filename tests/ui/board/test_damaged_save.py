"""The GM's screen, when its save is changed from outside."""

from tests.support.saves import notes, seat_at
from tests.support.screen import playing
from tracker.core.library.library import Library


async def test_an_older_copy_is_reported_and_one_key_restores_the_fight():
    async with playing("note one") as screen:
        path = screen.session.path
        old = path.read_bytes()
        await screen.elsewhere("note two")
        path.write_bytes(old)
        await screen.settled()
        assert "It ends at record 1, and the fight was at record 2." in screen.dialog
        await screen.press("r")
        assert notes(seat_at(path)) == notes(screen.session) == ["one", "two"]
        assert not screen.dialog


async def test_quitting_does_not_lose_a_fight_whose_save_is_gone():
    async with playing("note one") as screen:
        (path := screen.session.path).unlink()
        assert "The save is gone" in await screen.settled()
        assert "lose the fight" in await screen.press("escape q")
        await screen.press("w")
        assert screen.finished
    assert notes(seat_at(path)) == ["one"]


async def test_the_screen_follows_its_save_into_the_archive():
    async with playing() as screen:
        archived = Library().toggle_archived(screen.session.path)
        assert "has been moved" in await screen.settled()
        assert screen.session.path == archived == Library().current_fight()
