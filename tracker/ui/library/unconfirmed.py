"""Going through the unconfirmed cells of the group's critical tables."""

from typing import ClassVar

from textual.binding import BindingType
from textual.content import Content

from tracker.core.base.language import N_, _, ngettext
from tracker.core.tables.cases import each_case, is_without
from tracker.core.tables.critical_text import critical_table_label
from tracker.core.tables.managing.confirming import DoubtfulCell, likeliest_first, settle, unconfirmed_cells
from tracker.core.tables.model import Entry
from tracker.core.tables.prose.doubts import as_worded
from tracker.core.tables.table_set import TableSet
from tracker.ui.bindings import BACK, bind
from tracker.ui.listing import Column, ListingScreen, ListRow
from tracker.ui.modals.fates import FATE_BINDINGS, FateKeys, effects_shown


class UnconfirmedScreen(ListingScreen[int], FateKeys):
    """Lists the unconfirmed cells, each by its place in `_cells`. An answered one stays, to be changed."""

    COLUMNS = (Column("", width=1), Column("", width=20), Column("", share=3), Column(""))
    OPEN = "open"
    FOOTER_ROWS = 2
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("open", "enter", N_("Take what its words seem to say, and go on"), footer=N_("Accept")),
        *FATE_BINDINGS,
        BACK,
    ]

    def __init__(self, tables: TableSet) -> None:
        super().__init__()
        tables.refresh()
        self._tables = tables
        self._cells = likeliest_first(unconfirmed_cells(tables))
        self._answered: set[int] = set()
        self._cases: dict[int, str] = {}  # the case that the GM has gone to, by the cell's place

    def on_mount(self) -> None:
        self.top_bar.show(_("Unconfirmed criticals"))
        self._show()

    def _show(self) -> None:
        self.set_rows([self._row(place, cell) for place, cell in enumerate(self._cells)])

    def _row(self, place: int, cell: DoubtfulCell) -> ListRow[int]:
        mark = Content.styled("!" * (cell.doubt == "likely"), "$text-warning")
        if place in self._answered:
            mark = Content.styled("✓", "$text-success")
        where = Content.styled(self.preview_title(place), "$text-muted")
        wounds = " | ".join(str(case.wound) for case in each_case(cell.entry).values())
        return ListRow("", [mark, where, cell.entry.text, wounds], place)

    def empty_text(self) -> str:
        return _("No critical is unconfirmed.")

    def preview_title(self, subject: int) -> str:
        return f"{critical_table_label(self._cells[subject].table)} {self._cells[subject].where}"

    def preview(self, subject: int) -> Content:
        entry = self._cells[subject].entry
        lines = [Content(entry.text), effects_shown(entry, self._case(subject))]
        if (worded := self._offered(subject)) != entry:
            offer = _("{key} makes it:", key=self.key_for("open"))
            lines.append(
                Content.assemble(offer, "\n" if worded.cases else " ", effects_shown(worded)).stylize(
                    "$text-warning"
                )
            )
        return Content("\n").join(lines)

    def status(self) -> Content:
        left = len(self._cells) - len(self._answered)
        return Content(
            ngettext(
                "{n} is left. At ! the words say more than the wound.",
                "{n} are left, commonest first. At ! the words say more than the wound.",
                left,
            )
        )

    def _offered(self, place: int) -> Entry:
        entry = self._cells[place].entry
        return entry if place in self._answered else as_worded(entry)

    def _open_cases(self, place: int) -> list[str]:
        """Return the labels of the cases that are in doubt, beginning with that without gear."""
        table, entry, *_rest = self._cells[place]
        doubted = (label for label in each_case(entry) if self._tables.doubt(table, entry, label))
        return sorted(doubted, key=is_without, reverse=True)

    def _case(self, place: int) -> str:
        return self._cases.get(place) or [*self._open_cases(place), *each_case(self._cells[place].entry)][0]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action.startswith("fate"):
            return self.fate_key_applies(action)
        return super().check_action(action, parameters)

    def chosen_case(self) -> tuple[Entry, str] | None:
        return None if (place := self.chosen) is None else (self._cells[place].entry, self._case(place))

    def settle(self, entry: Entry) -> None:
        if (place := self.chosen) is not None:
            self._settle(place, entry, self._case(place))

    def action_open(self) -> None:
        if (place := self.chosen) is not None:
            self._settle(place, self._offered(place), "")

    def action_fate_case(self) -> None:
        if (place := self.chosen) is not None:
            labels = list(each_case(self._cells[place].entry))
            self._cases[place] = labels[(labels.index(self._case(place)) + 1) % len(labels)]
            self.show_chosen()

    def _settle(self, place: int, entry: Entry, case: str) -> None:
        """Store the entry, and go on to the next cell unless another of its cases is in doubt."""
        cell = self._cells[place]
        settle(self._tables, cell.table, cell.entry, entry, case)
        self._cells[place] = cell._replace(entry=entry)
        self._cases.pop(place, None)
        if is_done := not self._open_cases(place):
            self._answered.add(place)
        self._show()
        if is_done:
            self.listing.action_move(1)
