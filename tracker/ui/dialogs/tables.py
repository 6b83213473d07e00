"""The list of tables: the way to look at one, to import some, and to start one from a blank grid."""

from functools import partial

from tracker.base.language import _
from tracker.base.strings import slug
from tracker.fight.state import Setup
from tracker.library.library import Library
from tracker.tables.critical_text import critical_table_label
from tracker.tables.managing.catalogue import Catalogue, ListedTable
from tracker.tables.weapon_names import weapon_label
from tracker.ui.dialogs.table_files import ask_blank, ask_import
from tracker.ui.dialogs.table_view import TableView
from tracker.ui.kit.picker import Choice, Picker, narrowed
from tracker.ui.kit.stage import Stage


def browse_tables(stage: Stage, library: Library, setup: Setup) -> None:
    stage.open(_TableList(stage, library, setup))


class _TableList(Picker):
    """It stays open below what it opens, and is read again whenever a table has changed."""

    def __init__(self, stage: Stage, library: Library, setup: Setup) -> None:
        self._library = library
        self._catalogue = Catalogue(library.tables(setup), library.learned())
        super().__init__(stage, _("Tables"), [])
        self._reload()

    def _reload(self) -> None:
        importing = partial(ask_import, self.stage, self._library.own_tables, self._reload)
        self.choices = [
            Choice(_("Import…"), importing, _("a file or a folder: CSV, .xlsx or Foundry")),
            Choice(_("Blank grid…"), partial(ask_blank, self.stage), _("to fill in with a spreadsheet")),
            *(
                Choice(each.name, partial(self._look_at, each), _detail(each))
                for each in self._catalogue.tables()
            ),
        ]
        self.found = narrowed(self.choices, self.entry.text)

    def _take(self, choice: Choice) -> None:
        choice.choose()

    def _look_at(self, listed: ListedTable) -> None:
        self.stage.open(TableView(self.stage, self._catalogue, listed, self._reload))


def _detail(listed: ListedTable) -> str:
    """Files and commands go by its name, and the rest of the screen by its label."""
    label = weapon_label(listed.name) if listed.kind == "attack" else critical_table_label(listed.name)
    return listed.kind_and_origin if slug(label) == listed.name else f"{label} · {listed.kind_and_origin}"
