"""`watch` and `join`."""

import os
from argparse import Namespace
from collections.abc import Callable

from tracker.cli.screens import new_stage, show
from tracker.library.library import Library
from tracker.session.guests import guest_path, guest_session
from tracker.session.session import Session
from tracker.ui.kit.layers import Scene
from tracker.ui.kit.stage import Stage
from tracker.ui.scenes.display import Display
from tracker.ui.scenes.guest import Follower
from tracker.ui.scenes.player import Player


def watch(arguments: Namespace, library: Library) -> None:
    _sit(arguments.fight, library, None, Display)


def join(arguments: Namespace, library: Library) -> None:
    _sit(arguments.fight, library, arguments.seat, Player)


def _sit(
    fight: str | None, library: Library, names: str | None, scene: Callable[[Stage, Session], Scene]
) -> None:
    for variable in [each for each in os.environ if each.startswith("TEXTUAL")]:
        del os.environ[variable]  # some of them write files, or load code
    stage = new_stage(library)
    if fight:
        stage.show(scene(stage, guest_session(guest_path(library, fight), library, names)))
    else:
        Follower(stage, library, names, scene)
    show(stage)
