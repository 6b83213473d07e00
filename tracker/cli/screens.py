"""The subcommands that fill the terminal. Only this module knows `tracker.ui`.

It imports the ui late, so that the other subcommands never load Textual.
"""

import os
import sys
from argparse import Namespace
from collections.abc import Callable
from typing import TYPE_CHECKING

from tracker.base.errors import Invalid
from tracker.base.language import _
from tracker.cli.parsing import Subparsers, add_fight_argument, add_seat_option, add_subcommand
from tracker.library.library import DEMO, Library
from tracker.session.guests import open_as_guest
from tracker.session.session import Session

if TYPE_CHECKING:
    from tracker.ui.kit.layers import Scene
    from tracker.ui.kit.stage import Stage


def add_subcommands(subparsers: Subparsers) -> None:
    add_subcommand(subparsers, "demo", demo, _("play a fresh copy of the example encounter"))

    parser = add_subcommand(subparsers, "play", play, _("open the GM's screen"))
    add_fight_argument(parser, nargs="?")

    parser = add_subcommand(subparsers, "review", review, _("replay a fight"))
    add_fight_argument(parser)

    parser = add_subcommand(subparsers, "watch", watch, _("show the table's display"))
    add_fight_argument(parser, nargs="?")

    parser = add_subcommand(subparsers, "join", join, _("open a player's screen"))
    add_fight_argument(parser, nargs="?")
    add_seat_option(parser, required=True)


def start(_arguments: Namespace, library: Library) -> None:
    stage = _gm_stage(library)
    stage.show(_start_screen(stage, library))
    _run(stage)


def demo(_arguments: Namespace, library: Library) -> None:
    from tracker.ui.scenes import opening

    stage = _gm_stage(library)
    opening.begin(stage, library, DEMO)
    _run(stage)


def play(arguments: Namespace, library: Library) -> None:
    """Open the named fight, or else the last one, or else the start screen."""
    from tracker.ui.scenes import opening

    path = library.find_save(arguments.fight) if arguments.fight else library.current_fight()
    stage = _gm_stage(library)
    if path:
        opening.play(stage, library, path)
    else:
        stage.show(_start_screen(stage, library))
    _run(stage)


def review(arguments: Namespace, library: Library) -> None:
    from tracker.ui.scenes.review import Review

    path = library.find_save(arguments.fight)
    stage = _gm_stage(library)
    stage.show(Review(stage, library, path))
    _run(stage)


def watch(arguments: Namespace, library: Library) -> None:
    _clear_textual_variables()
    from tracker.ui.scenes.display import Display

    _run_for_guest(Display, arguments.fight, library, None)


def join(arguments: Namespace, library: Library) -> None:
    _clear_textual_variables()
    from tracker.ui.scenes.player import Player

    _run_for_guest(Player, arguments.fight, library, arguments.seat)


def action_names() -> frozenset[str]:
    """Return the names of the actions that the settings can bind keys to."""
    from tracker.ui.keymap import ACTION_NAMES

    return ACTION_NAMES


def _clear_textual_variables() -> None:
    """Keep a guest from making Textual write files or load code. It reads them when it is imported."""
    for name in list(os.environ):
        if name.startswith("TEXTUAL"):
            del os.environ[name]


def _run_for_guest(
    scene: Callable[["Stage", Session], "Scene"], fight: str | None, library: Library, characters: str | None
) -> None:
    """Show the named fight, or else follow whichever fight the GM opens."""
    from tracker.ui.scenes.guest import follow_the_gm

    stage = _new_stage(library)
    if fight:
        stage.show(scene(stage, open_as_guest(fight, library, characters)))
    else:
        follow_the_gm(stage, library, characters, scene)
    _run(stage)


def _gm_stage(library: Library) -> "Stage":
    stage = _new_stage(library)
    stage.home = lambda: _start_screen(stage, library)
    return stage


def _new_stage(library: Library) -> "Stage":
    from tracker.ui.kit.stage import Stage

    if not (sys.stdin and sys.stdin.isatty() and sys.stdout and sys.stdout.isatty()):
        raise Invalid(_("This needs a terminal; over SSH, use ssh -t. Scripts can use “do” and “show”."))
    stage = Stage(library.settings.keys)
    stage.theme = library.settings.theme
    return stage


def _start_screen(stage: "Stage", library: Library) -> "Scene":
    from tracker.ui.scenes.start import Start

    return Start(stage, library)


def _run(stage: "Stage") -> None:
    from tracker.ui.terminal import run_stage

    run_stage(stage)
