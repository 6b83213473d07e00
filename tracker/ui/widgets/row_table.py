"""A table of rows under the headings of their sections, with a cursor that skips the headings."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from rich.console import Console, ConsoleOptions, RenderResult
from rich.measure import Measurement
from rich.padding import Padding
from rich.style import Style
from rich.text import Text
from textual.content import Content
from textual.coordinate import Coordinate
from textual.widget import Widget
from textual.widgets import DataTable

_LEAST_WIDTH = 6
_GAP = 2


class Column(NamedTuple):
    """A column of a list. Those without a `width` divide the remaining room by their `share`."""

    label: str
    width: int = 0
    right: bool = False
    share: int = 1


class Line(NamedTuple):
    """A row of the table, or the heading of a section."""

    cells: Sequence[Content | str]
    heading: bool = False


class Cell:
    """Content in a DataTable, which takes Rich's renderables. It gets the theme's colours when drawn."""

    def __init__(
        self, table: Widget, content: Content | str, *, right: bool = False, top: int = 0, gap: int = _GAP
    ) -> None:
        self.table, self.right, self.top, self.gap = table, right, top, gap
        self.content = Content(content) if isinstance(content, str) else content

    def __rich_measure__(self, console: Console, options: ConsoleOptions) -> Measurement:
        return Measurement(1, self.content.cell_length)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        text = Text(no_wrap=True, overflow="ellipsis")
        text.justify = "right" if self.right else "left"
        for part, style in self.content.render(self.table.visual_style, end=""):
            # The row's background shows through, since it marks the cursor.
            text.append(part, Style(color=style.rich_style.color, bold=style.bold, italic=style.italic))
        yield Padding(text, (self.top, self.gap, 0, 0))


class _Pointer:
    """Marks the cursor's row with a glyph, for terminals without colours."""

    def __init__(self, table: "RowTable", row: int) -> None:
        self.table, self.row = table, row

    def __rich__(self) -> Text:
        return Text("▶" if self.table.cursor_row == self.row else "")


def _across_columns(cells: Sequence[Content | str], widths: Sequence[int]) -> list[Content]:
    """Cut a heading into a part for each column, since a DataTable has no cell that spans several."""
    edges = list(accumulate((width + _GAP for width in widths), initial=0))
    heading = Content()
    for cell, start in zip(cells, edges[:-1], strict=False):
        heading = Content.assemble(heading.pad_right(max(0, start - len(heading))), cell, " " * _GAP)
    heading = heading.pad_right(edges[-1])
    return [heading[start:end] for start, end in pairwise(edges)]


class RowTable(DataTable[object], inherit_bindings=False):
    """The table of a `RowList`. It has no keys of its own, and fits its columns to its width."""

    def __init__(self) -> None:
        self._headings: set[int] = set()
        super().__init__(cursor_type="row", cursor_foreground_priority="renderable", cell_padding=0)

    def fill(self, columns: Sequence[Column], lines: Sequence[Line], cursor: int) -> None:
        scrolled = self.scroll_y
        self._headings = set()
        self.clear(columns=True)
        self.show_header = any(column.label for column in columns)
        self.add_column("", width=2)
        widths = self._widths(columns)
        for column, width in zip(columns, widths, strict=True):
            label = column.label.rjust(width) if column.right else column.label
            self.add_column(Text(label), width=width + _GAP)
        for number, line in enumerate(lines):
            top = 1 if line.heading and number else 0
            if line.heading:
                cells = [Cell(self, part, top=top, gap=0) for part in _across_columns(line.cells, widths)]
            else:
                contents = zip(columns, [*line.cells, *[""] * len(columns)], strict=False)
                cells = [Cell(self, content, right=column.right) for column, content in contents]
            self.add_row(_Pointer(self, number), *cells, height=1 + top)
        self._headings = {number for number, line in enumerate(lines) if line.heading}
        self.scroll_y = self.scroll_target_y = scrolled
        self.move_cursor(row=cursor)

    def _widths(self, columns: Sequence[Column]) -> list[int]:
        room = self.size.width - 3 - sum(column.width + _GAP for column in columns)
        shares = sum(column.share for column in columns if not column.width)
        return [column.width or max(_LEAST_WIDTH, room * column.share // shares) for column in columns]

    def validate_cursor_coordinate(self, value: Coordinate) -> Coordinate:
        row = super().validate_cursor_coordinate(value).row
        if row in self._headings:
            row += -1 if 0 < row < self.cursor_row else 1
        return Coordinate(row, 0)

    def on_data_table_row_highlighted(self) -> None:
        if self.cursor_row == 1:  # so that the first heading comes back into view
            self.scroll_home(animate=False)
