"""The saved fights at a glance. Reading a save takes its time, so what was read is kept in an index."""

import json
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from attrs import frozen

from tracker.base.conversion import structure, unstructure
from tracker.base.errors import FileFault, Refusal
from tracker.base.files import read_text, stamp, write_atomically
from tracker.fight.sheet import NEUTRAL
from tracker.library.library import Library
from tracker.store.save import PRIVATE, Save


@frozen
class FightSummary:
    """`standing` are the sides that still fight."""

    title: str
    began: str
    rules: str
    sides: tuple[str, ...]
    standing: tuple[str, ...]
    rounds: int
    ended: bool


class SavedFight(NamedTuple):
    """It has neither a glance nor a fault while it has yet to be read."""

    path: Path
    glance: FightSummary | None = None
    fault: str = ""

    @property
    def read(self) -> bool:
        return bool(self.glance or self.fault)


class FightIndex:
    """It is only a cache: if it is missing, damaged or cannot be written, the saves are read again."""

    def __init__(self, library: Library) -> None:
        self.path = library.home / "index.json"
        self._known: dict[str, object] = {}
        with suppress(Refusal, ValueError, TypeError, RecursionError):
            self._known = dict(json.loads(read_text(self.path)))

    def known(self, path: Path) -> SavedFight:
        match self._known.get(str(path)):
            case [then, dict(glance)] if then == list(stamp(path)):
                with suppress(Refusal):
                    return SavedFight(path, structure(glance, FightSummary))
        return SavedFight(path)

    def read(self, path: Path) -> SavedFight:
        before = list(stamp(path))
        try:
            glance = _glance(Save(path))
        except Refusal as refusal:
            return SavedFight(path, fault=str(refusal))
        self._known[str(path)] = [before, unstructure(glance)]
        return SavedFight(path, glance)

    def write(self) -> None:
        there = {name: each for name, each in self._known.items() if stamp(Path(name))}
        with suppress(FileFault):
            write_atomically(self.path, json.dumps(there).encode(), replace=True, mode=PRIVATE)


def _glance(save: Save) -> FightSummary:
    fight = save.history.fight
    standing = dict.fromkeys(
        one.sheet.side for one in fight.combatants if one.fighting and one.sheet.side != NEUTRAL
    )
    began: datetime = save.opening.began
    return FightSummary(
        fight.setup.title,
        f"{began:%Y-%m-%d %H:%M}",
        fight.rules.name,
        tuple(fight.sides),
        tuple(standing),
        fight.round,
        fight.ended,
    )
