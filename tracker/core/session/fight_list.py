"""The saved fights as the start screen lists them: sorted, marked, and in or out of the archive."""

from collections.abc import Callable, Iterable
from pathlib import Path

from tracker.core.base.bundled import is_example
from tracker.core.base.files import toml_files
from tracker.core.base.language import N_, _
from tracker.core.base.strings import alphabetical
from tracker.core.library.folders import example_fights
from tracker.core.library.library import Library
from tracker.core.library.saved_fights import FightIndex, FightSummary, SavedFight
from tracker.core.text import words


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
    """Listing reads no save. Those that the index does not know stay `unread` until they are `update`d."""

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
