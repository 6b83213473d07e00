"""The order pane: who acts when, and against whom."""

from functools import lru_cache

from rich.cells import cell_len
from textual import events
from textual.content import Content

from tracker.core.base.language import _
from tracker.core.fight.order import Slot
from tracker.core.session.overview import Overview
from tracker.ui.board.models.order_rows import Action, Heading, Progress, action_in, order_rows
from tracker.ui.board.widgets.card import Card
from tracker.ui.board.widgets.pane import Move, Pane, distance
from tracker.ui.widgets.lines import MUTED, name_and_target, spread

# The glyph, its style, and the style of the names.
_PROGRESS: dict[Progress, tuple[str, str, str]] = {
    "next": ("▶", "$accent", "bold $accent"),
    "waiting": ("▷", "$accent", ""),
    "later": (" ", "", ""),
    "declared": ("✓", "$success", ""),
    "done": ("✓", MUTED, MUTED),
    "hindered": ("✗", "$text-error", MUTED),
    "passed": ("–", MUTED, MUTED),
}


class OrderPane(Pane):
    """Follows the turn, unless it is scrolled by hand. The next change of the fight ends that."""

    def __init__(self) -> None:
        super().__init__(_("Order"))
        self._overview: Overview | None = None
        self._rows: list[Heading | Slot] = []
        self._top = 0
        self._follows = True

    def show(self, overview: Overview) -> None:
        if overview is not self._overview:
            self._overview, self._rows, self._follows = overview, order_rows(overview), True
            self.draw()

    def move(self, move: Move) -> None:
        self._top += distance(move, self.size.height - 1, len(self._rows))
        self._follows = False
        self.draw()

    def draw(self) -> None:
        width, height = self.size
        if not (self._overview and height):
            return
        if (
            self._follows
            and not self._top < (now := self._current_row(self._overview)) < self._top + height - 2
        ):
            self._top = now - height // 3
        self._top = max(0, min(self._top, len(self._rows) - height))
        lines = [
            _heading_line(row)
            if isinstance(row, Heading)
            else _action_line(action_in(self._overview, row), width)
            for row in self._rows[self._top : self._top + height]
        ]
        if (more := len(self._rows) - self._top - height) > 0:
            lines[-1] = Content.styled("  " + _("↓ {n} more", n=more + 1), MUTED)
        self.show_lines(lines)

    def _current_row(self, overview: Overview) -> int:
        """Return the row of the one who is next, or else the last row of this step."""
        if overview.waiting and overview.waiting[0] in self._rows:
            return self._rows.index(overview.waiting[0])
        step = overview.fight.step
        return max(
            (n for n, row in enumerate(self._rows) if isinstance(row, Slot) and row.step == step), default=0
        )

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        rows = self._rows[self._top + offset.y :] if offset else []
        if rows and isinstance(rows[0], Slot):
            self.post_message(Card.Chosen(rows[0].combatant.id))


def _heading_line(heading: Heading) -> Content:
    return Content.styled(heading.text, "bold $primary" if heading.current else f"bold {MUTED}")


@lru_cache(maxsize=256)
def _action_line(action: Action, width: int) -> Content:
    glyph, glyph_style, style = _PROGRESS[action.progress]
    note = Content.styled(action.note, "$text-error" if action.progress == "hindered" else MUTED)
    note = note.truncate(max(1, width - 3 - min(6, cell_len(action.name))), ellipsis=True)
    name, target = name_and_target(
        action.name, action.target, width - 2 - (note.cell_length + 1 if note else 0)
    )
    names = Content.assemble(
        (glyph, glyph_style),
        ("!" if action.initiative else " ", "$warning"),
        (name, style),
        (f" → {target}" if target else "", style if action.progress == "next" else MUTED),
    )
    return spread(names, note, width)
