"""The party and the creatures of a library, as they are on the disk at this moment."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import NamedTuple

from attrs import evolve

from tracker.base.bundled import EXAMPLES
from tracker.base.errors import FileFault, Invalid, Refusal
from tracker.base.files import delete, is_file, read_bytes, stamp, toml_files, unused_path, write_atomically
from tracker.base.language import _, current_language
from tracker.base.strings import alphabetical, file_stem, folded
from tracker.fight.state import Fight
from tracker.library.combatants.builtin_names import identity, translated
from tracker.library.combatants.carry_over import after_the_fight
from tracker.library.combatants.entries import CombatantEntry, EntryExtras, read_entry
from tracker.library.combatants.files import CREATURES, PARTY, change_entry, read_file, remove_entry
from tracker.library.toml_text import combatants_text

BUILT_IN = EXAMPLES / "creatures.toml"


class LibraryEntry(NamedTuple):
    """A built-in one has no path."""

    entry: CombatantEntry
    path: Path | None

    @property
    def name(self) -> str:
        return self.entry.sheet.name


class _Reading(NamedTuple):
    stamp: object
    entries: list[CombatantEntry]
    fault: str = ""


class Bestiary:
    def __init__(self, home: Path) -> None:
        self.party_folder = home / PARTY
        self.creatures_folder = home / CREATURES
        self.forgotten_folder = home / "forgotten"
        self._readings: dict[Path, _Reading] = {}
        self._added: list[Path] = []

    def party(self) -> list[LibraryEntry]:
        return [each for each in self.everyone() if each.entry.sheet.player]

    def creatures(self) -> list[LibraryEntry]:
        return [each for each in self.everyone() if not each.entry.sheet.player]

    def everyone(self) -> list[LibraryEntry]:
        """In the order of their names. The user's own hide built-in ones of the same name."""
        everyone = _built_in(current_language()) | self.own()
        return sorted(everyone.values(), key=lambda each: alphabetical(each.name))

    def own(self) -> dict[str, LibraryEntry]:
        """Those in the user's files, by the `identity` of their names."""
        return {identity(each.name): each for each in reversed(_written(self._files()))}

    @property
    def faults(self) -> list[str]:
        """Why a file, or a second combatant of one name, is left out."""
        files = list(self._files())
        faults = [reading.fault for _path, reading in files if reading.fault]
        first: dict[str, LibraryEntry] = {}
        for each in _written(files):
            if (other := first.setdefault(identity(each.name), each)) is not each:
                sentence = _("“{name}” is in {path} already. Rename one.", name=each.name, path=other.path)
                faults.append(f"{each.path}: {sentence}")
        return faults

    def keep(self, entry: CombatantEntry, replacing: LibraryEntry | None = None) -> None:
        entry = _as_kept(read_entry(entry.written, None))  # what is written must read back
        former = self._still_there(replacing) if replacing and replacing.path else None
        if (other := self.own().get(identity(entry.sheet.name))) and other != former:
            raise _taken(other)
        with self._all_or_nothing([former]):
            self._put(entry, former)

    def keep_all(self, entries: Iterable[CombatantEntry]) -> None:
        """Each in the place of the user's own of that name, if there is one."""
        own = self.own()
        changes = [(_as_kept(each), own.get(identity(each.sheet.name))) for each in entries]
        with self._all_or_nothing(former for _entry, former in changes):
            for entry, former in changes:
                self._put(entry, former)

    def forget(self, kept: LibraryEntry) -> None:
        """Its file, as it is now, stays in the folder of the forgotten."""
        if kept.path is None:
            raise Invalid(_("“{name}” is built in, and cannot be removed.", name=kept.name))
        self._set_aside(self._still_there(kept))

    def carry_over(self, fight: Fight) -> list[str]:
        """A member keeps the library's sheet: what was changed for one fight ends with it."""
        own, carried = self.own(), []
        for entry in (after_the_fight(one) for one in fight.combatants if one.sheet.player):
            member = own.get(identity(entry.sheet.name))
            if member and not member.entry.sheet.player:
                raise _taken(member)
            if not member and (broken := [each.fault for each in self._party_readings() if each.fault]):
                raise FileFault("\n".join(broken))  # the member may be in that file, and must not be doubled
            carried.append(CombatantEntry(member.entry.sheet, entry.extras) if member else entry)
        self.keep_all(carried)
        return [each.sheet.name for each in carried]

    def _party_readings(self) -> Iterator[_Reading]:
        return (reading for path, reading in self._files() if path.parent == self.party_folder)

    def _files(self) -> Iterator[tuple[Path, _Reading]]:
        for path in toml_files(self.party_folder) + toml_files(self.creatures_folder):
            now = stamp(path), current_language()
            if path not in self._readings or self._readings[path].stamp != now:
                try:
                    self._readings[path] = _Reading(now, [_as_kept(each) for each in read_file(path)])
                except Refusal as fault:
                    self._readings[path] = _Reading(now, [], str(fault))
            yield path, self._readings[path]

    def _still_there(self, kept: LibraryEntry) -> LibraryEntry:
        for each in _written(self._files()):
            if each.path == kept.path and folded(each.name) == folded(kept.name):
                return each
        raise FileFault(_("“{name}” can no longer be read from {path}.", name=kept.name, path=kept.path))

    @contextmanager
    def _all_or_nothing(self, changing: Iterable[LibraryEntry | None]) -> Iterator[None]:
        """If a write fails, as on a full disk, those before it are taken back."""
        paths = {each.path for each in changing if each and each.path}
        before, self._added = {path: read_bytes(path) for path in paths}, []
        try:
            yield
        except Refusal:
            for path in self._added:
                delete(path)
            for path, data in before.items():
                if not is_file(path) or read_bytes(path) != data:
                    write_atomically(path.resolve(), data, replace=True)
            raise

    def _put(self, entry: CombatantEntry, former: LibraryEntry | None) -> None:
        if not (former and former.path and former.entry.sheet.player == entry.sheet.player):
            self._write_anew(entry)
            if former:
                self._set_aside(former)
        elif entry != former.entry:
            change_entry(former.path, former.entry, entry)

    def _write_anew(self, entry: CombatantEntry) -> None:
        folder = self.party_folder if entry.sheet.player else self.creatures_folder
        path = unused_path(folder / f"{file_stem(entry.sheet.name, 'combatant')}.toml")
        write_atomically(path, combatants_text([entry.written]).encode())
        self._added.append(path)

    def _set_aside(self, kept: LibraryEntry) -> None:
        path = kept.path
        assert path
        write_atomically(unused_path(self.forgotten_folder / path.parent.name / path.name), read_bytes(path))
        if len(read_file(path)) > 1:
            remove_entry(path, kept.entry)
        else:
            delete(path)


def _written(files: Iterable[tuple[Path, _Reading]]) -> list[LibraryEntry]:
    return [LibraryEntry(entry, path) for path, reading in files for entry in reading.entries]


def _as_kept(entry: CombatantEntry) -> CombatantEntry:
    """The library holds one of each, and creatures always start unhurt."""
    return CombatantEntry(entry.sheet, evolve(entry.extras, count=1) if entry.sheet.player else EntryExtras())


def _taken(other: LibraryEntry) -> Invalid:
    return Invalid(_("The library has a “{name}” already. Choose another name.", name=other.name))


@cache
def _built_in(_language: str) -> dict[str, LibraryEntry]:
    sheets = (each.sheet for each in read_file(BUILT_IN))
    return {identity(each.name): LibraryEntry(CombatantEntry(translated(each)), None) for each in sheets}
