"""Going through the unconfirmed cells of the group's critical tables."""

from itertools import groupby
from typing import ClassVar

from textual.binding import BindingType
from textual.content import Content

from tracker.core.base.language import N_, _, ngettext
from tracker.core.rules.wounds import Wound
from tracker.core.tables.critical_text import critical_table_label
from tracker.core.tables.managing.confirming import DoubtfulCell, set_confirmed, settle, unconfirmed_cells
from tracker.core.tables.model import Entry
from tracker.core.tables.prose.doubts import missing_effects
from tracker.core.tables.table_set import TableSet
from tracker.core.text.words import wound_in_words
from tracker.ui.bindings import BACK, bind
from tracker.ui.listing import Column, ListingScreen, ListRow
from tracker.ui.modals.fates import FATE_BINDINGS, FateKeys
from tracker.ui.modals.question import confirm

_SECTIONS = {"likely": N_("Likely to need a change"), "possible": N_("The others")}


class UnconfirmedScreen(ListingScreen[int], FateKeys):
    """Lists the unconfirmed cells, each by its place in `_cells`. An answered one stays, to be changed."""

    COLUMNS = (Column("", width=1), Column("", width=20), Column("", share=3), Column(""))
    OPEN = "open"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("open", "enter", N_("Take what its words seem to say, and go on"), footer=N_("Accept")),
        *FATE_BINDINGS,
        bind("confirm-others", "A", N_("Confirm all that are not likely to need a change")),
        BACK,
    ]

    def __init__(self, tables: TableSet) -> None:
        super().__init__()
        tables.refresh()
        self._tables = tables
        self._cells = sorted(unconfirmed_cells(tables), key=lambda cell: cell.doubt != "likely")
        self._answered: set[int] = set()

    def on_mount(self) -> None:
        self.top_bar.show(_("Unconfirmed criticals"))
        self._show()

    def _show(self) -> None:
        self.set_rows([self._row(place, cell) for place, cell in enumerate(self._cells)])

    def _row(self, place: int, cell: DoubtfulCell) -> ListRow[int]:
        mark = Content.styled("✓", "$text-success") if place in self._answered else ""
        where = Content.styled(f"{critical_table_label(cell.table)} {cell.where}", "$text-muted")
        return ListRow(_(_SECTIONS[cell.doubt]), [mark, where, cell.entry.text, str(cell.entry.wound)], place)

    def empty_text(self) -> str:
        return _("No critical is unconfirmed.")

    def preview_title(self, subject: int) -> str:
        return f"{critical_table_label(self._cells[subject].table)} {self._cells[subject].where}"

    def preview(self, subject: int) -> Content:
        entry = self._cells[subject].entry
        lines = [Content(entry.text), Content.styled(f"→ {wound_in_words(entry.wound)}", "bold")]
        if subject not in self._answered and (fate := missing_effects(entry)):
            offer = _("{key} adds: {fate}", key=self.key_for("open"), fate=wound_in_words(fate))
            lines.append(Content.styled(offer, "$text-warning"))
        return Content("\n").join(lines)

    def status(self) -> Content:
        left = len(self._cells) - len(self._answered)
        return Content(
            ngettext(
                "{n} is unconfirmed. {key} confirms the others.",
                "{n} are unconfirmed. {key} confirms the others.",
                left,
                key=self.key_for("confirm-others"),
            )
        )

    def doubted_entry(self) -> Entry | None:
        return None if self.chosen is None else self._cells[self.chosen].entry

    def settle(self, wound: Wound) -> None:
        if (place := self.chosen) is not None:
            cell = self._cells[place]
            self._cells[place] = cell._replace(entry=settle(self._tables, cell.table, cell.entry, wound))
            self._answered.add(place)
            self._show()

    def action_open(self) -> None:
        if (place := self.chosen) is not None:
            entry = self._cells[place].entry
            self.settle(entry.wound if place in self._answered else entry.wound + missing_effects(entry))
            self.listing.action_move(1)

    def action_confirm_others(self) -> None:
        def confirm_them() -> None:
            for table, cells in groupby(others.values(), lambda cell: cell.table):
                set_confirmed(self._tables, table, [cell.entry for cell in cells])
            self._answered.update(others)
            self._show()

        others = {place: cell for place, cell in enumerate(self._cells) if cell.doubt != "likely"}
        question = _(
            "Are all the others right as they are? A death in a figure of speech may be among them, "
            "and the resolver will no longer ask about them."
        )
        self.app.push_screen(confirm(_("Unconfirmed criticals"), question, confirm_them))
