"""Where things are in the user's data folder, and finding saves and encounters by their names."""

import os
import re
from contextlib import suppress
from datetime import date
from pathlib import Path

import platformdirs

from tracker.core.base.bundled import EXAMPLES, is_example
from tracker.core.base.errors import Ambiguous, FileFault, Invalid, excerpt, hint, listing
from tracker.core.base.files import (
    expand_home,
    file_error,
    is_file,
    is_folder,
    read_bytes,
    toml_files,
    unused_path,
    write_atomically,
)
from tracker.core.base.language import _, current_language
from tracker.core.base.strings import file_stem, slug
from tracker.core.library.campaigns import Campaign, Campaigns

_DATE_PREFIX = re.compile(r"^\d{4}-\d\d-\d\d-")  # begins the name of a save that the screen has made


def home_folder() -> Path:
    """Return the folder of the library: `OVERROLL_HOME`, or else the system's place for a user's data."""
    if home := os.environ.get("OVERROLL_HOME"):
        return expand_home(home).absolute()
    return platformdirs.user_data_path("overroll", appauthor=False)


def example_fights() -> Path:
    """Return the folder of example saves. A save holds its names, so each language has its own copies."""
    english = EXAMPLES / "fights"
    translated = english / current_language()
    return translated if is_folder(translated) else english


class Folders:
    """The paths within a library, for one of its campaigns: by default, the chosen one.

    `campaign` is a `Campaign.key`. A folder is only created when something is written to it.
    """

    def __init__(self, home: Path | None = None, campaign: str | None = None) -> None:
        self.home = home or home_folder()
        self.rulesets = self.home / "rulesets"
        self.settings_file = self.home / "settings.toml"
        self.seats = self.home / "seats"
        self.campaigns = Campaigns(self.home)
        self.campaign = self.campaigns.usual() if campaign is None else Campaign(self.home, campaign)
        folder = self.campaign.folder
        self.saves = folder / "saves"
        self.archive = self.saves / "archive"
        self.encounters = folder / "encounters"
        self.import_answers = self.home / "imports.toml"
        self.habits_file = folder / "habits.toml"
        self.journal_file = folder / "journal.toml"
        self.index_file = folder / "index.json"
        self.cache = folder / "cache"
        self.reports = folder / "reports"
        self.curtain_file = folder / "curtain"
        self._current_file = folder / "current"

    def save_path(self, name: str) -> Path:
        """Return the path for a new save. A bare name is put in the library; anything else is a path."""
        if not name.strip():
            raise Invalid(_("The fight needs a name."))
        return named_path(name, self.saves)

    def find_save(self, name: str) -> Path:
        missing = _("There is no save “{name}”.", name=excerpt(name))
        try:
            return _find_file(name, [self.saves, self.archive, example_fights()], missing)
        except FileFault:
            if other := self._campaign_with_save(name):
                elsewhere = _(
                    "The campaign “{name}” has one: add --campaign {key}", name=other.name, key=other.word
                )
                raise FileFault(f"{missing} {elsewhere}") from None
            raise

    def _campaign_with_save(self, name: str) -> Campaign | None:
        for campaign in self.campaigns.all():
            folders = Folders(self.home, campaign.key)
            with suppress(FileFault, Ambiguous):
                _find_file(name, [folders.saves, folders.archive], "")
                return campaign
        return None

    def find_encounter(self, name: str) -> Path:
        missing = _("There is no encounter “{name}”.", name=excerpt(name))
        return _find_file(name, [self.encounters, EXAMPLES / "encounters"], missing)

    def fresh_save_path(self, title: str) -> Path:
        """Return an unused path for a save, made of today's date and the title."""
        return unused_path(self.saves / f"{date.today()}-{file_stem(title, 'fight')}.toml")

    def report_path(self, name: str, file_format: str) -> Path:
        """Return the path for a report. It ends as its format does, so that it never replaces a save."""
        path = self.reports / name if Path(name).name == name else expand_home(name).absolute()
        if not name or name.endswith("/") or is_folder(path):
            raise Invalid(_("Give the name of a file."))
        ending = f".{file_format}"
        return path if path.suffix.lower() == ending else path.with_name(path.name + ending)

    def recovery_path(self, path: Path) -> Path:
        """Return a path for the recovered copy of a save: beside it, but never among the examples."""
        folder = self.saves if is_example(path) else path.parent
        return unused_path(folder / f"{path.stem}-recovered{path.suffix}")

    def toggle_archived(self, path: Path) -> Path:
        """Move a save into the archive, or back out of it. Return its new path."""
        folder = self.saves if path.parent.resolve() == self.archive.resolve() else self.archive
        try:
            folder.mkdir(parents=True, exist_ok=True)
            return path.rename(unused_path(folder / path.name))
        except OSError as error:
            raise file_error(path, error) from None

    def saved_fights(self) -> list[Path]:
        """Return the saves, with the most recently played first."""
        return sorted(toml_files(self.saves), key=_modification_time, reverse=True)

    def encounter_files(self) -> list[Path]:
        own = sorted(toml_files(self.encounters), key=lambda path: path.stem)  # a copy after its original
        return own + toml_files(EXAMPLES / "encounters")

    def current_fight(self) -> Path | None:
        """Return the save that a GM opened last in this campaign, if it still exists."""
        with suppress(FileFault, OSError):
            if is_file(path := Path(os.fsdecode(read_bytes(self._current_file)).rstrip("\n"))):
                return path
        return None

    def make_current(self, path: Path) -> None:
        """Remember the fight that the GM has opened. A failure is ignored, so as not to stop the fight."""
        with suppress(FileFault):
            write_atomically(self._current_file, os.fsencode(path.resolve()) + b"\n", replace=True)
            self.campaigns.mark_played(self.campaign)


def named_path(name: str, folder: Path) -> Path:
    """Return the path for a new file. A bare name is put in the folder; anything else is a path."""
    if Path(name).name == name != ".." and not name.lower().endswith(".toml"):
        return folder / f"{name}.toml"
    if name.endswith(("/", os.sep)) or is_folder(expand_home(name)):
        raise Invalid(_("{path} is a folder. Give the name of a file in it.", path=name))
    return expand_home(name)


def _find_file(name: str, folders: list[Path], missing: str) -> Path:
    """Find a file by its path, name or title. If there is none, refuse with the sentence `missing`."""
    is_bare = Path(name).name == name
    # The first folder comes before the working folder, because a new file of this name goes there.
    if is_bare and is_file(path := folders[0] / f"{name}.toml"):
        return path
    if is_file(path := expand_home(name)):
        return path
    files = {path.stem: path for folder in reversed(folders) for path in toml_files(folder)}
    wanted = name.removesuffix(".toml")
    if wanted in files:
        return files[wanted]
    for stem, path in files.items():
        if stem.casefold() == wanted.casefold():
            return path
    if is_bare and (dated := _find_by_title(wanted, files)):
        return dated
    raise FileFault(f"{missing} {hint(wanted, sorted(files))}")


def _find_by_title(title: str, files: dict[str, Path]) -> Path | None:
    """Find the save that `fresh_save_path` named after this title. Refuse if several fit."""
    wanted = slug(title)
    undated = {stem: _DATE_PREFIX.sub("", stem) for stem in files}
    exact = [stem for stem, rest in undated.items() if rest == wanted]
    numbered = [stem for stem, rest in undated.items() if re.fullmatch(rf"{re.escape(wanted)}-\d+", rest)]
    if len(candidates := sorted(exact + numbered)) > 1:
        raise Ambiguous(
            _("“{name}” could be {names}. Type more of it.", name=excerpt(title), names=listing(candidates))
        )
    return files[exact[0]] if exact else None


def _modification_time(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return 0
