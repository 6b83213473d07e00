"""The tables of a fight: the group's folders first, and then the built-in set."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Generic, Literal, TypeVar

from tracker.base.errors import FileFault, listing
from tracker.base.files import Stamp, file_error, stamp_of
from tracker.base.language import _
from tracker.base.strings import slug
from tracker.tables.builtin import registry as built_in
from tracker.tables.model import CRITICAL_TABLES, AttackTable, CriticalTable

TableKind = Literal["attack", "critical"]
KINDS: tuple[TableKind, ...] = ("attack", "critical")

_Table = TypeVar("_Table")
_Stamp = tuple[Path, Stamp]
SHEET_SUFFIXES = (".csv", ".tsv")


class TableSet:
    """Earlier folders win. Nothing is read before it is asked for, or read again before `refresh`."""

    def __init__(self, folders: Sequence[Path] = ()) -> None:
        self.folders = tuple(folders)
        self._attacks = _Files(self.folders, "attack", _load_attack)
        self._criticals = _Files(self.folders, "critical", _load_critical)

    def attack(self, name: str, *, builtin: bool = True) -> AttackTable | None:
        return self._attacks.table(name) or (built_in.attack_table(name) if builtin else None)

    def critical(self, name: str, *, builtin: bool = True) -> CriticalTable | None:
        return self._criticals.table(name) or (built_in.critical_table(name) if builtin else None)

    def attack_names(self) -> tuple[str, ...]:
        return tuple(sorted({*built_in.attack_names(), *self._attacks.paths()}))

    def critical_names(self) -> tuple[str, ...]:
        return tuple(sorted({*CRITICAL_TABLES, *self._criticals.paths()}))

    def path(self, kind: TableKind, name: str) -> Path | None:
        """The group's file for this table, if there is one."""
        paths = (self._attacks if kind == "attack" else self._criticals).paths().get(slug(name))
        return paths[0] if paths else None

    def refresh(self) -> None:
        """Notice files that have changed, come or gone."""
        self._attacks.refresh()
        self._criticals.refresh()


class _Files(Generic[_Table]):
    """The group's tables of one kind."""

    def __init__(self, folders: Sequence[Path], kind: TableKind, load: Callable[[Path], _Table]) -> None:
        self._folders = folders
        self._kind = kind
        self._load = load
        self._paths: dict[str, list[Path]] | None = None
        self._loaded: dict[str, tuple[_Stamp, _Table]] = {}
        self._answers: dict[str, _Table | None] = {}

    def table(self, name: str) -> _Table | None:
        if name not in self._answers:
            self._answers[name] = self._read(slug(name))
        return self._answers[name]

    def paths(self) -> dict[str, list[Path]]:
        """Each name's files in the first folder that has any."""
        if self._paths is None:
            paths: dict[str, list[Path]] = {}
            for folder in reversed(self._folders):
                paths |= _table_files(folder, self._kind)
            self._paths = paths
        return self._paths

    def refresh(self) -> None:
        self._paths = None
        self._answers.clear()

    def _read(self, name: str) -> _Table | None:
        paths = self.paths().get(name)
        if not paths:
            return None
        if len(paths) > 1:
            raise FileFault(
                _("These files are the same table: {paths}. Keep one.", paths=listing(map(str, paths)))
            )
        stamp = _stamp(paths[0])
        if name not in self._loaded or self._loaded[name][0] != stamp:
            self._loaded[name] = stamp, self._load(paths[0])
        return self._loaded[name][1]


def _table_files(folder: Path, kind: TableKind) -> dict[str, list[Path]]:
    files: dict[str, list[Path]] = {}
    for inner in contents(folder):
        if inner.name.lower() == kind:
            for path in contents(inner):
                # Editors and spreadsheets leave locks and shadows that begin with a dot or a tilde.
                if path.suffix.lower() in SHEET_SUFFIXES and not path.name.startswith((".", "~")):
                    files.setdefault(slug(path.stem), []).append(path)
    return files


def contents(folder: Path) -> list[Path]:
    try:
        return sorted(folder.iterdir())
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise file_error(folder, error) from None


def _stamp(path: Path) -> _Stamp:
    try:
        status = path.stat()
    except OSError as error:
        raise file_error(path, error) from None
    return path, stamp_of(status)


def _load_attack(path: Path) -> AttackTable:
    from tracker.tables.formats.csv_files import (
        load_attack,  # a fight on built-in tables never needs the reader
    )

    return load_attack(path)


def _load_critical(path: Path) -> CriticalTable:
    from tracker.tables.formats.csv_files import load_critical

    return load_critical(path)
