"""A table of texts that fits any width."""

from rich.cells import cell_len
from rich.text import Text
from textual.widgets import DataTable

from tracker.core.documents.table import NOTHING, Table

_EMPTY = Table([], [])


class TextTable(DataTable[Text]):
    """A table to be read, in a page that scrolls. Where it is too wide, its widest columns wrap."""

    can_focus = False

    def __init__(self, table: Table = _EMPTY, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(cursor_type="none", zebra_stripes=True, id=id, classes=classes)
        self._table = table
        self._fitted_to = 0

    def show(self, table: Table) -> None:
        if table != self._table:
            self._table, self._fitted_to = table, 0
            self.on_resize()

    def on_resize(self) -> None:
        if self.size.width != self._fitted_to:
            self._fitted_to = self.size.width
            self._fill(
                _column_widths(self._table, self.size.width - 2 * self.cell_padding * len(self._table.head))
            )

    def _fill(self, widths: list[int]) -> None:
        self.clear(columns=True)
        head = self._cells(self._table.head)
        self.header_height = self._height(head, widths)
        for label, width in zip(head, widths, strict=True):
            self.add_column(label, width=width)
        for row in map(self._cells, self._table.rows):
            self.add_row(*row, height=self._height(row, widths))

    def _cells(self, texts: list[str]) -> list[Text]:
        return [
            Text(
                text,
                style="dim" if text == NOTHING else "",
                justify="right" if index in self._table.numeric else "left",
            )
            for index, text in enumerate(texts)
        ]

    def _height(self, cells: list[Text], widths: list[int]) -> int:
        heights = (
            len(cell.wrap(self.app.console, width))
            for cell, width in zip(cells, widths, strict=True)
            if cell.cell_len > width
        )
        return max(heights, default=1)


def _column_widths(table: Table, room: int) -> list[int]:
    """Give each column what its cells need, and then, while there is room, what its heading needs."""
    widths = [
        max(map(cell_len, (*heading.split(), *(row[index] for row in table.rows))))
        for index, heading in enumerate(table.head)
    ]
    while sum(widths) > max(room, len(widths)):
        widths[widths.index(max(widths))] -= 1
    for index, heading in enumerate(table.head):
        if 0 < cell_len(heading) - widths[index] <= room - sum(widths):
            widths[index] = cell_len(heading)
    return widths
