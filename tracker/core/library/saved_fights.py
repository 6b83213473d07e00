"""Summaries of the saved fights. Reading a save is slow, so they are cached in an index."""

import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from attrs import frozen

from tracker.core.base.errors import FileFault, Refusal
from tracker.core.base.files import read_text, stamp, write_atomically
from tracker.core.fight.conversion import structure, unstructure
from tracker.core.fight.sheet import NEUTRAL
from tracker.core.library.library import Library
from tracker.core.store.save import PRIVATE, Save


@frozen
class FightSummary:
    """What a list of fights shows of one. `standing` names the sides that can still fight."""

    title: str
    began: str
    rules: str
    sides: tuple[str, ...]
    standing: tuple[str, ...]
    rounds: int
    ended: bool


class SavedFight(NamedTuple):
    """A save with its summary, or the reason why it cannot be read. It has neither until it is read."""

    path: Path
    summary: FightSummary | None = None
    fault: str = ""

    @property
    def read(self) -> bool:
        return bool(self.summary or self.fault)


class FightIndex:
    """A cache of summaries. If its file is missing, damaged or read-only, the saves are read again."""

    def __init__(self, library: Library) -> None:
        self.path = library.index_file
        self._entries: dict[str, object] = {}
        with suppress(Refusal, ValueError, TypeError, RecursionError):
            self._entries = dict(json.loads(read_text(self.path)))

    def known(self, path: Path) -> SavedFight:
        """Return the fight without reading its save. It has a summary if the cached one is current."""
        match self._entries.get(str(path)):
            case [cached_stamp, dict(summary)] if cached_stamp == list(stamp(path)):
                with suppress(Refusal):
                    return SavedFight(path, structure(summary, FightSummary))
        return SavedFight(path)

    def read(self, path: Path) -> SavedFight:
        """Read a save, and cache its summary."""
        before = list(stamp(path))
        try:
            summary = _summarise(Save(path))
        except Refusal as error:
            return SavedFight(path, fault=str(error))
        self._entries[str(path)] = [before, unstructure(summary)]
        return SavedFight(path, summary)

    def write(self) -> None:
        """Write the index, without the saves that no longer exist."""
        entries = self._entries.copy()  # another thread may be reading saves
        existing = {name: entry for name, entry in entries.items() if stamp(Path(name))}
        with suppress(FileFault):
            write_atomically(self.path, json.dumps(existing).encode(), replace=True, mode=PRIVATE)


def _summarise(save: Save) -> FightSummary:
    fight = save.history.fight
    standing = dict.fromkeys(
        combatant.sheet.side
        for combatant in fight.combatants
        if combatant.fighting and combatant.sheet.side != NEUTRAL
    )
    return FightSummary(
        fight.setup.title,
        f"{save.opening.began:%Y-%m-%d %H:%M}",
        fight.rules.name,
        tuple(fight.sides),
        tuple(standing),
        fight.round,
        fight.ended,
    )
