import re
import socket
from types import SimpleNamespace

import pytest
import zxingcpp
from PIL import Image
from textual.signal import Signal

from tests.support.hosting import LOCAL, Clients, descendants, eventually, needs_ssh, running
from tests.support.screen import new_save, skirmish, starting
from tests.support.terminal import OVERROLL, Pty
from tracker.core.base.language import set_language
from tracker.core.library.library import Library
from tracker.features.guests.hosting.listing import ListedSeat, Listing
from tracker.features.guests.ui.hosting_dialog import HostingModal

BERAS_LINE = re.compile(r"ssh -p (\d+) bera@127\.0\.0\.1 .*\n.*password: ([a-z]{5} [a-z]{5})")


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
        port, code = BERAS_LINE.search(await screen.until("SHA256:")).groups()
        assert f"Listening on port {port} of" in screen.dialog

        assert code not in await screen.press("escape")
        assert "· hosting" in screen.text
        await screen.elsewhere('add "Jörg der Große" side=party hits=9 player=yes')
        await screen.press("O")
        assert BERAS_LINE.search(await screen.until("Jörg der Große  ")).groups() == (port, code)
        assert code not in await screen.press("down")
        assert "ylva@" in screen.text
        await screen.press("up")

        await screen.press("r y")
        new_code = BERAS_LINE.search(await screen.until(lambda: code not in screen.text))[2]

        assert "Hosting has stopped" in await screen.press("s y")
        assert "· hosting" not in screen.text
        await screen.until(lambda: not listens(port))
        await screen.press("s")
        port, code = BERAS_LINE.search(await screen.until("Fingerprint")).groups()
        assert code == new_code
    eventually(lambda: not listens(port))


def photograph(screen):
    """Return the screen's blocks and backgrounds as a picture."""
    strips = screen.strips
    picture = Image.new("RGB", (strips[0].cell_length, 2 * len(strips)))
    for y, strip in enumerate(strips):
        cells = [(glyph, segment.style) for segment in strip for glyph in segment.text]
        for x, (glyph, style) in enumerate(cells):
            for half, glyphs in enumerate(("█▀", "█▄")):
                colour = style.color if glyph in glyphs else style.bgcolor
                picture.putpixel((x, 2 * y + half), tuple(colour.get_truecolor()))
    return picture.resize((8 * picture.width, 8 * picture.height), Image.Resampling.NEAREST)


@pytest.mark.parametrize(("theme", "language"), [("dark", "en"), ("light", "de")])
async def test_the_qr_code_scans_at_80_by_24(home, theme, language):
    (home / "settings.toml").write_text(f'theme = "{theme}"')
    set_language(language)
    seats = [ListedSeat(user, "abcdeabcde", [user]) for user in ("bera", "a" * 16, *"cdefghij")]
    listing = Listing(
        65535, "SHA256:" + "x" * 43, ["192.168.100.200", "2001:db8:aaaa:bbbb:cccc:dddd:eeee:1"], seats
    )
    async with starting() as screen:
        nothing = Signal(screen.app, "hosting")
        screen.app.push_screen(
            HostingModal(SimpleNamespace(listing=listing, changed=nothing, is_on=True, failure=""))
        )
        for keys, url in [
            ("", "bera@192.168.100.200"),
            ("down", f"{'a' * 16}@192.168.100.200"),
            ("n", f"{'a' * 16}@[{listing.addresses[1]}]"),
        ]:
            assert "abcde abcde" in await screen.press(keys)
            found = zxingcpp.read_barcodes(photograph(screen), try_invert=False)
            assert [code.text for code in found] == [f"ssh://{url}:65535"], screen.text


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
