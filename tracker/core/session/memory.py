"""A fight that is kept in memory only."""

from collections.abc import Callable
from pathlib import Path

from tracker.core.fight.events import Record
from tracker.core.fight.history import History
from tracker.core.store.opening import Opening


class MemorySave:
    """Takes the place of a `Save` where there is no file, and so no other terminal and nothing to repair."""

    path = None
    torn = False

    def __init__(self, opening: Opening) -> None:
        self.opening = opening
        self.history = History(opening.fight)
        self.kept_aside: list[Path] = []

    def refresh(self) -> bool:
        return False

    def append(self, decide: Callable[[History], Record]) -> Record:
        record = decide(self.history)
        self.history.append(record)
        return record
