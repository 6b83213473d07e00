"""The saved fights as the start screen lists them. Reading a save is slow, so an index keeps summaries."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from attrs import frozen

from tracker.core.base.bundled import is_example
from tracker.core.base.errors import Refusal
from tracker.core.base.files import stamp, toml_files
from tracker.core.base.language import N_, _
from tracker.core.base.strings import alphabetical
from tracker.core.fight.conversion import structure, unstructure
from tracker.core.fight.sheet import NEUTRAL
from tracker.core.library.folders import example_fights
from tracker.core.library.library import Library
from tracker.core.library.save_cache import SaveCache
from tracker.core.store.save import Save
from tracker.core.text import words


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


class FightIndex(SaveCache):
    """The cache of the fights' summaries."""

    def __init__(self, library: Library) -> None:
        super().__init__(library.index_file)

    def known(self, path: Path) -> SavedFight:
        """Return the fight without reading its save. It has a summary if the cached one is current."""
        if isinstance(summary := self.get(path), dict):
            with suppress(Refusal):
                return SavedFight(path, structure(summary, FightSummary))
        return SavedFight(path)

    def read(self, path: Path) -> SavedFight:
        """Read a save, and cache its summary."""
        before = stamp(path)
        try:
            summary = _summarise(Save(path))
        except Refusal as error:
            return SavedFight(path, fault=str(error))
        self.put(path, before, unstructure(summary))
        return SavedFight(path, summary)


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


def outcome(summary: FightSummary) -> str:
    if not summary.ended:
        return _("going on")
    if len(summary.standing) == 1:
        return _("won: {side}", side=words.names(list(summary.standing)))
    return _("ended")


_ORDERS: tuple[tuple[str, Callable[[FightSummary], str] | None], ...] = (
    (N_("the last played first"), None),
    (N_("by date"), lambda summary: summary.began),
    (N_("by title"), lambda summary: alphabetical(summary.title)),
    (N_("by ruleset"), lambda summary: summary.rules),
    (N_("by rounds"), lambda summary: f"{summary.rounds:06}"),
    (N_("by outcome"), outcome),
)


class FightList:
    """The user's fights and the examples, in the chosen order and with the GM's marks.

    Listing reads no save. Those that the index does not know stay `unread` until `update` gets them.
    """

    def __init__(self, library: Library) -> None:
        self.library, self.index = library, FightIndex(library)
        self.shows_archive = False
        self.marked: set[Path] = set()
        self.fights: dict[Path, SavedFight] = {}
        self.example_paths = toml_files(example_fights())
        self._order = 0

    def reload(self) -> None:
        if self.shows_archive:
            own = toml_files(self.library.archive)
        else:
            own = self.library.saved_fights()
            current = self.library.current_fight()
            if current and not is_example(current) and all(path.resolve() != current for path in own):
                own = [current, *own]
        self.fights = {path: self.index.known(path) for path in (*own, *self.example_paths)}

    def unread(self) -> list[Path]:
        return [path for path, fight in self.fights.items() if not fight.read]

    def update(self, fights: Iterable[SavedFight]) -> None:
        self.fights.update((fight.path, fight) for fight in fights if fight.path in self.fights)

    @property
    def heading(self) -> str:
        return _("Archive") if self.shows_archive else _("Fights")

    @property
    def order(self) -> str:
        return _(_ORDERS[self._order][0])

    def own(self) -> list[SavedFight]:
        """Return the user's fights in the chosen order. Those without a summary come last."""
        fights = [fight for path, fight in self.fights.items() if path not in self.example_paths]
        if key := _ORDERS[self._order][1]:
            fights.sort(key=lambda fight: (False, key(fight.summary)) if fight.summary else (True, ""))
        return fights

    def examples(self) -> list[SavedFight]:
        return [self.fights[path] for path in self.example_paths]

    def has_ended(self, path: Path) -> bool:
        """Say whether a fight is over, reading its save if that has yet to be done."""
        fight = self.fights[path] if self.fights[path].read else self.index.read(path)
        return bool(fight.summary and fight.summary.ended)

    def next_order(self) -> None:
        self._order = (self._order + 1) % len(_ORDERS)

    def toggle_archived(self, path: Path) -> bool:
        """Move a fight with its mark, and return whether it is now in the archive."""
        moved = self.library.toggle_archived(path)
        self.marked = {moved if marked == path else marked for marked in self.marked}
        return moved.parent == self.library.archive
