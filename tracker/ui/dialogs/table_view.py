"""One table as a grid to move about in."""

from collections.abc import Callable
from functools import partial

from tracker.base.language import N_, _
from tracker.tables.managing.catalogue import Catalogue, ListedTable
from tracker.ui.dialogs.table_files import ask_export
from tracker.ui.kit.actions import action
from tracker.ui.kit.form import Field, Form
from tracker.ui.kit.ink import Line, Span, cells, clickable, clipped, padded, paragraph
from tracker.ui.kit.layers import Dialog
from tracker.ui.kit.picker import Cursor
from tracker.ui.kit.stage import Stage

_SIDEWAYS = {"left": "up", "shift+tab": "up", "right": "down", "tab": "down"}
_NARROWEST, _WIDEST_CELL, _NARROWEST_ENTRY = 4, 12, 13
_DETAIL_ROWS = 3


class TableView(Dialog):
    width = 160

    def __init__(
        self, stage: Stage, catalogue: Catalogue, listed: ListedTable, changed: Callable[[], None]
    ) -> None:
        super().__init__(stage)
        self._catalogue, self._changed = catalogue, changed
        self._row, self._column = Cursor(), Cursor()
        self._show(listed)

    def _show(self, listed: ListedTable) -> None:
        self._listed, self._table = listed, listed.load()
        self.title = f"{listed.name} · {listed.kind_and_origin}"
        (_corner, *self._headings), *rows = self._table.sheet()
        count = len(self._headings)
        self._labels = [row[0] for row in rows] or [""]
        self._cells = [[*row[1:], *[""] * count][:count] for row in rows or [[]]]
        self._row.place = min(self._row.place, len(self._labels) - 1)

    @property
    def _chosen(self) -> tuple[str, str, str]:
        row, column = self._row.place, self._column.place
        return self._labels[row], self._headings[column], self._cells[row][column]

    @action("enter", N_("Correct the cell"), hint=N_("Correct"))
    def correct(self) -> None:
        row, column, value = self._chosen
        example = "14CS" if self._table.kind == "attack" else _("text | +3h 2st")
        fields = [
            Field("row", _("Row"), row, note=_("A number or a range, such as 66 or 1-5.")),
            Field("column", _("Column"), column),
            Field(
                "value", _("Result"), value, note=_("Write {example}, or nothing for a gap.", example=example)
            ),
        ]
        built_in = _("A built-in table stays as it is. This is kept for book mode.")
        intro = "" if self._listed.path else built_in
        self.stage.open(Form(self.stage, _("Correct the cell"), fields, self._store, "value", intro))

    def _store(self, form: Form) -> None:
        row, column, value = (each.value for each in form.fields)
        self._show(self._catalogue.correct(self._listed, row, column, value))
        self._changed()
        self.stage.say(_("The change is in {path}.", path=self._listed.path))

    @action("x", N_("Export the table"), hint=N_("Export"))
    def export(self) -> None:
        ask_export(self.stage, self._table)

    def other_key(self, key: str) -> None:
        if key in _SIDEWAYS:
            self._column.press(_SIDEWAYS[key], len(self._headings))
        else:
            self._row.press(key, len(self._labels))

    def body(self, width: int, height: int) -> list[Line]:
        margin = max(map(cells, self._labels)) + 1
        each = self._column_width(width - margin)
        columns = self._column.visible(len(self._headings), max(1, (width - margin) // each))
        rows = self._row.visible(len(self._labels), max(1, height - 1 - _DETAIL_ROWS))
        more = ("←" if columns.start else "") + ("→" if columns.stop < len(self._headings) else "")
        headings = (Span(padded(f" {self._headings[column]}", each), "title") for column in columns)
        lines = [[Span(padded(more, margin), "dim"), *headings]]
        for row in rows:
            spans = (span for column in columns for span in self._cell(row, column, each))
            lines.append([Span(padded(self._labels[row], margin), "title"), *spans])
        label, heading, text = self._chosen
        detail = paragraph(f"{label} · {heading}: {text or _('a gap')}", width)
        return [*lines, *[*detail, [], []][:_DETAIL_ROWS]]

    def _column_width(self, room: int) -> int:
        if self._table.kind == "critical":
            return max(_NARROWEST_ENTRY, room // len(self._headings))
        return min(_WIDEST_CELL, max(_NARROWEST, *(cells(text) for row in self._cells for text in row))) + 2

    def _cell(self, row: int, column: int, width: int) -> Line:
        """Of a critical only the shorthand. The chosen cell has a mark as well as a colour."""
        chosen = (row, column) == (self._row.place, self._column.place)
        text = clipped(self._cells[row][column].rpartition("|")[2].strip() or "·", width - 1)
        span = Span(padded(("▶" if chosen else " ") + text, width), "chosen" if chosen else "")
        return clickable([span], partial(self._move, row, column))

    def _move(self, row: int, column: int) -> None:
        self._row.place, self._column.place = row, column
