"""The calls that fill the terminal. Textual is imported only once there is a terminal to fill."""

import sys
from argparse import Namespace

from tracker.base.errors import Invalid
from tracker.base.language import _
from tracker.library.library import DEMO, Library
from tracker.ui.kit.layers import Scene
from tracker.ui.kit.stage import Stage
from tracker.ui.scenes import opening


def start(_arguments: Namespace, library: Library) -> None:
    stage = masters_stage(library)
    stage.show(_start_screen(stage, library))
    show(stage)


def demo(_arguments: Namespace, library: Library) -> None:
    stage = masters_stage(library)
    opening.begin(stage, library, DEMO)
    show(stage)


def play(arguments: Namespace, library: Library) -> None:
    """Without a fight, the last one."""
    path = library.find_save(arguments.fight) if arguments.fight else library.current_fight()
    if path is None:
        return start(arguments, library)
    stage = masters_stage(library)
    opening.play(stage, library, path)
    return show(stage)


def masters_stage(library: Library) -> Stage:
    stage = new_stage(library)
    stage.home = lambda: _start_screen(stage, library)
    return stage


def new_stage(library: Library) -> Stage:
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout and sys.stdout.isatty()):
        raise Invalid(_("This needs a terminal; over SSH, use ssh -t. Scripts can use “do” and “show”."))
    stage = Stage(library.settings.keys)
    stage.theme = library.settings.theme
    return stage


def show(stage: Stage) -> None:
    from tracker.ui.terminal import run_stage

    run_stage(stage)


def _start_screen(stage: Stage, library: Library) -> Scene:
    from tracker.ui.scenes.start import Start

    return Start(stage, library)
