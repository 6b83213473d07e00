"""Everyone else whom a player sees, a line each: first the character's own foes."""

from collections.abc import Collection
from dataclasses import dataclass

from textual import events
from textual.content import Content
from textual.message import Message

from tracker.core.base.language import _
from tracker.core.fight import places
from tracker.core.fight.state import Combatant, Fight
from tracker.core.fight.targeting import friends
from tracker.core.session.overview import Overview
from tracker.core.text.conditions import tags
from tracker.core.text.places import feet
from tracker.core.text.words import number
from tracker.features.guests.needs import is_falling
from tracker.ui.board.widgets.badges import badges_in_brief
from tracker.ui.board.widgets.pane import Move, Pane, distance
from tracker.ui.widgets.gauges import hits_colour
from tracker.ui.widgets.lines import MUTED, short_name

_WIDEST_NAME = 16


class CombatantList(Pane):
    """Lists all others. `◎` marks the character's targets, and `»` those who have last attacked it."""

    FOCUS_ON_CLICK = False

    @dataclass
    class Tapped(Message):
        who: str

    def __init__(self) -> None:
        super().__init__(_("Foes"))
        self._overview: Overview | None = None
        self._listed: list[Combatant] = []
        self._marks: dict[str, str] = {}
        self._places: dict[str, str] = {}
        self._first = 0

    @property
    def rows_wanted(self) -> int:
        return len(self._listed) + 1  # with the title

    def show(self, overview: Overview, character: Combatant | None, attackers: Collection[str]) -> None:
        targets = {overview.target_of(character), *character.turn.intent.targets} if character else set()
        others = [other for other in overview.fight.combatants if not character or other.id != character.id]
        marks = {
            other.id: "◎" * (other.id in targets) + "»" * (other.id in attackers and other.fighting)
            for other in others
        }

        def rank(other: Combatant) -> tuple[int, ...]:
            is_friend = (
                other.sheet.side == character.sheet.side if character else other.id not in overview.veiled
            )
            is_out = not (other.fighting or is_friend) or is_falling(overview, other)
            apart = places.distance(character, other) if character else 0
            behind = places.rank(other) == "back"
            return other.id not in targets, not marks[other.id], is_out, is_friend, apart, behind

        if any(mark != self._marks.get(who, "") for who, mark in marks.items()):
            self._first = 0
        self._places = {other.id: _place(overview.fight, character, other) for other in others}
        self._overview, self._marks, self._listed = overview, marks, sorted(others, key=rank)
        self.draw()

    def move(self, move: Move) -> None:
        self._first += distance(move, self.size.height, len(self._listed))
        self.draw()

    def draw(self) -> None:
        if self._overview is None or not self.size:
            return
        self._first = max(0, min(self._first, len(self._listed) - self.size.height))
        shown = self._listed[self._first : self._first + self.size.height]
        width = min(_WIDEST_NAME, max((len(other.name) for other in self._listed), default=0))
        self.show_lines([self._line(self._overview, other, width) for other in shown])
        below = len(self._listed) - self._first - len(shown)
        self.set_title(
            f"{_('Foes')} · {_('Party')}" + " ↑" * bool(self._first) + (f" ↓ {below}" if below else "")
        )

    def _line(self, overview: Overview, other: Combatant, name_width: int) -> Content:
        colour = "$party" if other.sheet.side in overview.party_sides else "$foe"
        name = Content.styled(
            short_name(other.name, name_width), colour if overview.fight.engaged(other) else MUTED
        )
        line = Content.assemble(
            (f"{self._marks[other.id]:>2} ", "bold $accent"), name.truncate(name_width, pad=True), " "
        )
        if place := self._places[other.id]:
            line += Content.styled(f"{place} ", "$text-accent")
        if other.id not in overview.veiled:
            left, whole = other.hits_left, other.sheet.hits
            line += Content.styled(f"{number(left)}/{whole} ", hits_colour(left, whole))
        elif looks := overview.veiled[other.id]:
            line += Content.styled(f"{looks} ", "italic")
        return line + badges_in_brief(
            tuple(tags(overview.fight, other)), max(1, self.size.width - line.cell_length)
        )

    def on_click(self, event: events.Click) -> None:
        if (offset := event.get_content_offset(self)) is not None and offset.y < len(self.lines):
            self.post_message(self.Tapped(self._listed[self._first + offset.y].id))


def _place(fight: Fight, character: Combatant | None, other: Combatant) -> str:
    """Say how far off the other is, and whether a front rank stands before it."""
    if not other.fighting:
        return ""
    apart = places.distance(character, other) if character else 0
    beside = (
        each
        for each in fight.combatants
        if each.fighting and friends(each, other) and each.away == other.away
    )
    is_behind = places.rank(other) == "back" and any(places.rank(each) == "front" for each in beside)
    return " ".join([feet(apart)] * bool(apart) + [_("at the back")] * is_behind)
