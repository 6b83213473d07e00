"""A screen that is one table of rows in sections, with a preview of the chosen row and a search."""

from collections.abc import Sequence
from typing import ClassVar, Generic, TypeVar

from textual import on
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Container, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from tracker.core.base.language import N_, _
from tracker.core.base.strings import printable_lines
from tracker.ui.bindings import bind
from tracker.ui.screen import BaseScreen, QuietFooter
from tracker.ui.widgets.row_list import ListRow, RowList
from tracker.ui.widgets.row_table import Column, RowTable
from tracker.ui.widgets.top_bar import TopBar

__all__ = ["Column", "ListRow", "ListingScreen", "fault_preview"]

T = TypeVar("T")


class ListingScreen(BaseScreen, Generic[T]):
    """A list whose rows each stand for a subject. A subclass calls `set_rows` when mounted, and on changes.

    A click chooses a row, and a second click runs the action `OPEN`.
    """

    AUTO_FOCUS = "RowTable"
    FOOTER_ROWS: ClassVar[int] = 1
    BINDINGS: ClassVar[list[BindingType]] = [bind("find", "/", N_("Search"), footer=N_("Search"))]
    COLUMNS: ClassVar[Sequence[Column]] = (Column(""),)
    OPEN: ClassVar[str] = "edit"
    ALWAYS_SEARCHING: ClassVar[bool] = False

    def __init__(self) -> None:
        super().__init__()
        self.top_bar = TopBar()
        self.listing = RowList[T](
            self.columns, self.heading, self.empty_text, always_searching=self.ALWAYS_SEARCHING
        )
        self.preview_pane = VerticalScroll(id="preview", can_focus=False)
        self._preview = Static()
        self._status = Static(id="listing-status")

    def compose(self) -> ComposeResult:
        yield self.top_bar
        yield from self.compose_banner()
        with Container(id="listing"):
            yield self.listing
            with self.preview_pane:
                yield self._preview
        yield from self.compose_summary()
        yield self._status
        yield QuietFooter(self.FOOTER_ROWS)

    # What a subclass may override

    def compose_banner(self) -> ComposeResult:
        """Yield what stands between the top bar and the table."""
        yield from ()

    def compose_summary(self) -> ComposeResult:
        """Yield what stands below the table."""
        for part in self.parts:
            yield from part.compose()

    def columns(self) -> Sequence[Column]:
        """Return the columns with their labels translated. Cells beyond the last column are not shown."""
        return [column._replace(label=_(column.label)) if column.label else column for column in self.COLUMNS]

    def heading(self, section: str) -> Sequence[Content | str]:
        return [Content.styled(section, "bold $text-primary")]

    def empty_text(self) -> str:
        return _("Nothing fits.")

    def preview(self, subject: T) -> Content:
        return Content()

    def preview_title(self, subject: T) -> str:
        return ""

    def status(self) -> Content:
        return Content()

    # The rows

    @property
    def chosen(self) -> T | None:
        return self.listing.chosen

    def set_rows(self, rows: Sequence[ListRow[T]]) -> None:
        """Show these rows. The cursor stays on its subject, or in its place if the subject is gone."""
        self.listing.set_rows(rows)

    def select(self, subject: T) -> None:
        self.listing.select(subject)

    def show_chosen(self) -> None:
        """Bring the preview, the status line and the footer up to date."""
        chosen = self.chosen
        self.listing.border_subtitle = self.listing.summary()
        self.preview_pane.border_title = Content("" if chosen is None else self.preview_title(chosen))
        self._preview.update(Content() if chosen is None else self.preview(chosen))
        self.preview_pane.scroll_home(animate=False)
        narrowing = self.listing.narrowing()
        self._status.update(Content.styled(narrowing, "$text-warning") if narrowing else self.status())
        self.refresh_bindings()

    def on_row_list_changed(self) -> None:
        self.show_chosen()

    @on(RowTable.RowSelected)
    async def open_chosen(self) -> None:
        await self.app.run_action(self.OPEN, self)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return not self.ALWAYS_SEARCHING if action == "find" else super().check_action(action, parameters)

    def action_find(self) -> None:
        self.listing.begin_search()


def fault_preview(fault: str) -> Content:
    return Content.styled(f"✗ {printable_lines(fault)}", "$text-error")
