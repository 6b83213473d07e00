import re
import socket

import pytest

from tests.support.hosting import LOCAL, Clients, descendants, eventually, needs_ssh, running
from tests.support.screen import new_save, skirmish, starting
from tests.support.terminal import OVERROLL, Pty
from tracker.core.library.library import Library

BERAS_LINE = re.compile(r"Bera +ssh -p (\d+) bera@127\.0\.0\.1 +([a-z]{5} [a-z]{5})")


@pytest.fixture(autouse=True)
def _only_on_this_machine(home):
    (home / "settings.toml").write_text(f'host_address = "{LOCAL}"\nhost_port = 0')


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex((LOCAL, int(port))) == 0


async def test_one_key_hosts_and_the_dialog_renews_stops_and_starts(home):
    async with skirmish() as screen:
        assert not (home / "hosting").exists()
        await screen.press("O")
        port, code = BERAS_LINE.search(await screen.until("Fingerprint: SHA256:")).groups()
        assert f"Listening on port {port} of {LOCAL}" in screen.dialog

        assert code not in await screen.press("escape")
        assert "· hosting" in screen.text
        await screen.elsewhere('add "Jörg der Große" side=party hits=9 player=yes')
        await screen.press("O")
        assert BERAS_LINE.search(await screen.until("joerg@")).groups() == (port, code)

        await screen.press("r y")
        new_code = BERAS_LINE.search(await screen.until(lambda: code not in screen.text))[2]

        assert "Hosting has stopped" in await screen.press("s y")
        assert "· hosting" not in screen.text
        await screen.until(lambda: not listens(port))
        await screen.press("s")
        port, code = BERAS_LINE.search(await screen.until("Fingerprint")).groups()
        assert code == new_code
    eventually(lambda: not listens(port))


async def test_a_port_in_use_is_said_and_another_can_be_chosen(home):
    with socket.create_server((LOCAL, 0)) as other:
        port = other.getsockname()[1]
        (home / "settings.toml").write_text(f'host_address = "{LOCAL}"\nhost_port = {port}')
        async with starting() as screen:
            await screen.press("O")
            await screen.until(f"Port {port} is in use")
            assert "65535" in await screen.press("a 70000 enter")
            await screen.press("ctrl+u 0 enter")
            await screen.until(f"display@{LOCAL}")
            await screen.press("escape s enter")  # the other settings leave these alone
    assert (Library().settings.host_address, Library().settings.host_port) == (LOCAL, 0)


@needs_ssh
def test_hosting_ends_with_a_gms_screen_that_is_killed(tmp_path):
    with Pty([*OVERROLL, "play", str(new_save(encounter="skirmish"))]) as gm:
        gm.wait_for("Quit")
        gm.send("O")
        gm.wait_for(lambda gm: BERAS_LINE.search(gm.text))
        port, code = BERAS_LINE.search(gm.text).groups()
        with Clients({"port": port, "seats": []}, tmp_path).terminal("bera", code=code) as player:
            player.wait_for(lambda player: b"\x1b[?1049h" in player.output)  # the screen has opened
            processes = descendants(gm.process.pid)
            assert len(processes) == 2
            gm.process.kill()
            player.wait_for(lambda player: b"stopped hosting" in player.output)
        eventually(lambda: not any(map(running, processes)))
