"""What the GM sees of the seats."""

import signal
from contextlib import ExitStack, contextmanager

import pytest

from tests.features.guests.test_curtain import move
from tests.support.screen import new_save, skirmish
from tests.support.terminal import ENTER, OVERROLL, Pty
from tracker.core.library.library import Library
from tracker.core.session.seating import guest_session
from tracker.features.guests.presence import Guest, connected, present
from tracker.features.guests.seats import Follower


@contextmanager
def seated(*guests):
    with ExitStack() as stack:
        for guest in guests:
            stack.enter_context(present(Library().seats, guest))
        yield


def top(screen):
    return screen.text.split("\n")[0]


async def test_the_gm_sees_who_is_there_has_declared_and_has_rolled():
    async with skirmish("declare Orc,Mage hold") as screen:
        before = await screen.press("K escape")
        with seated(Guest("Bera"), Guest()):
            await screen.until("● Bera  ○ Ylva  ● Display")
            assert screen.text.split("\n")[1:] == before.split("\n")[1:]
            player = guest_session(screen.session.path, Library(), "Bera")
            player.apply("declare Bera target=Orc")
            assert "✓ Bera  ○ Ylva" in await screen.settled()
            assert "● Bera  ○ Ylva" in await screen.elsewhere("next")
            player.apply("dice Bera roll=87")
            assert "◆ Bera  ○ Ylva" in await screen.settled()
        await screen.until(lambda: "Bera" not in top(screen))
        assert not any(Library().seats.iterdir())


async def test_a_full_table_fits_the_top_bar():
    names = ["Bera", "Ylva", "Hildegard", "Odo", "Thorgrimm"]
    async with skirmish(*(f"add {name} like=Bera" for name in names[2:])) as screen:
        with seated(*map(Guest, names), Guest()):
            await screen.until(lambda: top(screen).count("●") == 6)
            assert all(name[:3] in top(screen) for name in names)


async def test_a_name_that_nobody_has_is_told_to_both():
    async with skirmish() as screen:
        await screen.press("K escape")
        follower = Follower(Library(), "Ada[/")
        follower.follow()
        assert "No character in this fight is called Ada[/." in follower.waiting_for
        with seated(Guest("Bera,Ada[/")):
            await screen.until("A seat waits for Ada[/, but nobody is called so.")
            assert "● Bera  ○ Ylva  ? Ada[/" in top(screen)


async def test_only_the_seats_of_this_fight_count_and_a_given_fight_is_seen_being_prepared():
    async with skirmish() as screen:
        here, other = str(screen.session.path.resolve()), str(new_save().resolve())
        with seated(Guest("Bera", here), Guest("Ylva", other), Guest(campaign="another")):
            await screen.until("● Bera  ○ Ylva")
            assert "Display" not in screen.text
            assert "curtain" not in screen.text


@pytest.mark.parametrize(("guest", "steps_on"), [(Guest("Bera"), False), (Guest(), True)])
async def test_space_lets_waiting_players_declare_first(guest, steps_on):
    async with skirmish("declare Orc,Mage,Bera,Ylva hold") as screen:
        with seated(guest):
            await screen.until("The curtain is down; K raises it.")
            assert "K raises it" not in await screen.press("space enter" if steps_on else "space")
            assert (screen.last["kind"] != "declare") == steps_on
            assert "K raises it" in await screen.press("K")


def test_a_killed_seat_is_gone():
    with Pty([*OVERROLL, "join", "--as", "Bera"]) as player:
        player.wait_for("Waiting for the GM")
        assert connected(Library().seats) == [Guest("Bera")]
        player.process.send_signal(signal.SIGKILL)
        player.process.wait(10)
        assert connected(Library().seats) == []
        assert not any(Library().seats.iterdir())


@pytest.mark.parametrize("text", ["", "[]", '{"characters": 5}', '{"other": "x"}'])
def test_a_damaged_seat_file_is_passed_over(text):
    with seated(Guest("Bera")):
        next(Library().seats.iterdir()).write_text(text)
        assert connected(Library().seats) == []


def test_a_guest_who_cannot_write_is_seated_all_the_same(tmp_path):
    (folder := tmp_path / "seats").touch()
    with present(folder, Guest()):
        assert connected(folder) == []


def test_neither_looking_at_the_seats_nor_a_secret_record_sends_a_byte():
    path = new_save("attack Orc Bera roll=10 force=yes", encounter="skirmish")
    move(path, down=False)
    with Pty([*OVERROLL, "play", str(path)]) as gm, Pty([*OVERROLL, "watch"]) as display:
        gm.wait_for("● Display")
        display.wait_for("The last blow")
        for app in (gm, display):
            assert any(app.idle(1.1).bytes_per_s == 0 for _attempt in range(10))  # once the last frame is out
        sent = len(display.output)
        gm.press(f"oThe bridge will fall{ENTER}", "Note: The bridge")
        display.idle(0.5)
        assert display.output[sent:] == b""
