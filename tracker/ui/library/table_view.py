"""An attack or critical table: an excerpt of it, and a grid in which to move about and to correct it."""

from collections.abc import Callable
from typing import ClassVar, NamedTuple

from rich.cells import cell_len
from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import DataTable, Static

from tracker.core.base.language import N_, _
from tracker.core.base.strings import printable
from tracker.core.tables.managing.catalogue import Catalogue, ListedTable
from tracker.core.tables.table import Table
from tracker.ui.bindings import bind
from tracker.ui.modals.base import BaseModal, Dialog
from tracker.ui.modals.form import Field, Form
from tracker.ui.parts import attach_parts

_NARROWEST_CELL, _WIDEST_CELL, _NARROWEST_ENTRY = 4, 12, 13
_EXCERPT_WIDTH = 48


class TableText(NamedTuple):
    """A table's texts, with at least one row, and a cell under every heading."""

    headings: list[str]
    labels: list[str]
    cells: list[list[str]]

    @classmethod
    def of(cls, table: Table) -> "TableText":
        (_corner, *headings), *rows = table.sheet()
        rows = rows or [[""]]
        cells = [[*row[1:], *[""] * len(headings)][: len(headings)] for row in rows]
        return cls(headings, [row[0] for row in rows], cells)


def _in_brief(cell: str) -> str:
    """Return a cell's text for the grid. A critical shows only its shorthand."""
    return printable(cell.rpartition("|")[2].strip()) or "·"


def table_excerpt(table: Table, rows: int) -> Content:
    """Show rows and columns that are spread evenly over the table."""
    text = TableText.of(table)
    width = 6 if table.kind == "attack" else 16
    columns = _spread(len(text.headings), _EXCERPT_WIDTH // width)

    def line(label: str, cells: list[str]) -> Content:
        shown = (
            Content(_in_brief(cells[column])).truncate(width - 1, ellipsis=True, pad=True)
            for column in columns
        )
        return Content(" ").join([Content.styled(f"{label:<7}", "$text-primary"), *shown])

    body = (line(text.labels[row], text.cells[row]) for row in _spread(len(text.labels), rows))
    return Content("\n").join([line("", text.headings).stylize("bold $text-primary"), *body])


def _spread(count: int, most: int) -> list[int]:
    return sorted({place * (count - 1) // (most - 1) for place in range(most)})


class _GridCell(NamedTuple):
    """A cell of the grid. The chosen one has a mark as well as a colour."""

    grid: "TableGrid"
    place: tuple[int, int]
    text: str

    def __rich__(self) -> Text:
        mark = "▶" if self.grid.cursor_coordinate == self.place else " "
        return Text(mark + self.text, no_wrap=True, overflow="ellipsis")


class TableGrid(DataTable[object]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "cursor_right", show=False),
        Binding("shift+tab", "cursor_left", show=False),
        Binding("home", "scroll_top", show=False),
        Binding("end", "scroll_bottom", show=False),
    ]

    def __init__(self, table: Table) -> None:
        super().__init__(cell_padding=0, zebra_stripes=True)
        self.table, self._text = table, TableText.of(table)
        self._shown_width = 0

    def on_resize(self) -> None:
        if self.size.width != self._shown_width:
            self.show(self.table)

    def show(self, table: Table) -> None:
        """Show a table, with the cursor where it was. A critical table's columns share the grid's width."""
        cursor, text = self.cursor_coordinate, TableText.of(table)
        self.table, self._text, self._shown_width = table, text, self.size.width
        margin = max(map(cell_len, text.labels)) + 1
        if table.kind == "critical":
            width = max(_NARROWEST_ENTRY, (self.size.width - 1 - margin) // len(text.headings))
        else:
            widest = max(cell_len(cell) for row in text.cells for cell in row)
            width = min(_WIDEST_CELL, max(_NARROWEST_CELL, widest)) + 2
        self.clear(columns=True)
        for heading in text.headings:
            self.add_column(Text(f" {heading}"), width=width)
        for row, (label, cells) in enumerate(zip(text.labels, text.cells, strict=True)):
            shown = (_GridCell(self, (row, column), _in_brief(cell)) for column, cell in enumerate(cells))
            self.add_row(*shown, label=Text(label.ljust(margin)))
        self.move_cursor(row=cursor.row, column=cursor.column)

    @property
    def chosen(self) -> tuple[str, str, str]:
        """The chosen cell's row, column and whole text."""
        row, column = self.cursor_coordinate
        return self._text.labels[row], self._text.headings[column], self._text.cells[row][column]


class TableView(BaseModal):
    """Shows one table in a grid, and calls `changed` after each correction of a cell."""

    AUTO_FOCUS = "TableGrid"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("correct", "enter", N_("Correct the cell"), footer=N_("Correct"), priority=True),
    ]

    def __init__(self, catalogue: Catalogue, listed: ListedTable, changed: Callable[[], None]) -> None:
        super().__init__()
        self._catalogue, self._listed, self._changed = catalogue, listed, changed
        self.grid = TableGrid(listed.load())
        self._detail = Static(classes="detail")
        attach_parts(self, self.overroll.feature_parts(TableView))

    def compose(self) -> ComposeResult:
        yield Dialog(_title(self._listed), self.grid, self._detail)

    @on(TableGrid.CellHighlighted)
    def show_cell(self) -> None:
        row, column, text = self.grid.chosen
        place = (f"{row} · {column}: ", "bold $text-accent")
        self._detail.update(Content.assemble(place, printable(text) or _("a gap")), layout=False)

    def action_correct(self) -> None:
        row, column, value = self.grid.chosen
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
        self.grid.show(self._listed.load())
        self.show_cell()
        self._changed()
        self.overroll.say(_("The change is in {path}.", path=self._listed.path))


def _title(listed: ListedTable) -> str:
    return f"{listed.name} · {listed.kind_and_origin}"
