"""Rows in sections, with a search that narrows them."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import ClassVar, Generic, NamedTuple, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.message import Message
from textual.widgets import Input, Static

from tracker.core.base.language import _
from tracker.core.base.strings import folded, printable
from tracker.ui.widgets.row_table import Column, Line, RowTable

T = TypeVar("T")


class ListRow(NamedTuple, Generic[T]):
    """A row that stands for a subject. The search looks in its cells and in `keywords`."""

    section: str
    cells: Sequence[Content | str]
    subject: T
    keywords: str = ""


class RowList(Vertical, Generic[T]):
    """A table of rows in sections, below a search box. Its keys move the cursor from either of them."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)", show=False),
        Binding("down", "move(1)", show=False),
        Binding("pageup", "page(-1)", show=False),
        Binding("pagedown", "page(1)", show=False),
        Binding("home", "first", show=False),
        Binding("end", "last", show=False),
        Binding("escape", "show_all", show=False),
    ]

    class Changed(Message):
        """The chosen row or the search has changed."""

    def __init__(
        self,
        columns: Callable[[], Sequence[Column]],
        heading: Callable[[str], Sequence[Content | str]],
        empty_text: Callable[[], str],
        *,
        always_searching: bool = False,
    ) -> None:
        super().__init__()
        self._columns, self._heading, self._empty_text = columns, heading, empty_text
        self.rows: Sequence[ListRow[T]] = ()
        self._shown: dict[int, T] = {}  # the subjects, by their line in the table
        self.table = RowTable()
        self.search = Input(placeholder=_("Search"), compact=True, select_on_focus=False)
        self.search.cursor_blink = False
        self.search.display = self._always_searching = always_searching
        self.table.can_focus = not always_searching
        self._empty = Static(classes="empty")
        self._filled_width = 0

    def compose(self) -> ComposeResult:
        yield self.search
        yield self.table
        yield self._empty

    @property
    def chosen(self) -> T | None:
        return self._shown.get(self.table.cursor_row)

    @property
    def found(self) -> list[ListRow[T]]:
        words = [folded(word) for word in self.search.value.split()]
        return [row for row in self.rows if all(word in _searched_text(row) for word in words)]

    def set_rows(self, rows: Sequence[ListRow[T]]) -> None:
        """Show these rows. The cursor stays on its subject, or in its place if the subject is gone."""
        self.rows = rows
        self._fill(self.chosen, self._place)

    def select(self, subject: T) -> None:
        if (line := self._line_of(subject)) is not None:
            self.table.move_cursor(row=line)

    def begin_search(self) -> None:
        self.search.display = True
        self.screen.set_focus(self.search)

    def end_search(self) -> None:
        """Give the keys back to the table, and keep it narrowed."""
        self.screen.set_focus(self.table)
        self.search.display = False
        self.post_message(self.Changed())

    @property
    def _place(self) -> int:
        return list(self._shown).index(self.table.cursor_row) if self.table.cursor_row in self._shown else 0

    def _line_of(self, subject: T | None) -> int | None:
        return next((line for line, shown in self._shown.items() if shown == subject), None)

    def _line_at(self, place: int) -> int:
        lines = list(self._shown) or [0]
        return lines[max(0, min(place, len(lines) - 1))]

    def _fill(self, subject: T | None, place: int) -> None:
        lines: list[Line] = []
        self._shown = {}
        for section, rows in groupby(self.found, lambda row: row.section):
            if section:
                lines.append(Line(self._heading(section), heading=True))
            for row in rows:
                self._shown[len(lines)] = row.subject
                lines.append(Line(row.cells))
        line = self._line_of(subject)
        self._filled_width = self.size.width
        self.table.fill(self._columns(), lines, self._line_at(place) if line is None else line)
        self.set_class(not lines, "-empty")
        if not lines:
            self._empty.update(Content(_("Nothing fits.") if self.rows else self._empty_text()))
        self.post_message(self.Changed())

    def on_resize(self) -> None:
        if self.size.width != self._filled_width:
            self._fill(self.chosen, self._place)

    def on_data_table_row_highlighted(self) -> None:
        self.post_message(self.Changed())

    def on_input_changed(self, event: Input.Changed) -> None:
        event.stop()
        self._fill(self._best_match() if event.value else self.chosen, 0)

    def _best_match(self) -> T | None:
        """Prefer the row whose first cell is what was typed, and then one that begins so."""
        wanted = folded(self.search.value)

        def rank(row: ListRow[T]) -> tuple[bool, bool]:
            name = folded(str(row.cells[0]))
            return name != wanted, not name.startswith(wanted)

        return min(found, key=rank).subject if (found := self.found) else None

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        self.end_search()

    def on_input_blurred(self) -> None:
        if self.screen.focused is self.table:
            self.end_search()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "show_all":
            return not self._always_searching and (self.search.display or bool(self.search.value))
        return True

    def action_show_all(self) -> None:
        self.search.clear()
        self.end_search()

    def action_move(self, rows: int) -> None:
        self.table.move_cursor(row=self._line_at(self._place + rows))

    def action_page(self, pages: int) -> None:
        self.action_move(pages * max(1, self.table.size.height - 2))

    def action_first(self) -> None:
        self.action_move(-len(self._shown))

    def action_last(self) -> None:
        self.action_move(len(self._shown))

    def summary(self) -> str:
        """Say which of how many rows is chosen."""
        return f"{self._place + 1}/{len(self._shown)}" if self._shown else ""

    def narrowing(self) -> str:
        """Say that a finished search hides rows, if one does."""
        if self.search.display or not self.search.value:
            return ""
        return _("Only “{words}”; esc shows all.", words=printable(self.search.value))


def _searched_text(row: ListRow[T]) -> str:
    return folded("".join(map(str, row.cells)) + row.keywords)
