"""Every screen, at any size, in either language and on any terminal."""

import re
from pathlib import Path
from random import Random

import pytest
from rich.cells import cell_len
from textual import events
from textual.keys import key_to_character

import tracker
from tests.support.screen import new_save, showing
from tests.support.terminal import OVERROLL, Pty
from tracker.core.base.bundled import STYLES
from tracker.core.base.language import LANGUAGES, set_language
from tracker.core.library.library import Library
from tracker.core.session.seating import guest_session
from tracker.core.session.session import Session
from tracker.features.campaign.booking import Booking
from tracker.features.campaign.ui.party_screen import PartyScreen
from tracker.features.guests.ui.display.screen import DisplayScreen
from tracker.features.guests.ui.player.screen import PlayerScreen
from tracker.features.review.ui.review import ReviewScreen
from tracker.ui.ascii_filter import in_ascii
from tracker.ui.board.game_master import GameMasterScreen
from tracker.ui.start.screen import StartScreen
from tracker.ui.widgets.too_small import SMALLEST

SIZES = [(80, 24), (80, 24), SMALLEST, (120, 40), (201, 61), (99, 30), (20, 5)]
AWKWARD = (
    'add "鬼の大将 はとても長い名前です" like=Orc count=2 side=鬼',
    f'add "{"Jörg [/ the Long" * 4}" like=Bera',
    'add "Zoe\u0308 🐉" like=Mage',
    "declare Bera,Ylva,Jö target=Orc",
    "declare 鬼*,Orc,Mage,Zo target=Jö",
    "parry Bera 20 against=Zo",
    "wound Zo,Jö 3h 2bl 3st 1np (-20) 2(-10) 6die prone",
)
TYPED = (
    ["enter"] * 6 + ["escape"] * 3 + ["tab", "down", "down", "up", "right", "backspace", "ctrl+o", *"158y"]
)


def party_after(path):
    Booking(Session.open(path, Library())).enter()
    return PartyScreen(Library())


SCREENS = {
    "aftermath": lambda path: GameMasterScreen(Session.open(path, Library())),
    "party": party_after,
    "play": lambda path: GameMasterScreen(Session.open(path, Library())),
    "start": lambda _path: StartScreen(),
    "review": lambda path: ReviewScreen(Session.open(path, Library())),
    "join": lambda path: PlayerScreen(guest_session(path, Library(), "Bera,Jö")),
    "watch": lambda path: DisplayScreen(guest_session(path, Library(), None)),
}


async def wander(name, path, chance, steps):
    """Press any key that does something, and click. Each frame must fill its window exactly."""
    async with showing(lambda: SCREENS[name](path), guest=name in ("join", "watch")) as screen:
        if name == "aftermath":
            await screen.press("C")
        for step in range(steps):
            if step % 5 == 0:
                width, height = chance.choice(SIZES)
                await screen.resize(width, height)
            lines = screen.text.split("\n")
            assert [cell_len(line) for line in lines] == [width] * height
            assert [len("".join(map(in_ascii, line))) for line in lines] == [width] * height
            top = screen.app.screen
            bound = [
                key for key, active in top.active_bindings.items() if active.binding.id and key not in "qQ"
            ]
            if chance.random() < 0.1:
                x, y = chance.randrange(width), chance.randrange(height - 1)  # not on the footer's Quit
                await screen.mouse(events.MouseDown, x, y)
                await screen.mouse(events.MouseUp, x, y)
            else:
                key = chance.choice(TYPED if top.is_modal and chance.random() < 0.8 else bound or TYPED)
                screen.app.post_message(events.Key(key, key_to_character(key)))
                await screen.settled()


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", SCREENS)
async def test_no_key_and_no_name_breaks_a_layout(name, language, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = new_save(*AWKWARD, "attack Bera roll=90 crit=70", "next round", encounter="skirmish")
    set_language(language)
    await wander(name, path, Random(name + language), 15 if name == "watch" else 40)


@pytest.mark.parametrize("name", ["play", "review", "join", "watch"])
async def test_four_hundred_combatants_break_no_layout(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = new_save(*AWKWARD, "add Goblin like=Orc count=392", "next", encounter="skirmish")
    await wander(name, path, Random(name), 15)


def test_each_glyph_of_the_screen_has_an_ascii_form():
    package = Path(tracker.__file__).parent
    folders = [
        package / "ui",
        package / "core/text",
        package / "core/session",
        *package.glob("features/*/ui"),
    ]
    files = [*(file for folder in folders for file in folder.rglob("*.py")), *STYLES.rglob("*.tcss")]
    used = {glyph for file in files for glyph in file.read_text(encoding="utf-8")}
    drawing = {chr(code) for code in (*range(0x2190, 0x2200), *range(0x2500, 0x25A0))}
    assert {glyph for glyph in used | drawing if in_ascii(glyph) == "?"} == {"?"}


def colours(output):
    """The kinds of colour that the program has asked for."""
    codes = b";".join(re.findall(rb"\x1b\[([0-9;]*)m", output)) + b";"
    kinds = {"true": rb";[34]8;2;", "256": rb";[34]8;5;", "16": rb";[349][0-7];"}
    return next((kind for kind, pattern in kinds.items() if re.search(pattern, b";" + codes)), "none")


@pytest.mark.parametrize(
    ("env", "wanted"),
    [({"TERM": "tmux-256color"}, "256"), ({"TERM": "xterm"}, "16"), ({"NO_COLOR": "1"}, "none")],
)
def test_a_terminal_gets_only_the_colours_that_it_has(env, wanted):
    with Pty([*OVERROLL, "demo"], 80, 24, {"COLORTERM": ""} | env) as app:
        app.wait_for("Everyone declares")
        app.press(" \r \r \r87\r", "Total")
        assert colours(app.output) == wanted


def test_a_terminal_without_utf8_gets_ascii():
    with Pty(
        [*OVERROLL, "play", str(new_save(*AWKWARD, encounter="skirmish"))], 80, 24, {"LC_ALL": "C"}
    ) as app:
        app.wait_for("q Quit")
        app.press("?", "Keys")
        assert "Jorg [/" in app.output.decode("ascii")


def test_a_window_that_is_too_small_says_so_until_it_grows():
    with Pty([*OVERROLL, "demo"], 50, 12) as app:
        app.wait_for("too small")
        app.resize(80, 24)
        app.wait_for("q Quit")
        assert "Everyone declares" in app.text
