"""The party and the creatures of a library, as they are on the disk at this moment."""

from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from statistics import mode
from typing import NamedTuple

from attrs import evolve

from tracker.core.base.bundled import EXAMPLES
from tracker.core.base.errors import FileFault, Invalid, Refusal
from tracker.core.base.files import (
    delete,
    is_file,
    read_bytes,
    stamp,
    toml_files,
    unused_path,
    write_atomically,
)
from tracker.core.base.language import _, current_language
from tracker.core.base.strings import alphabetical, file_stem, folded
from tracker.core.fight.sides import PARTY as PARTYS_SIDE
from tracker.core.library.combatants.builtin_names import identity, translated
from tracker.core.library.combatants.entries import CombatantEntry, EntryExtras, read_entry
from tracker.core.library.combatants.files import CREATURES, PARTY, read_file, replace_entry
from tracker.core.library.copies import conflicting_with, original_of
from tracker.core.library.merge import with_changes
from tracker.core.library.toml_text import combatants_text

BUILT_IN = EXAMPLES / "creatures.toml"


class LibraryEntry(NamedTuple):
    """A combatant of the library and the file that holds it. A built-in creature has no path."""

    entry: CombatantEntry
    path: Path | None

    @property
    def name(self) -> str:
        return self.entry.sheet.name


class _CachedFile(NamedTuple):
    """The entries of a file, or why it cannot be read. They are valid until the stamp changes."""

    path: Path
    stamp: object
    entries: list[CombatantEntry]
    error: str = ""


class Bestiary:
    """The built-in creatures, and the party and creatures in the files of the library at `home`."""

    def __init__(self, home: Path, campaign_folder: Path | None = None) -> None:
        self.party_folder = (campaign_folder or home) / PARTY
        self.creatures_folder = home / CREATURES
        self.forgotten_folder = home / "forgotten"
        self._cache: dict[Path, _CachedFile] = {}
        self._new_files: list[Path] = []

    def party(self) -> list[LibraryEntry]:
        return [stored for stored in self.everyone() if stored.entry.sheet.player]

    def party_side(self) -> str:
        """Return the side that a new character joins: that of most members."""
        return mode([member.entry.sheet.side for member in self.party()] or [_(PARTYS_SIDE)])

    def creatures(self) -> list[LibraryEntry]:
        return [stored for stored in self.everyone() if not stored.entry.sheet.player]

    def everyone(self) -> list[LibraryEntry]:
        """Return all entries, sorted by name. The user's own hide built-in ones of the same name.

        A damaged file of that name hides it too, so that no fight silently gets the built-in values.
        """
        damaged = {identity(file.path.stem.replace("-", " ")) for file in self._files() if file.error}
        built_in = {
            name: stored for name, stored in _built_in(current_language()).items() if name not in damaged
        }
        entries = built_in | self.own()
        return sorted(entries.values(), key=lambda stored: alphabetical(stored.name))

    def own(self) -> dict[str, LibraryEntry]:
        """Return the user's entries by the `identity` of their names. Of namesakes, the original counts."""
        entries = sorted(self._stored_entries(), key=self._rank)
        return {identity(stored.name): stored for stored in reversed(entries)}

    def _rank(self, stored: LibraryEntry) -> tuple[bool, bool, int]:
        """Return the key by which namesakes are sorted, so that the original comes before its copies.

        However a copy's file is named, that name is the longer one.
        """
        path = stored.path
        assert path
        return path.parent != self.party_folder, path.stem != file_stem(stored.name, ""), len(path.stem)

    @property
    def faults(self) -> list[str]:
        """The reasons why files, or second combatants of the same name, are left out."""
        errors = [file.error for file in self._files() if file.error]
        errors += [
            _(
                "{path} is a copy of {original}. Take from it what you need, and remove it.",
                path=copy,
                original=of,
            )
            for copy, of in self._ignored_copies(list(self._files())).items()
        ]
        first: dict[str, LibraryEntry] = {}
        for stored in sorted(self._stored_entries(), key=self._rank):
            other = first.setdefault(identity(stored.name), stored)
            if other is not stored:
                sentence = _("“{name}” is in {path} already. Rename one.", name=stored.name, path=other.path)
                errors.append(f"{stored.path}: {sentence}")
        return errors

    def keep(self, entry: CombatantEntry, replacing: LibraryEntry | None = None) -> None:
        """Store an entry, as a new one or in place of another. Refuse if its name is taken.

        Only what differs from `replacing` is written, onto the file as it is now.
        """
        data, former = entry.data, None
        if replacing and replacing.path:
            former = self._read_again(replacing)
            data = with_changes(former.entry.data, replacing.entry.data, data)
        entry = _as_stored(read_entry(data, None))  # what is written must read back
        if (other := self.own().get(identity(entry.sheet.name))) and other != former:
            raise _name_taken(other)
        if former and entry.sheet.player and former.name != entry.sheet.name:
            entry = with_names(entry, former.name, entry.sheet.name)
        self._store_all([(entry, former)])

    def keep_all(self, entries: Iterable[CombatantEntry]) -> None:
        """Store all of the entries or none. Each replaces the user's own entry of the same name."""
        own = self.own()
        self._store_all([(_as_stored(entry), own.get(identity(entry.sheet.name))) for entry in entries])

    def forget(self, kept: LibraryEntry) -> None:
        """Remove an entry. A copy of its file, as it was, goes to the folder `forgotten`."""
        if kept.path is None:
            raise Invalid(_("“{name}” is built in, and cannot be removed.", name=kept.name))
        self._remove(self._read_again(kept))

    def ever_called(self, name: str) -> list[LibraryEntry]:
        """Return the member of the party who has this name, and then those who have had it."""
        party = self.party()
        has_it = [member for member in party if identity(member.name) == identity(name)]
        return has_it + [member for member in party if member not in has_it and _was_called(member, name)]

    def check_unused(self, name: str) -> None:
        if other := self.own().get(identity(name)):
            raise _name_taken(other)

    def check_party(self) -> None:
        """Refuse if a file of the party cannot be read."""
        if errors := [
            file.error for file in self._files() if file.error and file.path.parent == self.party_folder
        ]:
            raise FileFault(*errors)

    def _files(self) -> Iterator[_CachedFile]:
        for path in toml_files(self.party_folder) + toml_files(self.creatures_folder):
            now = stamp(path), current_language()
            if path not in self._cache or self._cache[path].stamp != now:
                try:
                    entries = [_as_stored(entry) for entry in read_file(path)]
                    self._cache[path] = _CachedFile(path, now, entries)
                except Refusal as error:
                    self._cache[path] = _CachedFile(path, now, [], str(error))
            yield self._cache[path]

    def _stored_entries(self) -> list[LibraryEntry]:
        files = list(self._files())
        ignored = self._ignored_copies(files)
        return [
            LibraryEntry(entry, file.path)
            for file in files
            if file.path not in ignored
            for entry in file.entries
        ]

    @staticmethod
    def _ignored_copies(files: list[_CachedFile]) -> dict[Path, Path]:
        """Map each copied file that is ignored to its original.

        A sync tool's copy is ignored, and so is any copy whose original has a mistake. Other copies are read,
        since the user may have made a new combatant from them.
        """
        paths, damaged = [file.path for file in files], [file.path for file in files if file.error]
        originals = {path: original_of(path, damaged) or conflicting_with(path, paths) for path in paths}
        return {path: original for path, original in originals.items() if original}

    def _read_again(self, wanted: LibraryEntry) -> LibraryEntry:
        """Return the entry as it is in its file now, since someone may have edited that."""
        for stored in self._stored_entries():
            if stored.path == wanted.path and folded(stored.name) == folded(wanted.name):
                return stored
        raise FileFault(_("“{name}” can no longer be read from {path}.", name=wanted.name, path=wanted.path))

    def _store_all(self, changes: list[tuple[CombatantEntry, LibraryEntry | None]]) -> None:
        """Store each entry in place of its former one. If a write fails, undo the writes before it."""
        backups = {former.path: read_bytes(former.path) for _new, former in changes if former and former.path}
        self._new_files = []
        try:
            for entry, former in changes:
                self._store(entry, former)
        except Refusal:
            for path in self._new_files:
                delete(path)
            for path, data in backups.items():
                if not is_file(path) or read_bytes(path) != data:
                    write_atomically(path.resolve(), data, replace=True)
            raise

    def _store(self, entry: CombatantEntry, former: LibraryEntry | None) -> None:
        if former and former.path and former.entry.sheet.player == entry.sheet.player:
            if entry != former.entry:
                replace_entry(former.path, former.entry, entry)
            return
        folder = self.party_folder if entry.sheet.player else self.creatures_folder
        path = unused_path(folder / f"{file_stem(entry.sheet.name, 'combatant')}.toml")
        write_atomically(path, combatants_text([entry.data]).encode())
        self._new_files.append(path)
        if former:  # it has moved between the party and the creatures
            self._remove(former)

    def _remove(self, stored: LibraryEntry) -> None:
        path = stored.path
        assert path
        write_atomically(unused_path(self.forgotten_folder / path.parent.name / path.name), read_bytes(path))
        if len(read_file(path)) > 1:
            replace_entry(path, stored.entry, None)
        else:
            delete(path)


def with_names(entry: CombatantEntry, *names: str) -> CombatantEntry:
    """Return a character's entry with these among the names that it is known as."""
    known_as = tuple(dict.fromkeys((*entry.extras.known_as, *names)))
    return entry._replace(extras=evolve(entry.extras, known_as=known_as))


def _was_called(member: LibraryEntry, name: str) -> bool:
    """Return whether a member has had this name. If none is noted, its file's name tells the old one."""
    if known_as := member.entry.extras.known_as:
        return folded(name) in map(folded, known_as)
    return member.path is not None and member.path.stem == file_stem(name, "")


def _as_stored(entry: CombatantEntry) -> CombatantEntry:
    """Return the entry as the library holds it: without a count, and unhurt if it is a creature."""
    extras = (
        evolve(entry.extras, count=1) if entry.sheet.player else EntryExtras(most_hits=entry.extras.most_hits)
    )
    return CombatantEntry(entry.sheet, extras)


def _name_taken(other: LibraryEntry) -> Invalid:
    return Invalid(_("The library has a “{name}” already. Choose another name.", name=other.name))


@cache
def _built_in(_language: str) -> dict[str, LibraryEntry]:
    """Return the built-in creatures in the current language, which is the key of the cache."""
    return {
        identity(entry.sheet.name): LibraryEntry(CombatantEntry(translated(entry.sheet)), None)
        for entry in read_file(BUILT_IN)
    }
