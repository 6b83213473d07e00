"""What the user's data folder holds for a fight: settings, creatures, rulesets and tables."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from tracker.base import system
from tracker.base.bundled import EXAMPLES
from tracker.base.errors import FileFault, Invalid
from tracker.base.files import expanded, is_folder, write_atomically
from tracker.base.language import _
from tracker.base.limits import LONGEST_NAME
from tracker.base.strings import printable
from tracker.engine.sources import Template
from tracker.fight.sheet import Sheet
from tracker.fight.state import Setup
from tracker.library.folders import Folders, named_path
from tracker.library.rulesets import find_ruleset, load_ruleset, ruleset_files, starting_point
from tracker.library.settings import Settings, load_settings
from tracker.rules.ruleset import Ruleset
from tracker.tables.table_set import TableSet

if TYPE_CHECKING:
    from tracker.library.combatants.bestiary import Bestiary
    from tracker.library.combatants.entries import CombatantEntry

DEMO = EXAMPLES / "encounters" / "ambush-at-the-ford.toml"
LEARNED = "learned"


class Library(Folders):
    def __init__(self, home: Path | None = None) -> None:
        super().__init__(home)
        self._consulted = False
        self._shelves: dict[tuple[Path, ...], TableSet] = {}

    @cached_property
    def settings(self) -> Settings:
        return load_settings(self.settings_file)

    def share_if_asked(self) -> None:
        """Other accounts need all that a fight writes: folders, `current`, learned tables and their lock."""
        if self.settings.shared:
            system.open_to_group()

    @cached_property
    def bestiary(self) -> "Bestiary":
        from tracker.library.combatants.bestiary import (
            Bestiary,  # a fight that is only looked at never needs it
        )

        return Bestiary(self.home)

    @property
    def own_tables(self) -> Path:
        return self.home / expanded(self.settings.tables or "tables")

    @property
    def has_own_tables(self) -> bool:
        return any(is_folder(self.own_tables / kind) for kind in ("attack", "critical"))

    def table_folders(self, setup: Setup) -> tuple[Path, ...]:
        return (Path(setup.tables), self.own_tables) if setup.tables else (self.own_tables,)

    def tables(self, setup: Setup) -> TableSet:
        return self._shelf(self.table_folders(setup))

    def learned(self) -> TableSet:
        """One memory for all fights. Playing never writes into a folder that an encounter names."""
        return self._shelf((self.own_tables / LEARNED,))

    def _shelf(self, folders: tuple[Path, ...]) -> TableSet:
        return self._shelves.setdefault(folders, TableSet(folders))

    def refresh_tables(self) -> None:
        for shelf in self._shelves.values():
            shelf.refresh()

    def folder(self, path: str, beside: Path = Path()) -> str:
        folder = beside / expanded(path)
        if not is_folder(folder):
            raise FileFault(_("There is no folder {path}.", path=folder))
        if printable(found := str(folder.resolve())) != found:
            raise FileFault(_("A save cannot hold the name {path}. Rename that folder.", path=folder))
        return found

    def begin_ruleset(self, name: str, extends: str) -> Path:
        """Write a starting point for the group's own."""
        if not name.strip():
            raise Invalid(_("The ruleset needs a name."))
        path = named_path(name, self.rulesets)
        if path.parent == self.rulesets and path.stem.casefold() in ruleset_files():
            raise Invalid(_("“{name}” is a built-in ruleset. Give yours another name.", name=name))
        write_atomically(path, starting_point(path.stem[:LONGEST_NAME], extends, self.rulesets).encode())
        return path

    def ruleset(self, name: str, beside: Path = Path()) -> Ruleset:
        """Without a name, the one in the settings."""
        where = beside if name else self.home
        return load_ruleset(find_ruleset(name or self.settings.rules, self.rulesets, where), self.rulesets)

    def entries(self) -> list["CombatantEntry"]:
        """The party and the creatures."""
        self._consulted = True
        return [each.entry for each in self.bestiary.everyone()]

    def faults(self) -> list[str]:
        return [_("This is left out of the library: {fault}", fault=each) for each in self.bestiary.faults]

    def notices(self) -> list[str]:
        """The faults, if anyone was looked up since the last call: a built-in one may have stood in."""
        consulted, self._consulted = self._consulted, False
        return self.faults() if consulted else []

    def creatures(self) -> list[Sheet]:
        return [each.sheet for each in self.entries()]

    def model(self, name: str) -> Template | None:
        from tracker.library.combatants.entries import named

        entry = named(name, self.entries())
        return Template(entry.sheet, entry.extras.wounds, entry.extras.power_spent) if entry else None
