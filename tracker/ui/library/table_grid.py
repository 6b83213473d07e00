"""An attack or critical table as a grid to move about in, and an excerpt of one."""

from typing import ClassVar, NamedTuple

from rich.cells import cell_len
from rich.text import Text
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import DataTable

from tracker.core.base.strings import printable
from tracker.core.tables.table import Table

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
    """Of a critical's entry, keep only the shorthand."""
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
    """The chosen cell has a mark as well as a colour."""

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
        """The cursor stays where it is. The columns of a critical table share the grid's width."""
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
