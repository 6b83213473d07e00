"""One table, to move about in and to correct."""

from collections.abc import Callable
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.widgets import Static

from tracker.core.base.language import N_, _
from tracker.core.base.strings import printable
from tracker.core.tables.managing.catalogue import Catalogue, ListedTable
from tracker.features.importing.ui.table_files import ask_export
from tracker.ui.bindings import bind
from tracker.ui.library.table_grid import TableGrid
from tracker.ui.modals.base import BaseModal, Dialog
from tracker.ui.modals.form import Field, Form


class TableView(BaseModal):
    """`changed` is called after each correction."""

    AUTO_FOCUS = "TableGrid"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("correct", "enter", N_("Correct the cell"), footer=N_("Correct"), priority=True),
        bind("export", "x", N_("Export the table"), footer=N_("Export")),
    ]

    def __init__(self, catalogue: Catalogue, listed: ListedTable, changed: Callable[[], None]) -> None:
        super().__init__()
        self._catalogue, self._listed, self._changed = catalogue, listed, changed
        self._grid = TableGrid(listed.load())
        self._detail = Static(classes="detail")

    def compose(self) -> ComposeResult:
        yield Dialog(_title(self._listed), self._grid, self._detail)

    @on(TableGrid.CellHighlighted)
    def show_cell(self) -> None:
        row, column, text = self._grid.chosen
        place = (f"{row} · {column}: ", "bold $text-accent")
        self._detail.update(Content.assemble(place, printable(text) or _("a gap")), layout=False)

    def action_correct(self) -> None:
        row, column, value = self._grid.chosen
        example = "14CS" if self._listed.kind == "attack" else _("text | +3h 2st")
        note = _("Write {example}, or nothing for a gap.", example=example)
        fields = [
            Field("row", _("Row"), row, note=_("A number or a range, such as 66 or 1-5.")),
            Field("column", _("Column"), column),
            Field("value", _("Result"), value, note=note),
        ]
        intro = "" if self._listed.path else _("A built-in table stays as it is. This is kept for book mode.")
        self.app.push_screen(Form(_("Correct the cell"), fields, self._store, focus="value", intro=intro))

    def _store(self, form: Form) -> None:
        self._listed = self._catalogue.correct(self._listed, *form.all_values.values())
        self.query_one(Dialog).set_title(_title(self._listed))
        self._grid.show(self._listed.load())
        self.show_cell()
        self._changed()
        self.overroll.say(_("The change is in {path}.", path=self._listed.path))

    def action_export(self) -> None:
        ask_export(self.overroll, self._grid.table)


def _title(listed: ListedTable) -> str:
    return f"{listed.name} · {listed.kind_and_origin}"
