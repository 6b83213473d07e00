"""The order pane: who acts when, against whom, and who cannot."""

from functools import lru_cache
from typing import Literal, NamedTuple

from rich.cells import cell_len
from textual import events
from textual.content import Content

from tracker.core.base.language import _
from tracker.core.fight.order import FREE, MAIN, Slot, all_free_strikes
from tracker.core.rules import steps
from tracker.core.session.overview import Overview
from tracker.core.text.words import group_name, step_name, term
from tracker.ui.board.widgets.card import Card
from tracker.ui.board.widgets.pane import Move, Pane, distance
from tracker.ui.widgets.lines import MUTED, name_and_target, spread

Progress = Literal["next", "waiting", "later", "declared", "done", "hindered", "passed"]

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


class Heading(NamedTuple):
    """The name of a phase or of an action group."""

    text: str
    current: bool


class OrderLine(NamedTuple):
    """What the order says of one slot. `target` is a name, "?" if one is lacking, or empty."""

    name: str
    progress: Progress
    initiative: bool
    target: str
    note: str  # why it cannot act, or else its number of attacks and its haste


def order_rows(overview: Overview) -> list[Heading | Slot]:
    """Return the slots under their headings. Those who were out before this round are left out."""
    fight = overview.fight
    rows: list[Heading | Slot] = []
    if fight.step in (steps.DECLARATION, steps.CONFLICT) and not fight.ended:
        rows.append(Heading(step_name(fight.step), current=True))
    if strikes := all_free_strikes(fight):
        rows += [Heading(_("Free strikes"), current=not fight.ended), *strikes]
    under_way = fight.step >= steps.MOVEMENT and not fight.ended
    group = step = None
    for slot in overview.order:
        if slot.hindrance == "out" and not slot.actions and not _fell_this_round(overview, slot):
            continue
        if slot.step != step and slot.group != group:
            group = slot.group
            current = under_way and steps.group_of(fight.step) == group
            rows.append(Heading(f"{group or ''} {group_name(group)}".strip(), current))
        rows.append(slot)
        step = slot.step
    return rows


def _fell_this_round(overview: Overview, slot: Slot) -> bool:
    combatant = slot.combatant
    hurt_now = any(injury.round == overview.fight.round for injury in combatant.injuries)
    return hurt_now and combatant.health != "conscious"


def order_line(overview: Overview, slot: Slot) -> OrderLine:
    """Return what the order says of the slot."""
    initiative = steps.with_initiative(slot.step) and slot.name != FREE
    return OrderLine(
        slot.combatant.name, _progress(overview, slot), initiative, _target(overview, slot), _note(slot)
    )


def _progress(overview: Overview, slot: Slot) -> Progress:
    fight, combatant = overview.fight, slot.combatant
    if slot.actions and not slot.left:
        return "done"
    if slot.hindrance:
        return "hindered"
    if not slot.left or slot.step < fight.step or fight.ended:
        return "passed"
    if slot.step == fight.step:
        return "next" if slot in overview.waiting[:1] else "waiting"
    declared = fight.step == steps.DECLARATION and combatant.turn.declared and combatant.sheet.player
    return "declared" if declared else "later"


def _target(overview: Overview, slot: Slot) -> str:
    fight, combatant = overview.fight, slot.combatant
    if slot.actions and not slot.left:
        target = slot.actions[-1].target
        return fight[target].name if target else ""
    if slot.hindrance:
        return ""
    if slot.target:
        return fight[slot.target].name
    attacks = combatant.declaration.action in ("melee", "missile") and not slot.actions and not fight.ended
    return "?" if attacks and combatant.id not in overview.veiled else ""


def _note(slot: Slot) -> str:
    if slot.hindrance and slot.left:
        return term(slot.combatant.status if slot.hindrance == "out" else slot.hindrance)
    attacks = len(slot.left or slot.blows)
    notes = [f"×{attacks}"] if attacks > 1 else []
    if slot.name not in (MAIN, FREE):
        notes.append(_("haste"))
    return " ".join(notes)


class OrderPane(Pane):
    """Lists the round's actions and follows the turn. Once scrolled, it stays put until the next change."""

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
        now = self._current_row(self._overview)
        if self._follows and not self._top < now < self._top + height - 2:
            self._top = now - height // 3
        self._top = max(0, min(self._top, len(self._rows) - height))
        lines = [
            _heading_line(row)
            if isinstance(row, Heading)
            else _action_line(order_line(self._overview, row), width)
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
def _action_line(action: OrderLine, width: int) -> Content:
    glyph, glyph_style, style = _PROGRESS[action.progress]
    # The name comes first and then the note. Whatever has no room for its whole words is left out.
    room = width - 2 - cell_len(action.note) - 1
    has_note = bool(action.note) and cell_len(action.name) <= room
    note = Content.styled(action.note * has_note, "$text-error" if action.progress == "hindered" else MUTED)
    name, target = name_and_target(action.name, action.target, room if has_note else width - 2)
    names = Content.assemble(
        (glyph, glyph_style),
        ("!" if action.initiative else " ", "$warning"),
        (name, style),
        (target, style if action.progress == "next" else MUTED),
    )
    return spread(names, note, width)
