"""Real processes on real ptys, with terminals and files that misbehave."""

import fcntl
import os
import resource
import shutil
import signal
import stat
import subprocess
import sys
import termios

import pytest

from tests.support.saves import line_of, notes, replace_in, seat_at
from tests.support.screen import do, new_save
from tests.support.terminal import ENTER, ESC, LEFT, OVERROLL, RIGHT, Pty
from tracker.core.library.library import Library
from tracker.core.session.session import Session
from tracker.features.guests.curtain import Curtain

SEATS = {"play": [], "watch": [], "join": ["--as", "Bera"]}
every_seat = pytest.mark.parametrize("seat", SEATS)

CRASHING = """
from tracker.cli.main import run
from tracker.ui.keyboard import Keyboard
from tracker.ui.board.live import LiveFight
from tracker.ui.widgets.top_bar import TopBar

def crash(*arguments):
    raise KeyError("the " + "traitor")

{} = crash
run()
"""


@pytest.fixture
def path():
    return new_save("declare Bera target=Orc", "note one", "note two", "note three", encounter="skirmish")


def raise_the_curtain(path):
    Curtain(Session.open(path, Library())).move(down=False)


def start(path, seat="play", program=OVERROLL, **options):
    return Pty([*program, seat, str(path), *SEATS[seat]], **options)


def seated(path, seat="play", **options):
    app = start(path, seat, **options)
    try:
        app.wait_for("Mage")
    except BaseException:
        app.close()
        raise
    return app


def told(words):
    """Wherever the lines happen to break."""
    return lambda app: "".join(words.split()) in "".join(app.text.replace("│", "").split())


def status_at_the_end(app):
    with pytest.raises(EOFError):
        app.wait_for(lambda _app: False)
    return app.process.wait(30)


def stall(app):
    """As a dead link does once its buffers are full, the terminal takes no more output."""
    terminal = os.open(f"/proc/{app.process.pid}/fd/0", os.O_RDWR | os.O_NOCTTY)
    termios.tcflow(terminal, termios.TCOOFF)
    os.close(terminal)


@every_seat
@pytest.mark.parametrize("ending", ["closed", "SIGHUP", "SIGTERM"])
def test_an_ending_leaves_no_process_and_no_lock(path, seat, ending):
    with seated(path, seat) as app:
        app.send(RIGHT * 10)
        if ending == "closed":
            app.hang_up()
        else:
            app.process.send_signal(signal.Signals[ending])
        assert app.process.wait(10) in (0, 128 + signal.SIGHUP, 128 + signal.SIGTERM)
    with path.open() as file:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    assert not (Library().home / "crashes").exists()


def test_a_stalled_and_a_stopped_terminal_hold_nobody_up(path):
    raise_the_curtain(path)
    with seated(path) as gm, seated(path, "join") as stalled, seated(path) as stopped:
        stall(stalled)
        stopped.process.send_signal(signal.SIGSTOP)
        stalled.send(RIGHT)
        gm.wait_for("DB  25")
        for key, db in [(RIGHT, 30), (LEFT, 25)] * 20:  # more frames than Textual queues for a terminal
            stalled.send("?" if key == LEFT else ESC)
            gm.send(key)
            gm.wait_for(f"DB  {db}")
        gm.send(f"othe last{ENTER}")
        gm.wait_for("Note: the last")
        stopped.process.send_signal(signal.SIGCONT)
        stopped.wait_for("Note: the last")
        stalled.process.terminate()
        stalled.process.wait(10)


def test_two_masters_see_each_other(path):
    with seated(path) as one, seated(path) as other:
        one.send(RIGHT)
        other.wait_for("DB  25")
        other.send(RIGHT)
        one.wait_for("Bera parries with 10")


@pytest.mark.parametrize("seat", ["watch", "join"])
def test_a_guest_follows_the_gm_from_fight_to_fight(path, seat):
    second = new_save("fight title=Second", "next", encounter="skirmish")
    with Pty([*OVERROLL, seat, *SEATS[seat]]) as guest:
        guest.wait_for("Waiting for the GM to open a fight.")
        with seated(path) as gm:
            guest.wait_for("The GM is preparing the fight.")
            gm.wait_for("The curtain is down; K raises it.")
            gm.send(f"Kw7h{ENTER}")
            guest.wait_for("Bera suffers")
        Library().make_current(second)
        guest.wait_for(lambda app: "Second" in app.text and "Bera suffers" not in app.text)
        guest.send("q")
        assert status_at_the_end(guest) == 0


def test_a_player_hears_of_no_other_save(path):
    with start("nosuch", "join") as player:
        assert status_at_the_end(player) == 2
    assert "There is no save “nosuch”." in player.output.decode()
    assert path.stem not in player.output.decode()


def test_a_torn_save_is_told_and_kept_aside(path):
    path.write_bytes(path.read_bytes().removesuffix(b"[event.end]\n"))
    with seated(path) as gm:
        gm.wait_for("ends in an unfinished record")
        gm.press(f"ofour{ENTER}", "needed a repair")
    (aside,) = path.parent.glob("*.torn")
    assert "three" in aside.read_text()
    assert notes(seat_at(path)) == ["one", "two", "four"]


def refuses_until_mended(gm, path, mend):
    before = path.read_bytes()
    gm.press(RIGHT, "Not saved")
    assert "DB  25" not in gm.text
    assert path.read_bytes() == before
    mend()
    gm.press(RIGHT, "DB  25")
    assert len(seat_at(path).history) == 5


def test_a_full_disk_shows_nothing_as_saved(path):
    with seated(path) as gm:
        pid, size = gm.process.pid, resource.RLIMIT_FSIZE
        limits = resource.getrlimit(size)
        resource.prlimit(pid, size, (path.stat().st_size + 20, limits[1]))  # the write comes up short
        refuses_until_mended(gm, path, lambda: resource.prlimit(pid, size, limits))


def test_a_read_only_save_shows_nothing_as_saved(path):
    path.chmod(0o400)
    humble = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-all"] if os.getuid() == 0 else []
    if humble and not (shutil.which("setpriv") and subprocess.call([*humble, "test", "!", "-w", path]) == 0):
        pytest.skip("root may write to any file, and cannot give that up here")
    with seated(path, program=[*humble, *OVERROLL]) as gm:
        refuses_until_mended(gm, path, lambda: path.chmod(0o600))


def test_an_edit_is_picked_up(path):
    with seated(path) as gm:
        replace_in(path, '"three"', '"THREE"')
        gm.wait_for("Note: THREE")
        gm.press(f"ofour{ENTER}", "Note: four")
    assert notes(seat_at(path)) == ["one", "two", "THREE", "four"]


def damage(path):
    line = line_of(path, '"two"')
    replace_in(path, '"two"', "two?")
    return told(f"damaged at line {line}:")


@pytest.mark.parametrize("when", ["before", "while open"])
def test_a_damaged_save_is_opened_as_a_copy(path, when):
    if when == "before":
        named = damage(path)
    with start(path) as gm:
        if when == "while open":
            gm.wait_for("Ylva")
            named = damage(path)
        damaged = path.read_bytes()
        gm.wait_for(named)
        gm.press("c", "This copy has 2 records")
        gm.press(f"ofour{ENTER}", "Note: four")
    assert path.read_bytes() == damaged
    assert notes(seat_at(Library().current_fight())) == ["one", "four"]


def test_the_offer_is_the_masters_alone_and_ends_with_the_damage(path):
    raise_the_curtain(path)
    with seated(path) as gm, seated(path, "join") as player:
        gm.wait_for(damage(path))
        player.wait_for("Tell the GM")
        assert b"damaged" not in player.output
        replace_in(path, "two?", '"two"')
        gm.wait_for(lambda app: "damaged" not in app.text)
        do(path, "parry Bera 15")
        player.wait_for("DB 35")


@pytest.mark.parametrize(
    ("seat", "place"),
    [
        ("play", "TopBar.render"),
        ("play", "Keyboard.admit"),
        ("join", "Keyboard.admit"),
        ("watch", "LiveFight.poll"),
    ],
)
def test_a_crash_shows_no_secrets_and_restores_the_terminal(path, home, seat, place):
    with start(path, seat, [sys.executable, "-c", CRASHING.format(place)]) as app:
        if place == "Keyboard.admit":
            app.wait_for("Ylva")
            app.send("x")
        assert status_at_the_end(app) == 1
        modes = termios.tcgetattr(app._fd)[3]
    shown = app.output.decode()
    assert modes & termios.ECHO
    assert modes & termios.ICANON
    for begun, ended in (("?1049h", "?1049l"), ("?25l", "?25h"), ("?1000h", "?1000l")):
        assert shown.rfind(begun) <= shown.rfind(ended) < shown.index("an internal error")
    (report,) = (home / "crashes").iterdir()
    assert stat.S_IMODE(report.stat().st_mode) == 0o600
    assert "the traitor" in report.read_text()
    assert "traitor" not in shown
    assert "Traceback" not in shown
    assert (str(home) in shown) == (seat == "play")


@pytest.mark.parametrize("seat", ["watch", "join"])
def test_textuals_variables_do_nothing_for_a_guest(path, tmp_path, seat):
    variables = {
        "TEXTUAL": "debug,devtools",
        "TEXTUAL_LOG": str(tmp_path / "log"),
        "TEXTUAL_DRIVER": "no.such:Driver",
        "TEXTUAL_PRESS": "q",
        "TEXTUAL_SCREENSHOT": "0",
        "TEXTUAL_SCREENSHOT_LOCATION": str(tmp_path),
    }
    with seated(path, seat, env=variables, cwd=tmp_path) as app:
        app.send("q")
        assert status_at_the_end(app) == 0
    assert list(tmp_path.iterdir()) == []


@every_seat
def test_without_a_terminal_there_is_a_message(path, seat):
    ended = subprocess.run([*OVERROLL, seat, path, *SEATS[seat]], input="", capture_output=True, text=True)
    assert (ended.returncode, ended.stdout) == (2, "")
    assert "needs a terminal" in ended.stderr


@every_seat
def test_only_the_master_is_told_what_is_wrong_with_the_settings(path, home, seat):
    (home / "settings.toml").write_text("traitor = true")
    with start(path, seat) as app:
        assert status_at_the_end(app) == 2
    assert (b"traitor" in app.output) == (str(home).encode() in app.output) == (seat == "play")


def test_the_screen_shows_while_standard_error_is_redirected(path, tmp_path):
    errors = tmp_path / "errors"
    with seated(path, program=["sh", "-c", 'exec "$@" 2>"$0"', str(errors), *OVERROLL]) as app:
        app.send("q")
        assert status_at_the_end(app) == 0
    assert errors.read_text() == ""
