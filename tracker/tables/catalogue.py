"""All the tables that there are: the group's own, those learned from the book, and the built-in set."""

from pathlib import Path
from typing import Literal, NamedTuple

from attrs import evolve

from tracker.base.bundled import is_example
from tracker.base.errors import Ambiguous, Invalid, excerpt, hint
from tracker.base.language import N_, _
from tracker.base.strings import slug
from tracker.tables.builtin import registry
from tracker.tables.editing import CellEdit, Edit, edit_file, parse_edit
from tracker.tables.model import CRITICAL_TABLES
from tracker.tables.sampling import attack_grid, critical_grid
from tracker.tables.table import Table, blank_table, load_table
from tracker.tables.table_set import KINDS, TableKind, TableSet

Origin = Literal["own", "learned", "built-in"]

_KIND_WORDS = {"attack": N_("attack table"), "critical": N_("critical table")}
_ORIGIN_WORDS = {"own": N_("your own"), "learned": N_("learned"), "built-in": N_("built in")}


class Listed(NamedTuple):
    name: str
    kind: TableKind
    origin: Origin
    path: Path | None = None

    @property
    def words(self) -> str:
        return f"{_(_KIND_WORDS[self.kind])} · {_(_ORIGIN_WORDS[self.origin])}"

    def load(self) -> Table:
        if self.path:
            return load_table(self.kind, self.path)
        if self.kind == "attack" and (attack := registry.attack_table(self.name)):
            return Table(self.name, attack_grid(attack))
        if self.kind == "critical" and (critical := registry.critical_table(self.name)):
            return Table(self.name, critical_grid(critical, self.name))
        return blank_table(self.name, self.kind)


class Catalogue:
    def __init__(self, own: TableSet, learned: TableSet) -> None:
        self._own, self._learned = own, learned

    def tables(self) -> list[Listed]:
        shelves: dict[Origin, TableSet] = {"own": self._own, "learned": self._learned}
        listed = []
        for origin, shelf in shelves.items():
            shelf.refresh()
            for kind, names in zip(KINDS, (shelf.attack_names(), shelf.critical_names()), strict=True):
                listed += [
                    Listed(name, kind, origin, path) for name in names if (path := shelf.path(kind, name))
                ]
        listed += [Listed(name, "attack", "built-in") for name in registry.attack_names()]
        return listed + [Listed(name, "critical", "built-in") for name in CRITICAL_TABLES]

    def find(self, name: str, kind: TableKind | None = None, origin: Origin | None = None) -> Listed:
        """The group's own goes before a learned one, and that before a built-in one."""
        among = [
            each for each in self.tables() if kind in (None, each.kind) and origin in (None, each.origin)
        ]
        found = [each for each in among if each.name == slug(name)]
        if not found:
            advice = hint(name, (each.name for each in among))
            raise Invalid(_("There is no table “{name}”. {advice}", name=excerpt(name), advice=advice))
        if found[1:] and found[1].origin == found[0].origin:
            raise Ambiguous(
                _(
                    "“{name}” is an attack table and a critical table. Say which with --kind.",
                    name=found[0].name,
                )
            )
        return found[0]

    def correct(self, listed: Listed, row: str, column: str, value: str) -> Listed:
        """Change a cell, or with no value forget it. For a built-in table, it goes to the learned ones."""
        edit = parse_edit(listed.load(), row, column, value)
        if not value.strip() and listed.path is None and not self._learned.path(listed.kind, listed.name):
            raise Invalid(
                _("Nothing of “{name}” is learned, so there is nothing to forget.", name=listed.name)
            )
        if listed.path is None or listed.origin == "learned":
            return listed._replace(origin="learned", path=self.learn(listed.kind, listed.name, [edit]))
        edit_file(self._own, listed.path.parent.parent, listed.kind, listed.name, [edit])
        if self._learned.path(
            listed.kind, listed.name
        ):  # what was learned there would still be offered first
            gap = evolve(edit, cell=None) if isinstance(edit, CellEdit) else evolve(edit, entry=None)
            self.learn(listed.kind, listed.name, [gap])
        return listed

    def learn(self, kind: TableKind, name: str, edits: list[Edit]) -> Path:
        folders = self._learned.folders
        folder = next((each for each in folders if not is_example(each)), folders[0])
        return edit_file(self._learned, folder, kind, name, edits)
