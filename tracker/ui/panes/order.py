"""The order pane: who acts when, and against whom."""

from collections.abc import Callable
from functools import partial

from tracker.base.language import _
from tracker.fight.order import FREE, MAIN, Slot
from tracker.rules import steps
from tracker.session.overview import Overview
from tracker.text.words import group_name, step_name, term
from tracker.ui.kit.ink import Line, Span, cells, clickable, clipped, short_name

Row = Slot | tuple[str, bool]  # an action, or a heading and whether it is the current one


class OrderPane:
    """It follows the turn, unless it is scrolled by hand; a new state ends that."""

    def __init__(self, choose: Callable[[str], None]) -> None:
        self.choose = choose
        self._top = 0
        self._rows: list[Row] = []
        self._outlook: Overview | None = None
        self._follows = True

    def scroll(self, rows: int) -> None:
        self._top, self._follows = self._top + rows, False

    def draw(self, outlook: Overview, width: int, height: int) -> list[Line]:
        if outlook is not self._outlook:
            self._outlook, self._rows, self._follows = outlook, _rows(outlook), True
        rows, first = self._rows, next(iter(outlook.waiting), None)
        if self._follows:
            step = outlook.fight.step
            done = (n for n, row in enumerate(rows) if isinstance(row, Slot) and row.step == step)
            now = next((n for n, row in enumerate(rows) if row is first), None) or max(done, default=0)
            if not self._top < now < self._top + height - 2:
                self._top = now - height // 3
        self._top = max(0, min(self._top, len(rows) - height))
        lines = [
            self._line(outlook, row, row is first, width) for row in rows[self._top : self._top + height]
        ]
        if (more := len(rows) - self._top - height) > 0:
            lines[-1] = [Span("  " + _("↓ {n} more", n=more + 1), "dim")]
        return lines

    def _line(self, outlook: Overview, row: Row, is_next: bool, width: int) -> Line:
        if not isinstance(row, Slot):
            return [Span(row[0], "title" if row[1] else "dim")]
        fight, one, deeds = outlook.fight, row.one, row.deeds
        if deeds and not row.left:
            mark, tone = "✓", "dim"
        elif row.hindrance or not row.left or row.step < fight.step:
            mark, tone = "✗" if row.hindrance else "–", "dim"
        elif row.step == fight.step:
            mark, tone = ("▶", "key") if is_next else ("▷", "")
        else:
            mark, tone = (
                "✓" if one.turn.declared and fight.step == steps.DECLARATION and one.sheet.player else " ",
                "",
            )
        first = "!" if steps.with_initiative(row.step) and row.name != FREE else " "
        note = _note(row)
        target = deeds[-1].target if deeds and not row.left else "" if row.hindrance else row.target
        aims = not row.hindrance and not deeds and one.declaration.action in ("melee", "missile")
        aim = fight[target].name if target else "?" if aims and one.id not in outlook.veiled else ""
        room = width - 2 - cells(note) - (3 if aim else 0)
        name = short_name(one.name, max(room - cells(aim), (room + 1) // 2, 6))
        arrow = f" → {short_name(aim, max(3, room - cells(name)))}" if aim else ""
        line = [
            Span(mark, tone),
            Span(first, "warn"),
            Span(name + arrow, tone),
            Span(clipped(note, width), "dim"),
        ]
        return clickable(line, partial(self.choose, one.id))


def _note(slot: Slot) -> str:
    if slot.hindrance and not slot.deeds:
        return " " + term(slot.hindrance)
    blows = len(slot.left) if slot.left else len(slot.blows)
    return (f" ×{blows}" if blows > 1 else "") + ("" if slot.name in (MAIN, FREE) else " " + _("haste"))


def _rows(outlook: Overview) -> list[Row]:
    step = outlook.fight.step
    rows: list[Row] = [(step_name(step), True)] if step in (steps.DECLARATION, steps.CONFLICT) else []
    if outlook.free_strikes:
        rows += [(_("Free strikes"), True), *outlook.free_strikes]
    group = last_step = None
    for slot in outlook.order:
        if slot.hindrance == "out" and not slot.deeds:
            continue
        if slot.step != last_step and slot.group != group:
            group = slot.group
            current = step >= steps.MOVEMENT and steps.group_of(step) == group
            rows.append((f"{group or ''} {group_name(group)}".strip(), current))
        rows.append(slot)
        last_step = slot.step
    return rows
