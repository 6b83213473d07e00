"""Every screen, at any size, in either language and on any terminal."""

import re
from random import Random

import pytest

from tests.support.screen import new_save
from tests.support.terminal import OVERROLL, Pty
from tracker.base.language import LANGUAGES, set_language
from tracker.library.library import Library
from tracker.session.guests import guest_session
from tracker.ui.kit.ink import width_of
from tracker.ui.kit.stage import SMALLEST, Stage, click_at
from tracker.ui.plain_letters import in_ascii
from tracker.ui.scenes.display import Display
from tracker.ui.scenes.opening import play
from tracker.ui.scenes.player import Player
from tracker.ui.scenes.review import Review
from tracker.ui.scenes.start import Start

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


def game_master(stage, path):
    play(stage, Library(), path)


SCENES = {
    "play": game_master,
    "start": lambda stage, _path: stage.show(stage.home()),
    "review": lambda stage, path: stage.show(Review(stage, Library(), path)),
    "join": lambda stage, path: stage.show(Player(stage, guest_session(path, Library(), "Bera,Jö"))),
    "watch": lambda stage, path: stage.show(Display(stage, guest_session(path, Library(), None))),
}


def wander(stage, chance, steps):
    """Any key that does something, and clicks. Each frame must fill its window exactly."""
    for _step in range(steps):
        width, height = chance.choice(SIZES)
        lines = stage.frame(width, height)
        assert [width_of(line) for line in lines] == [width] * height
        assert [width_of(in_ascii(line)) for line in lines[:6]] == [width] * min(6, height)
        stage.do_chores()
        stage.poll()
        bound = [key for each in stage.top.actions() for key in each.keys[:1] if key not in "qQ"]
        if chance.random() < 0.1 and (click := click_at(chance.choice(lines), chance.randrange(width))):
            stage.act(click)
        else:
            stage.press(chance.choice(TYPED if stage.dialogs and chance.random() < 0.8 else bound or TYPED))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("scene", SCENES)
def test_no_key_and_no_name_breaks_a_layout(scene, language, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = new_save(*AWKWARD, "attack Bera roll=90 crit=70", "next round", encounter="skirmish")
    set_language(language)
    stage = Stage()
    stage.home = lambda: Start(stage, Library())
    SCENES[scene](stage, path)
    wander(stage, Random(scene + language), 30 if scene == "watch" else 400)


@pytest.mark.parametrize("scene", ["play", "review", "join", "watch"])
def test_four_hundred_combatants_break_no_layout(scene, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    stage = Stage()
    SCENES[scene](stage, new_save(*AWKWARD, "add Goblin like=Orc count=392", "next", encounter="skirmish"))
    wander(stage, Random(scene), 40)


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
        app.press("  \r87\r", "Critical E")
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
