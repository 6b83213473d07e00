"""The list of all attack and critical tables."""

from typing import ClassVar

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
from tracker.ui.bindings import BACK, bind
from tracker.ui.library.table_view import TableView, table_excerpt
from tracker.ui.library.unconfirmed import UnconfirmedScreen
from tracker.ui.listing import Column, ListingScreen, ListRow, fault_preview
from tracker.ui.parts import TablesPart, TableTask

Subject = ListedTable | TableTask


class TablesScreen(ListingScreen[Subject]):
    """Lists the tables, below the things to do with them. What is typed goes straight into the search."""

    AUTO_FOCUS = "Input"
    ALWAYS_SEARCHING = True
    COLUMNS = (Column("", width=28), Column(""))
    OPEN = "open"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("open", "enter", N_("Open"), footer=N_("Open"), priority=True),
        BACK,
    ]

    def __init__(self, library: Library, setup: Setup) -> None:
        super().__init__()
        self.library, tables = library, library.tables(setup)
        unconfirmed = TableTask(
            _("Unconfirmed criticals…"),
            _("whose words may say more"),
            _("Go through the criticals whose words the tracker may not have understood."),
            lambda: self.app.push_screen(UnconfirmedScreen(tables)),
        )
        self._tasks = [*(task for part in self.parts_of(TablesPart) for task in part.tasks()), unconfirmed]
        self._catalogue = Catalogue(tables, library.learned())

    def on_mount(self) -> None:
        self.top_bar.show(_("Tables"))
        self.reload()

    def reload(self) -> None:
        rows = [ListRow[Subject]("", [task.label, _muted(task.detail)], task) for task in self._tasks]
        rows += [
            ListRow[Subject](
                listed.kind_and_origin, [listed.name, _muted(_label(listed))], listed, listed.kind_and_origin
            )
            for listed in self._catalogue.tables()
        ]
        self.set_rows(rows)

    def preview_title(self, subject: Subject) -> str:
        return subject.label if isinstance(subject, TableTask) else subject.name

    def preview(self, subject: Subject) -> Content:
        if isinstance(subject, TableTask):
            return Content(subject.about)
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
        if isinstance(chosen := self.chosen, TableTask):
            chosen.start()
        elif chosen:
            self.app.push_screen(TableView(self._catalogue, chosen, self.reload))


def _muted(text: str) -> Content:
    return Content.styled(text, "$text-muted")


def _label(listed: ListedTable) -> str:
    """Return what the other screens call a table, if that is not the name by which its file goes."""
    label = weapon_label(listed.name) if listed.kind == "attack" else critical_table_label(listed.name)
    return "" if slug(label) == listed.name else label
