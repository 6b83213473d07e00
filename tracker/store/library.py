"""The user's data folder: saves, encounters, creatures, rulesets, tables and settings."""

import os
import re
from contextlib import suppress
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from tracker.base import system
from tracker.base.bundled import EXAMPLES, is_example
from tracker.base.errors import FileFault, Invalid, excerpt, hint
from tracker.base.files import (
    expanded,
    is_file,
    is_folder,
    read_bytes,
    stamp,
    toml_files,
    unused_path,
    write_whole,
)
from tracker.base.language import _
from tracker.base.letters import harmless, slug
from tracker.base.limits import LONGEST_NAME
from tracker.fight.sheet import Sheet
from tracker.fight.sources import Model
from tracker.fight.state import Setup
from tracker.rules.ruleset import Ruleset
from tracker.store.rulesets import find_ruleset, load_ruleset, ruleset_files, starting_point
from tracker.store.settings import Settings, load_settings
from tracker.tables.shelf import Shelf

if TYPE_CHECKING:
    from tracker.store.bestiary import Bestiary
    from tracker.store.entries import Entry

DEMO = EXAMPLES / "encounters" / "ambush-at-the-ford.toml"
LEARNED = "learned"

_DATE = re.compile(r"^\d{4}-\d\d-\d\d-")  # begins the name of a save that the screen has made


def home_folder() -> Path:
    if home := os.environ.get("OVERROLL_HOME"):
        return expanded(home).absolute()
    import platformdirs

    return platformdirs.user_data_path("overroll", appauthor=False)


class Library:
    """No folder is made before something is put in it."""

    def __init__(self, home: Path | None = None) -> None:
        self.home = home or home_folder()
        self.saves = self.home / "saves"
        self.archive = self.saves / "archive"
        self.encounters = self.home / "encounters"
        self.rulesets = self.home / "rulesets"
        self.settings_file = self.home / "settings.toml"
        self._current = self.home / "current"
        self._consulted = False
        self._shelves: dict[tuple[Path, ...], Shelf] = {}

    @cached_property
    def settings(self) -> Settings:
        return load_settings(self.settings_file)

    def share_if_asked(self) -> None:
        """Other accounts need all that a fight writes: folders, `current`, learned tables and their lock."""
        if self.settings.shared:
            system.open_to_group()

    @cached_property
    def bestiary(self) -> "Bestiary":
        from tracker.store.bestiary import Bestiary  # a fight that is only looked at never needs it

        return Bestiary(self.home)

    # Saves and encounters

    def save_path(self, name: str) -> Path:
        """Where a new save of this name goes: a bare name is in the library, and anything else a path."""
        if not name.strip():
            raise Invalid(_("The fight needs a name."))
        return named_path(name, self.saves)

    def find_save(self, name: str) -> Path:
        missing = _("There is no save “{name}”.", name=excerpt(name))
        return _found(name, [self.saves, self.archive, EXAMPLES / "fights"], missing)

    def find_encounter(self, name: str) -> Path:
        missing = _("There is no encounter “{name}”.", name=excerpt(name))
        return _found(name, [self.encounters, EXAMPLES / "encounters"], missing)

    def fresh_save_path(self, title: str) -> Path:
        return unused_path(self.saves / f"{date.today()}-{slug(title)[:60] or 'fight'}.toml")

    def recovery_path(self, path: Path) -> Path:
        """Beside the damaged save, unless that is among the examples, which are never written to."""
        folder = self.saves if is_example(path) else path.parent
        return unused_path(folder / f"{path.stem}-recovered{path.suffix}")

    def saved_fights(self) -> list[Path]:
        """The one last played first."""
        return sorted(toml_files(self.saves), key=_modified, reverse=True)

    def encounter_files(self) -> list[Path]:
        return toml_files(self.encounters) + toml_files(EXAMPLES / "encounters")

    def current_fight(self) -> Path | None:
        """The one that a GM opened last."""
        with suppress(FileFault, OSError):
            if is_file(path := Path(os.fsdecode(read_bytes(self._current)).rstrip("\n"))):
                return path
        return None

    def current_stamp(self) -> object:
        """It changes whenever a GM opens a fight."""
        return stamp(self._current)

    def make_current(self, path: Path) -> None:
        """A library that cannot be written to must not stop the fight."""
        with suppress(FileFault):
            write_whole(self._current, os.fsencode(path.resolve()) + b"\n", replace=True)

    # What deciding needs

    @property
    def own_tables(self) -> Path:
        return self.home / expanded(self.settings.tables or "tables")

    @property
    def has_own_tables(self) -> bool:
        return any(is_folder(self.own_tables / kind) for kind in ("attack", "critical"))

    def table_folders(self, setup: Setup) -> tuple[Path, ...]:
        return (Path(setup.tables), self.own_tables) if setup.tables else (self.own_tables,)

    def tables(self, setup: Setup) -> Shelf:
        return self._shelf(self.table_folders(setup))

    def learned(self) -> Shelf:
        """One memory for all fights. Playing never writes into a folder that an encounter names."""
        return self._shelf((self.own_tables / LEARNED,))

    def _shelf(self, folders: tuple[Path, ...]) -> Shelf:
        return self._shelves.setdefault(folders, Shelf(folders))

    def refresh_tables(self) -> None:
        for shelf in self._shelves.values():
            shelf.refresh()

    def folder(self, path: str, beside: Path = Path()) -> str:
        folder = beside / expanded(path)
        if not is_folder(folder):
            raise FileFault(_("There is no folder {path}.", path=folder))
        if harmless(found := str(folder.resolve())) != found:
            raise FileFault(_("A save cannot hold the name {path}. Rename that folder.", path=folder))
        return found

    def begin_ruleset(self, name: str, extends: str) -> Path:
        """Write a starting point for the group's own."""
        if not name.strip():
            raise Invalid(_("The ruleset needs a name."))
        path = named_path(name, self.rulesets)
        if path.parent == self.rulesets and path.stem.casefold() in ruleset_files():
            raise Invalid(_("“{name}” is a built-in ruleset. Give yours another name.", name=name))
        write_whole(path, starting_point(path.stem[:LONGEST_NAME], extends, self.rulesets).encode())
        return path

    def ruleset(self, name: str, beside: Path = Path()) -> Ruleset:
        """Without a name, the one in the settings."""
        where = beside if name else self.home
        return load_ruleset(find_ruleset(name or self.settings.rules, self.rulesets, where), self.rulesets)

    def entries(self) -> list["Entry"]:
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

    def model(self, name: str) -> Model | None:
        from tracker.store.entries import named

        entry = named(name, self.entries())
        return Model(entry.sheet, entry.extras.wounds, entry.extras.power_spent) if entry else None


def named_path(name: str, folder: Path) -> Path:
    """Where a new file goes: a bare name is in the folder, and anything else is a path."""
    if Path(name).name == name != ".." and not name.lower().endswith(".toml"):
        return folder / f"{name}.toml"
    if name.endswith(("/", os.sep)) or is_folder(expanded(name)):
        raise Invalid(_("{path} is a folder. Give the name of a file in it.", path=name))
    return expanded(name)


def _found(name: str, folders: list[Path], missing: str) -> Path:
    """A bare name is the library's first, because that is where a new one of that name goes."""
    own = [folders[0] / f"{name}.toml"] if Path(name).name == name else []
    for path in (*own, expanded(name)):
        if is_file(path):
            return path
    known = {path.stem: path for folder in reversed(folders) for path in toml_files(folder)}
    stem = name.removesuffix(".toml")
    if found := known.get(stem) or next(
        (each for key, each in known.items() if key.casefold() == stem.casefold()), None
    ):
        return found
    if len(dated := [path for key, path in known.items() if _DATE.sub("", key) == slug(stem)]) == 1:
        return dated[0]
    raise FileFault(f"{missing} {hint(stem, sorted(known))}")


def _modified(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return 0
