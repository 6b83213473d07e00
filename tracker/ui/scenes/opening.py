"""Putting a GM at a fight."""

from pathlib import Path

from tracker.store import save
from tracker.store.encounters import Encounter, load_encounter, opening_of
from tracker.store.library import Library
from tracker.store.session import Session
from tracker.ui.kit.stage import Stage
from tracker.ui.scenes.game_master import GameMaster


def play(stage: Stage, library: Library, path: Path) -> None:
    stage.show(GameMaster(stage, Session(path, library)))
    library.make_current(path)


def begin(stage: Stage, library: Library, source: Path) -> None:
    begin_with(stage, library, load_encounter(source, library))


def begin_with(stage: Stage, library: Library, encounter: Encounter) -> None:
    path = library.fresh_save_path(encounter.setup.title)
    save.create(path, opening_of(encounter), shared=library.settings.shared)
    play(stage, library, path)
