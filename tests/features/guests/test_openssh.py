"""`overroll host` as players meet it: through OpenSSH's own client, on 127.0.0.1."""

import os
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.hosting import LOCAL, descendants, eventually, hosting, needs_ssh, running
from tests.support.screen import do, new_save
from tests.support.terminal import ENTER, RIGHT, Pty
from tracker.cli.main import main
from tracker.core.library.library import Library
from tracker.core.session.session import Session

pytestmark = needs_ssh
SEATED = "Orc"


@pytest.fixture
def save():
    return new_save("declare Bera target=Orc", encounter="skirmish")


@pytest.fixture
def table(save, tmp_path):
    with hosting(tmp_path, save) as host_and_clients:
        yield host_and_clients


def ends_with(client, words):
    client.wait_for(lambda client: words.encode() in client.output)
    return client.process.wait(30)


def test_a_player_types_the_code_as_a_phone_would_plays_and_leaves(table, save):
    host, clients = table
    code = clients.codes["bera"]
    with Pty(["ssh", *clients.options(), f"Bera@{LOCAL}"], 80, 24) as player:
        player.wait_for("password:")
        player.send(f"{code[:5]}{RIGHT}{code[5:]}{ENTER}")  # a stray arrow key costs only this try
        player.wait_for("try again")
        player.wait_for(lambda player: player.text.count("password:") == 2)
        player.send(f"{code[:5].capitalize()} {code[5:]} {ENTER}")
        player.wait_for(SEATED)
        player.send(RIGHT)
        eventually(lambda: len(Session.open(save, Library()).history) == 2)
        assert Session.open(save, Library()).history.records[-1].seat == "player:bera"

        player.resize(130, 40)
        player.wait_for(lambda player: any(line[100:].strip() for line in player.text.split("\n")))
        player.send("q")
        assert ends_with(player, "closed") == 0
    assert not descendants(host.pid)
    known = subprocess.check_output(["ssh-keygen", "-lf", clients.folder / "known_hosts"], text=True)
    assert clients.listing["fingerprint"] in known.split()


@pytest.mark.parametrize("terminal", ["alacritty", "xterm-ghostty"])
def test_a_terminal_whose_name_does_not_tell_its_colours_gets_them(table, terminal):
    with table[1].terminal("bera", TERM=terminal) as player:
        player.wait_for(SEATED)
        assert b"38;2;" in player.output


def test_codes_and_key_last_and_only_the_gm_can_read_them(save, home, tmp_path):
    (home / "settings.toml").write_text("shared = true")
    listings = []
    for _evening in range(2):
        with hosting(tmp_path, save) as (_host, clients):
            assert clients.listing["seats"][0]["url"] == f"ssh://bera@{LOCAL}:{clients.port}"
            seats = [seat | {"url": ""} for seat in clients.listing["seats"]]
            listings.append(clients.listing | {"port": 0, "seats": seats})
    assert listings[0] == listings[1]
    assert [(seat["user"], seat["characters"]) for seat in listings[0]["seats"]][::-1][0] == ("display", [])
    assert listings[0]["addresses"] == [LOCAL]
    private = [home / "hosting", home / "hosting" / "codes.toml", home / "hosting" / "host_key"]
    assert [path.stat().st_mode & 0o777 for path in private] == [0o700, 0o600, 0o600]
    code = clients.codes["bera"].encode()
    assert [path for path in home.rglob("*") if path.is_file() and code in path.read_bytes()] == [private[1]]


def test_a_wrong_user_looks_like_a_wrong_code(table):
    _host, clients = table
    clients.run("ssh", LOCAL)  # the client learns the key, and says so only once
    once = "-oNumberOfPasswordPrompts=1"
    answers = {
        (done := clients.run("ssh", once, LOCAL, user=user, code=clients.codes["display"])).returncode
        and done.stderr.replace(f"{user}@", "")
        for user in ("bera", "gm")
    }
    (answer,) = answers
    assert "Permission denied" in answer


def test_three_wrong_codes_end_the_connection_and_the_right_one_still_works(table):
    _host, clients = table
    assert "the code is wrong" in clients.run("ssh", "-oNumberOfPasswordPrompts=9", LOCAL, code="no").stderr
    with clients.terminal("bera") as player:
        player.wait_for(SEATED)


def test_a_connection_gets_nothing_but_its_screen(table, save, tmp_path):
    host, clients = table
    target = tmp_path / "target"
    with socket.create_server((LOCAL, 0)) as service:
        service.setblocking(False)
        behind = f"{LOCAL}:{service.getsockname()[1]}"
        must_forward = ("-N", "-oExitOnForwardFailure=yes")
        refusals = [
            (("ssh", LOCAL), "needs a terminal"),
            (("ssh", LOCAL, "touch", target), "without a command"),
            (("ssh", "-tt", LOCAL, "touch", target), "without a command"),
            (("ssh", "-s", LOCAL, "other"), "without a command"),
            (("sftp", LOCAL), "subsystem request failed"),
            (("scp", "-O", f"{LOCAL}:{save}", target), "without a command"),
            (("scp", "-O", save, f"{LOCAL}:{target}"), "without a command"),
            (("ssh", "-W", behind, LOCAL), "open failed"),
            (("ssh", *must_forward, "-R", f"{LOCAL}:0:{behind}", LOCAL), "forwarding failed"),
            (("ssh", *must_forward, "-R", f"{target}:{behind}", LOCAL), "forwarding failed"),
        ]
        for words, reason in refusals:
            done = clients.run(*words)
            assert done.returncode, words
            assert reason in done.stderr, words
        with pytest.raises(BlockingIOError):
            service.accept()
    assert not target.exists()
    assert not descendants(host.pid)


def test_no_variable_and_no_key_leads_out_of_a_screen(table, home):
    host, clients = table
    files = set(home.rglob("*.svg"))
    sent = "-oSetEnv=TEXTUAL_SCREENSHOT=1 PYTHONINSPECT=1 OVERROLL_HOME=/nowhere"
    with clients.terminal("display", sent, TERM="../odd") as display:
        display.wait_for(SEATED)
        (screen,) = descendants(host.pid)
        variables = dict(
            line.split("=", 1) for line in Path(f"/proc/{screen}/environ").read_text().split("\0") if line
        )
        assert variables.keys() <= {"HOME", "PYTHONPATH", "TZ", "OVERROLL_HOME", "LANG", "TERM"}
        assert (variables["TERM"], variables["OVERROLL_HOME"]) == ("xterm", str(home))
        display.send("\x1a\x1c\x10OQ:?")  # suspend, abort, the palette, hosting, the start screen, a command
        display.wait_for("Show the keys")
        assert descendants(host.pid) == {screen}
        assert not any(code.encode()[:5] in display.output for code in clients.codes.values())
    assert set(home.rglob("*.svg")) == files


def test_renewing_a_code_ends_that_seats_connections_only(table, save, capsys):
    host, clients = table
    with clients.terminal("bera") as player, clients.terminal("display") as display:
        player.wait_for(SEATED)
        display.wait_for(SEATED)
        assert main(["host", "--renew", "Bera"]) == 0
        ends_with(player, "a new code")
        assert len(descendants(host.pid)) == 1
        do(save, "add Wolf side=foes hits=9")
        display.wait_for("Wolf")
    assert "denied" in clients.run("ssh", "-oNumberOfPasswordPrompts=1", LOCAL).stderr
    new_code = capsys.readouterr().out.partition(": ")[2].strip()
    assert "needs a terminal" in clients.run("ssh", LOCAL, code=new_code).stderr


def test_a_stalled_seat_holds_up_neither_the_others_nor_stopping(table, save):
    host, clients = table
    with clients.terminal("bera") as stalled, clients.terminal("display") as display:
        stalled.wait_for(SEATED)
        display.wait_for(SEATED)
        screens = descendants(host.pid)
        stalled.process.send_signal(signal.SIGSTOP)
        for screen in screens:
            if b"join" in Path(f"/proc/{screen}/cmdline").read_bytes():
                os.kill(screen, signal.SIGSTOP)
        do(save, "add Wolf side=foes hits=9")
        display.wait_for("Wolf")
        host.send_signal(signal.SIGINT)
        assert ends_with(display, "stopped hosting") == 0
        assert b"\x1b[?1049l" in display.output  # the terminal is back on its usual screen
        assert host.wait(30) == 0
        assert not any(map(running, screens))


@pytest.mark.parametrize("killed", ["client", "host"])
def test_no_screen_outlives_a_killed_client_or_host(table, killed):
    host, clients = table
    with clients.terminal("bera") as player:
        player.wait_for(SEATED)
        (screen,) = descendants(host.pid)
        (host if killed == "host" else player.process).kill()
        eventually(lambda: not running(screen))


def with_limits(**limits):
    changes = f"from tracker.features.guests.hosting import limits; vars(limits).update({limits})"
    return sys.executable, "-c", f"{changes}; from tracker.cli.main import run; run()"


def test_a_dead_link_and_a_slow_login_are_dropped(save, tmp_path):
    command = with_limits(KEEPALIVE_SECONDS=0.4, SECONDS_TO_LOG_IN=3)
    with (
        hosting(tmp_path, save, command=command) as (host, clients),
        socket.create_connection((LOCAL, clients.port), timeout=30) as idle,
        clients.terminal("bera") as player,
    ):
        player.wait_for(SEATED)
        player.process.send_signal(signal.SIGSTOP)
        eventually(lambda: not descendants(host.pid))
        assert idle.makefile("rb").read().startswith(b"SSH-2.0")


def test_idle_connections_do_not_keep_a_player_out(table):
    _host, clients = table
    idle = [socket.create_connection((LOCAL, clients.port), timeout=30) for _one in range(40)]
    try:
        assert idle[0].makefile("rb").read().startswith(b"SSH-2.0")  # it has been closed
        assert "needs a terminal" in clients.run("ssh", LOCAL).stderr
    finally:
        for connection in idle:
            connection.close()


def test_a_full_table_refuses_and_a_full_seat_drops_its_oldest(save, tmp_path):
    with (
        hosting(tmp_path, save, command=with_limits(MOST_CONNECTIONS=1, MOST_FOR_A_SEAT=1)) as (
            _host,
            clients,
        ),
        clients.terminal("bera") as first,
    ):
        first.wait_for(SEATED)
        assert "The table is full" in clients.run("ssh", LOCAL, user="display").stderr
        with clients.terminal("bera") as second:
            second.wait_for(SEATED)
            ends_with(first, "A newer connection")


def test_a_seat_follows_the_gm_and_never_opens_a_longer_name(save, home, tmp_path):
    (home / "party").mkdir()
    (home / "party" / "ber.toml").write_text(
        '[[combatant]]\nname = "Ber"\nside = "party"\nhits = 9\nplayer = true'
    )
    Library().make_current(save)
    assert main(["curtain", "up"]) == 0
    with hosting(tmp_path) as (_host, clients), clients.terminal("ber") as player:
        player.wait_for("Ber")
        assert SEATED not in player.text
        do(save, "add Ber side=party hits=9 player=yes", "next")
        player.wait_for(SEATED)


def test_fights_that_differ_only_in_secrets_look_the_same(tmp_path):
    pictures = []
    for secrets in ([], ["add Lurker side=foes hits=9 hidden=yes", "note Ambush", "set Orc notes=Traitor"]):
        save = new_save(*secrets, "declare Bera target=Orc", encounter="skirmish")
        with hosting(tmp_path, save) as (_host, clients), clients.terminal("bera") as player:
            player.wait_for(SEATED)
            player.settle(1)
            pictures.append(player.picture)
            assert not any(word in player.output for word in (b"Lurker", b"Ambush", b"Traitor"))
    assert pictures[0] == pictures[1]
