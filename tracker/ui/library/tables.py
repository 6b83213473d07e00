"""The list of tables: the way to look at one, to import some, and to start one from a blank grid."""

from typing import ClassVar, Literal

from textual.binding import BindingType
from textual.content import Content

from tracker.core.base.errors import Refusal
from tracker.core.base.language import N_, _
from tracker.core.base.strings import printable, slug
from tracker.core.fight.state import Setup
from tracker.core.library.library import Library
from tracker.core.tables.critical_text import critical_table_label
from tracker.core.tables.managing.catalogue import Catalogue, ListedTable
from tracker.core.tables.weapon_names import weapon_label
from tracker.features.importing.ui.table_files import ask_blank, ask_import
from tracker.ui.bindings import bind
from tracker.ui.library.table_grid import table_excerpt
from tracker.ui.library.table_view import TableView
from tracker.ui.library.unconfirmed import UnconfirmedScreen
from tracker.ui.listing import Column, ListingScreen, Row
from tracker.ui.start.previews import fault_preview

Task = Literal["import", "blank", "unconfirmed"]
Subject = ListedTable | Task

_TASKS: dict[Task, tuple[str, str]] = {
    "import": (N_("Import…"), N_("files or a folder")),
    "blank": (N_("Blank grid…"), N_("for a spreadsheet")),
    "unconfirmed": (N_("Unconfirmed criticals…"), N_("whose words may say more")),
}


class TablesScreen(ListingScreen[Subject]):
    """What is typed goes straight into the search."""

    AUTO_FOCUS = "Input"
    ALWAYS_SEARCHING = True
    COLUMNS = (Column("", width=28), Column(""))
    OPEN = "open"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("open", "enter", N_("Open"), footer=N_("Open"), priority=True),
        bind("back", "escape", N_("Go back"), footer=N_("Back")),
    ]

    def __init__(self, library: Library, setup: Setup) -> None:
        super().__init__()
        self._library, self._tables = library, library.tables(setup)
        self._catalogue = Catalogue(library.tables(setup), library.learned())

    def on_mount(self) -> None:
        self.top_bar.show(_("Tables"))
        self._reload()

    def _reload(self) -> None:
        rows = [
            Row[Subject]("", [_(label), _muted(_(detail))], task) for task, (label, detail) in _TASKS.items()
        ]
        rows += [
            Row[Subject](
                listed.kind_and_origin, [listed.name, _muted(_label(listed))], listed, listed.kind_and_origin
            )
            for listed in self._catalogue.tables()
        ]
        self.set_rows(rows)

    def preview_title(self, subject: Subject) -> str:
        return _(_TASKS[subject][0]) if isinstance(subject, str) else subject.name

    def preview(self, subject: Subject) -> Content:
        if subject == "import":
            return Content(
                _(
                    "Read your own attack and critical tables from a file or a folder. "
                    "A fight then uses them in place of the built-in ones."
                )
            )
        if subject == "blank":
            return Content(
                _("Write an empty table to a file. Fill it in with a spreadsheet, and then import it.")
            )
        if subject == "unconfirmed":
            return Content(_("Go through the criticals whose words the tracker may not have understood."))
        try:
            table = subject.load()
        except Refusal as refusal:
            return fault_preview(str(refusal))
        excerpt = table_excerpt(table, rows=3 if self.has_class("-narrow") else 24)
        return Content.assemble(
            _muted(table.summary()), "\n" if self.has_class("-narrow") else "\n\n", excerpt
        )

    def status(self) -> Content:
        listed = self.chosen
        return Content(printable(str(listed.path or "")) if isinstance(listed, ListedTable) else "")

    def action_open(self) -> None:
        match self.chosen:
            case "import":
                ask_import(self.overroll, self._library, self._reload)
            case "blank":
                ask_blank(self.overroll)
            case "unconfirmed":
                self.app.push_screen(UnconfirmedScreen(self._tables))
            case ListedTable() as listed:
                self.app.push_screen(TableView(self._catalogue, listed, self._reload))

    def action_back(self) -> None:
        self.app.pop_screen()


def _muted(text: str) -> Content:
    return Content.styled(text, "$text-muted")


def _label(listed: ListedTable) -> str:
    """Files and commands go by a table's name, and the rest of the screen by its label."""
    label = weapon_label(listed.name) if listed.kind == "attack" else critical_table_label(listed.name)
    return "" if slug(label) == listed.name else label
