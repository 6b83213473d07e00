"""Where things are in the user's data folder, and finding saves and encounters by their names."""

import os
import re
from contextlib import suppress
from datetime import date
from pathlib import Path

from tracker.base.bundled import EXAMPLES, is_example
from tracker.base.errors import Ambiguous, FileFault, Invalid, excerpt, hint, listing
from tracker.base.files import (
    expanded,
    file_error,
    is_file,
    is_folder,
    read_bytes,
    stamp,
    toml_files,
    unused_path,
    write_atomically,
)
from tracker.base.language import _, current_language
from tracker.base.strings import file_stem, slug

_DATE = re.compile(r"^\d{4}-\d\d-\d\d-")  # begins the name of a save that the screen has made


def home_folder() -> Path:
    if home := os.environ.get("OVERROLL_HOME"):
        return expanded(home).absolute()
    import platformdirs

    return platformdirs.user_data_path("overroll", appauthor=False)


def example_fights() -> Path:
    """Names are facts of a save, so each language has the same fights under names of its own."""
    english = EXAMPLES / "fights"
    return english / current_language() if is_folder(english / current_language()) else english


class Folders:
    """No folder is made before something is put in it."""

    def __init__(self, home: Path | None = None) -> None:
        self.home = home or home_folder()
        self.saves = self.home / "saves"
        self.archive = self.saves / "archive"
        self.encounters = self.home / "encounters"
        self.rulesets = self.home / "rulesets"
        self.settings_file = self.home / "settings.toml"
        self._current = self.home / "current"

    def save_path(self, name: str) -> Path:
        """Where a new save of this name goes: a bare name is in the library, and anything else a path."""
        if not name.strip():
            raise Invalid(_("The fight needs a name."))
        return named_path(name, self.saves)

    def find_save(self, name: str) -> Path:
        missing = _("There is no save “{name}”.", name=excerpt(name))
        return _found(name, [self.saves, self.archive, example_fights()], missing)

    def find_encounter(self, name: str) -> Path:
        missing = _("There is no encounter “{name}”.", name=excerpt(name))
        return _found(name, [self.encounters, EXAMPLES / "encounters"], missing)

    def fresh_save_path(self, title: str) -> Path:
        return unused_path(self.saves / f"{date.today()}-{file_stem(title, 'fight')}.toml")

    def recovery_path(self, path: Path) -> Path:
        """Beside the damaged save, unless that is among the examples, which are never written to."""
        folder = self.saves if is_example(path) else path.parent
        return unused_path(folder / f"{path.stem}-recovered{path.suffix}")

    def shelve(self, path: Path) -> Path:
        """Move a save into the archive, or back out of it. Gives its new path."""
        folder = self.saves if path.parent.resolve() == self.archive.resolve() else self.archive
        try:
            folder.mkdir(parents=True, exist_ok=True)
            return path.rename(unused_path(folder / path.name))
        except OSError as error:
            raise file_error(path, error) from None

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
            write_atomically(self._current, os.fsencode(path.resolve()) + b"\n", replace=True)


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
    if own and (dated := _dated(stem, known)):
        return dated
    raise FileFault(f"{missing} {hint(stem, sorted(known))}")


def _dated(name: str, known: dict[str, Path]) -> Path | None:
    """The save that the screen has named after this title. One of several is never guessed."""
    title, undated = slug(name), {key: _DATE.sub("", key) for key in known}
    copy = re.compile(rf"{re.escape(title)}-\d+")
    exact = [key for key, rest in undated.items() if rest == title]
    copies = [key for key, rest in undated.items() if copy.fullmatch(rest)]
    if len(alike := sorted(exact + copies)) > 1:
        raise Ambiguous(
            _("“{name}” could be {names}. Type more of it.", name=excerpt(name), names=listing(alike))
        )
    return known[exact[0]] if exact else None


def _modified(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return 0
