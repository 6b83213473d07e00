"""How everyone in one camp stands, for the table's display."""

from collections.abc import Sequence

from rich.cells import cell_len
from textual.content import Content

from tracker.base.language import _
from tracker.fight.state import Combatant
from tracker.rules.steps import DECLARATION
from tracker.session.overview import Overview
from tracker.text import words
from tracker.text.conditions import tags
from tracker.ui.widgets.badges import badge
from tracker.ui.widgets.gauges import hits_bar
from tracker.ui.widgets.lines import MUTED, Lines, short_name


class Standings(Lines):
    """A row to a combatant. Conditions that do not fit get a row of their own, if there is one to spare."""

    def __init__(self, *, classes: str) -> None:
        super().__init__(classes=classes)
        self._overview: Overview | None = None
        self._members: Sequence[Combatant] = ()

    def show(self, overview: Overview, members: Sequence[Combatant]) -> None:
        self._overview, self._members = overview, members
        self.border_title = Content(words.names(list(dict.fromkeys(member.sheet.side for member in members))))
        self._draw()

    def on_resize(self) -> None:
        self._draw()

    def _draw(self) -> None:
        if not (self._overview and self.size):
            return
        (width, height), members = self.size, self._members
        shown = members if len(members) <= height else members[: height - 1]
        name_width = min(width // 3, max((cell_len(member.name) for member in members), default=0))
        rows = [_row(self._overview, member, name_width, width) for member in shown]
        spare = height - len(shown) if len(shown) == len(members) else 0
        too_long = sum((head + conditions).cell_length > width for head, conditions in rows)
        airy = len(members) * 2 + too_long <= height
        lines = []
        for head, conditions in rows:
            if airy:
                lines.append(Content())
            if (head + conditions).cell_length > width and spare:
                lines += [head, conditions.pad_left(2)]
                spare -= 1
            else:
                lines.append(head + conditions)
        if len(shown) < len(members):
            lines.append(Content.styled("  " + _("↓ {n} more", n=len(members) - len(shown)), MUTED))
        self.show_lines(lines)


def _row(overview: Overview, combatant: Combatant, name_width: int, width: int) -> tuple[Content, Content]:
    """Return the name with the hits, and the conditions. Of a foe, the table sees only how it looks."""
    name = Content.styled(short_name(combatant.name, name_width), "bold" if combatant.fighting else MUTED)
    head = Content.assemble(_mark(overview, combatant), name.truncate(name_width, pad=True), "  ")
    conditions = [tag for tag in tags(overview.fight, combatant) if tag.tone in ("harm", "pending")]
    if combatant.id in overview.veiled:
        looks = ", ".join(filter(None, [*(tag.text for tag in conditions), overview.veiled[combatant.id]]))
        return head, Content.styled(looks, "" if combatant.fighting else MUTED)
    left = combatant.sheet.hits - combatant.wounds.hits
    bar = hits_bar(left, combatant.sheet.hits, (width - name_width) // 3)
    hits = Content.styled(f"{words.number(left):>4} ", "bold")
    return Content.assemble(head, bar, hits), Content(" ").join(map(badge, conditions))


def _mark(overview: Overview, combatant: Combatant) -> Content:
    if any(slot.combatant.id == combatant.id for slot in overview.waiting):
        return Content.styled("▶ ", "$accent")
    if combatant.turn.declared and overview.fight.step == DECLARATION:
        return Content.styled("✓ ", "$success")
    return Content("  ")
