"""The table of declarations, with a cursor and marks."""

from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text
from textual import on
from textual.coordinate import Coordinate
from textual.widgets import DataTable

from tracker.core.base.language import _
from tracker.core.base.strings import printable
from tracker.core.fight.state import Combatant
from tracker.core.text.descriptions import reason_in_words, weapons_or_spell
from tracker.core.text.words import term
from tracker.ui.board.models.declarations import DeclarationRow, misses_its_target

Cell = tuple[str, str]  # a text, and the name of its style

_STYLES = ("party", "foe", "harm", "muted", "accent", "strong", "plain")
_MARKS, _ACTION, _PARRY, _INITIATIVE = 4, 13, 8, 6  # the widths that do not depend on the screen's
_REASON, _WIDE = 26, 96


class DeclarationsTable(DataTable[Text], can_focus=False):
    """Lists everyone's declaration. It redraws only the cells that change, so that a crowd stays quick."""

    COMPONENT_CLASSES: ClassVar[set[str]] = {f"declarations--{style}" for style in _STYLES}

    def __init__(self) -> None:
        super().__init__(cursor_type="row", cursor_foreground_priority="renderable", cell_padding=0)
        self.combatants: list[Combatant] = []
        self._rows_shown: Sequence[DeclarationRow] = ()
        self._cells: list[list[Cell]] = []
        self._marked: set[str] = set()
        self._widths: list[int] = []
        self._arrow_row = 0

    @property
    def chosen(self) -> Combatant | None:
        return self.combatants[self.cursor_row] if self.combatants else None

    def show(self, rows: Sequence[DeclarationRow], marked: set[str], width: int) -> None:
        """Show these rows in this width. The cursor stays with its combatant."""
        chosen, widths = self.chosen, _column_widths(rows, width)
        same_layout = widths == self._widths and len(rows) == len(self.combatants)
        self._rows_shown, self._marked, self._widths = rows, marked, widths
        self.combatants = [row.combatant for row in rows]
        place = next(
            (place for place, row in enumerate(rows) if chosen and row.combatant.id == chosen.id),
            self.cursor_row,
        )
        if same_layout:
            for index in range(len(rows)):
                self._update_row(index)
        else:
            self._fill()
        self.move_cursor(row=place)

    def _fill(self) -> None:
        headings = (
            "",
            _("Who"),
            _("Action"),
            _("Weapon or spell"),
            _("Target"),
            _("Parry"),
            _("Init."),
            _("Why"),
        )
        self.clear(columns=True)
        for heading, width in zip(headings, self._widths, strict=False):
            self.add_column(Text(heading), width=width)
        self._cells = [self._cells_of(index) for index in range(len(self.combatants))]
        self.add_rows(map(self._text, cells, self._widths) for cells in self._cells)

    @on(DataTable.RowHighlighted)
    def move_arrow(self) -> None:
        """Move the arrow, which shows the cursor on a terminal without colours."""
        left, self._arrow_row = self._arrow_row, self.cursor_row
        for index in (left, self._arrow_row):
            if index < len(self._cells):
                self._update_row(index)

    def _update_row(self, index: int) -> None:
        old, new = self._cells[index], self._cells_of(index)
        self._cells[index] = new
        for column, cell in enumerate(new):
            if cell != old[column]:
                self.update_cell_at(Coordinate(index, column), self._text(cell, self._widths[column]))

    def _cells_of(self, index: int) -> list[Cell]:
        row = self._rows_shown[index]
        combatant, declaration = row.combatant, row.combatant.declaration
        arrow = "▶" if index == self._arrow_row else " "
        ready = combatant.sheet.player and combatant.turn.declared
        mark = "●" if combatant.id in self._marked else "✓" if ready else ""
        cells = [
            (f"{arrow} {mark}", "accent"),
            (combatant.name, "party" if combatant.sheet.player else "foe"),
            (_action(row), "harm" if row.hindrance else "plain"),
            (weapons_or_spell(declaration, combatant.sheet), "plain"),
            _target_cell(row),
            ("+".join(map(str, row.parries)), "strong" if any(row.parries) else "muted"),
            ("!" if combatant.initiative else "", "accent"),
            (reason_in_words(combatant.reason), "muted"),
        ]
        return cells[: len(self._widths)]

    def _text(self, cell: Cell, width: int) -> Text:
        words, style = cell
        text = Text(printable(words), self.get_component_rich_style(f"declarations--{style}", partial=True))
        text.truncate(width - 1, overflow="ellipsis")
        return text


def _action(row: DeclarationRow) -> str:
    return term(row.hindrance or row.combatant.declaration.action)


def _target_cell(row: DeclarationRow) -> Cell:
    if row.target:
        return row.target, "plain"
    if misses_its_target(row.combatant):
        return _("lost!"), "harm"
    return "?" if row.needs_target else "", "accent"


def _column_widths(rows: Sequence[DeclarationRow], width: int) -> list[int]:
    """Share out the width. The column of reasons is left out if there is no room for it."""
    reason = [_REASON] if width >= _WIDE else []
    action = max([_ACTION, *(len(_action(row)) + 1 for row in rows)])
    free = width - _MARKS - action - _PARRY - _INITIATIVE - sum(reason)
    name = free * 3 // 10
    return [_MARKS, name, action, free - 2 * name, name, _PARRY, _INITIATIVE, *reason]
