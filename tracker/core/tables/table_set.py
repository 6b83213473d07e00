"""The tables of a fight: the group's folders first, and then the built-in set."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Generic, TypeVar

from tracker.core.base.errors import FileFault, listing
from tracker.core.base.files import Stamp, file_error, is_file, is_folder, read_text, stamp
from tracker.core.base.language import _
from tracker.core.base.strings import slug
from tracker.core.tables.builtin import registry
from tracker.core.tables.cases import each_case
from tracker.core.tables.formats.critical_sheet import format_entry
from tracker.core.tables.formats.csv_files import CSV_SUFFIXES, load_attack, load_critical
from tracker.core.tables.grids import CriticalGrid
from tracker.core.tables.model import CRITICAL_TABLES, TOP_TOTAL, AttackTable, CriticalTable, Entry, TableKind
from tracker.core.tables.names import matching_name
from tracker.core.tables.prose.doubts import Doubt, doubt_about, is_on_a_deadly_line

CONFIRMED = "confirmed.txt"  # beside the critical tables; a line for each cell that the GM has confirmed

_Table = TypeVar("_Table")


class TableSet:
    """Finds tables by name. An earlier folder wins over a later one, and any over a built-in table.

    An attack table is also found under another spelling, unless a file has the very name that is asked for.
    A file is read when its table is first asked for, and not again before `refresh`.
    While a folder that the GM has `named` is missing, no other table is played in the place of its own.
    """

    def __init__(self, folders: Sequence[Path] = (), named: Sequence[Path] = ()) -> None:
        self.folders, self._named = tuple(folders), named
        self._missing = [folder for folder in named if not is_folder(folder)]
        self._attacks = _Files[AttackTable](self.folders, "attack", load_attack)
        self._criticals = _Files[CriticalTable](self.folders, "critical", load_critical)
        self._confirmed: dict[Path, set[str]] = {}

    def attack(self, name: str, *, builtin: bool = True, cap: int = TOP_TOTAL) -> AttackTable | None:
        """Return an attack table. Of the group's tables for several sizes, the weapon's `cap` chooses one."""
        if builtin and self._missing:
            raise _missing_folder(self._missing[0])
        return self._attacks.table(name, cap) or (registry.attack_table(name) if builtin else None)

    def critical(self, name: str, *, builtin: bool = True) -> CriticalTable | None:
        if builtin and self._missing:
            raise _missing_folder(self._missing[0])
        return self._criticals.table(name) or (registry.critical_table(name) if builtin else None)

    def attack_names(self) -> tuple[str, ...]:
        return tuple(sorted({*registry.attack_names(), *self._attacks.paths()}))

    def critical_names(self) -> tuple[str, ...]:
        return tuple(sorted({*CRITICAL_TABLES, *self._criticals.paths()}))

    def path(self, kind: TableKind, name: str) -> Path | None:
        """Return the group's file for this table, if there is one."""
        files = self._attacks if kind == "attack" else self._criticals
        paths = files.paths().get(files.own_name(name))
        return paths[0] if paths else None

    def own_names(self, kind: TableKind) -> list[str]:
        return list((self._attacks if kind == "attack" else self._criticals).paths())

    def doubt(self, name: str, entry: Entry, case: str = "") -> Doubt:
        """Return the doubt about an entry of this critical table in one case, unless it is confirmed."""
        if not (entry.text and (path := self.path("critical", name))):
            return ""
        grid, one = self.critical(name), each_case(entry).get(case, entry)
        assert isinstance(grid, CriticalGrid)
        if (file := path.with_name(CONFIRMED)) not in self._confirmed:
            self._confirmed[file] = (
                set(map(str.strip, read_text(file).split("\n"))) if is_file(file) else set()
            )
        doubt = doubt_about(one, deadly_line=is_on_a_deadly_line(name, grid, entry))
        return "" if doubt and format_entry(one) in self._confirmed[file] else doubt

    def refresh(self) -> None:
        """Notice files that have been changed, added or deleted."""
        self._missing = [folder for folder in self._named if not is_folder(folder)]
        self._attacks.refresh()
        self._criticals.refresh()
        self._confirmed.clear()


class _Files(Generic[_Table]):
    """The group's tables of one kind."""

    def __init__(self, folders: Sequence[Path], kind: TableKind, load: Callable[[Path], _Table]) -> None:
        self._folders = folders
        self._kind = kind
        self._load = load
        self._paths: dict[str, list[Path]] | None = None
        self._loaded: dict[Path, tuple[Stamp, _Table]] = {}
        self._by_name: dict[tuple[str, int], _Table | None] = {}

    def table(self, name: str, cap: int = TOP_TOTAL) -> _Table | None:
        if (name, cap) not in self._by_name:
            self._by_name[name, cap] = self._read(self.own_name(name, cap))
        return self._by_name[name, cap]

    def own_name(self, name: str, cap: int = TOP_TOTAL) -> str:
        return (self._kind == "attack" and matching_name(name, self.paths(), cap)) or slug(name)

    def paths(self) -> dict[str, list[Path]]:
        """Return the files for each table's name, from the first folder that has any."""
        if self._paths is None:
            paths: dict[str, list[Path]] = {}
            for folder in self._folders:
                for name, files in _table_files(folder, self._kind).items():
                    paths.setdefault(name, files)
            self._paths = paths
        return self._paths

    def refresh(self) -> None:
        self._paths = None
        self._by_name.clear()

    def _read(self, name: str) -> _Table | None:
        paths = self.paths().get(name)
        if not paths:
            return None
        if len(paths) > 1:
            raise FileFault(
                _("These files are the same table: {paths}. Keep one.", paths=listing(map(str, paths)))
            )
        path, now = paths[0], stamp(paths[0])
        if path not in self._loaded or self._loaded[path][0] != now:
            self._loaded[path] = now, self._load(path)
        return self._loaded[path][1]


def _missing_folder(folder: Path) -> FileFault:
    advice = _("Put it back, or correct “tables” in the fight's options or in the settings.")
    return FileFault(f"{_('The folder of tables {path} is not there.', path=folder)} {advice}")


def _table_files(folder: Path, kind: TableKind) -> dict[str, list[Path]]:
    files: dict[str, list[Path]] = {}
    for subfolder in folder_contents(folder):
        if subfolder.name.lower() == kind:
            for path in folder_contents(subfolder):
                # Editors and spreadsheets leave lock files and backups that begin with a dot or a tilde.
                if path.suffix.lower() in CSV_SUFFIXES and not path.name.startswith((".", "~")):
                    files.setdefault(slug(path.stem), []).append(path)
    return files


def folder_contents(folder: Path) -> list[Path]:
    """Return what a folder holds, in order. A folder that does not exist holds nothing."""
    try:
        return sorted(folder.iterdir())
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise file_error(folder, error) from None
