"""`review`."""

from argparse import Namespace

from tracker.cli.screens import masters_stage, show
from tracker.library.library import Library
from tracker.ui.scenes.review import Review


def review(arguments: Namespace, library: Library) -> None:
    path = library.find_save(arguments.fight)
    stage = masters_stage(library)
    stage.show(Review(stage, library, path))
    show(stage)
