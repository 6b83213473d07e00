"""The cards of all combatants. Only those in sight are drawn, however many there are."""

from collections.abc import Callable
from functools import partial

from tracker.base.language import _
from tracker.fight.state import Combatant
from tracker.session.overview import Overview
from tracker.ui.kit.boxes import beside, block
from tracker.ui.kit.ink import Line, Span, paragraph
from tracker.ui.panes.card import Card, slider_count

_TWO_COLUMNS_FROM = 80
_PAGE = 6


class CardsPane:
    """`slide` gets the points that the chosen slider is dragged to."""

    def __init__(self, slide: Callable[[int], None] | None = None) -> None:
        self.who = ""
        self.slider = 0
        self.slide = slide
        self._tops = [0, 0]
        self._drawn: dict[str, tuple[object, list[Line]]] = {}  # each card's lines, with their basis

    def chosen(self, outlook: Overview) -> Combatant | None:
        one = outlook.fight.roster.get(self.who)
        if one is None or one.removed:
            one = next((each for camp in outlook.camps for each in camp), None)
        self.who = one.id if one else ""
        self.slider = max(0, min(self.slider, slider_count(outlook, one) - 1)) if one else 0
        return one

    def choose(self, who: str, slider: int = 0) -> None:
        self.who, self.slider = who, slider

    def press(self, key: str, outlook: Overview) -> None:
        """Up and down go through each slider of each card, and around."""
        if (one := self.chosen(outlook)) is None:
            return
        everyone = [*outlook.camps[0], *outlook.camps[1]]
        place, last = next(n for n, each in enumerate(everyone) if each is one), len(everyone) - 1
        if key == "down" and self.slider + 1 < slider_count(outlook, one):
            self.slider += 1
        elif key == "up" and self.slider:
            self.slider -= 1
        elif key in ("up", "down"):
            following = everyone[(place + (1 if key == "down" else -1)) % len(everyone)]
            self.choose(following.id, 0 if key == "down" else slider_count(outlook, following) - 1)
        else:
            to = {"pageup": place - _PAGE, "pagedown": place + _PAGE, "home": 0, "end": last}[key]
            self.choose(everyone[max(0, min(last, to))].id)

    def draw(self, outlook: Overview, width: int, height: int) -> list[Line]:
        if self.chosen(outlook) is None:
            return paragraph(_("Nobody is here yet."), width, "dim")
        ours, theirs = outlook.camps
        if width < _TWO_COLUMNS_FROM or not theirs:
            return self._column(0, [*ours, *theirs], outlook, width, height)
        half = width // 2
        left = block(self._column(0, ours, outlook, half - 1, height), half, height)
        right = block(self._column(1, theirs, outlook, width - half - 1, height), width - half, height)
        return beside(left, right)

    def _column(
        self, column: int, members: list[Combatant], outlook: Overview, width: int, height: int
    ) -> list[Line]:
        drawn: dict[int, list[Line]] = {}

        def card(place: int) -> list[Line]:
            if place not in drawn:
                one = members[place]
                first = place == 0 or members[place - 1].sheet.side != one.sheet.side
                heading = [[Span(f"  {one.sheet.side.upper()}", "dim")]] if first and height > 14 else []
                drawn[place] = heading + self._card(outlook, one, width)
            return drawn[place]

        def top_for(last: int, room: int) -> int:
            """The earliest card from which this one is still in sight."""
            top, used = last, len(card(last))
            while top and (used := used + len(card(top - 1))) <= room:
                top -= 1
            return top

        top = min(self._tops[column], len(members) - 1)
        if (chosen := next((n for n, one in enumerate(members) if one.id == self.who), None)) is not None:
            top = max(min(top, chosen), top_for(chosen, height - (chosen < len(members) - 1)))
        if len(members) - top < height:
            top = min(top, top_for(len(members) - 1, height))
        self._tops[column], place = top, top
        lines: list[Line] = []
        while place < len(members) and (
            not lines or len(lines) + len(card(place)) <= height - (place < len(members) - 1)
        ):
            lines, place = lines + card(place), place + 1
        beyond = [_("↑ {n} more", n=top)] * bool(top) + [_("↓ {n} more", n=len(members) - place)] * (
            place < len(members)
        )
        return [*lines, [Span("  " + "  ".join(beyond), "dim")]] if beyond else lines

    def _card(self, outlook: Overview, one: Combatant, width: int) -> list[Line]:
        """A key changes few of the cards in sight, so the others are not drawn anew."""
        chosen = self.slider if one.id == self.who else None
        slide = partial(self._drag, one.id) if self.slide else None
        card = Card(outlook, one, chosen, partial(self.choose, one.id), slide)
        basis = width, card.basis()
        if one.id not in self._drawn or self._drawn[one.id][0] != basis:
            self._drawn[one.id] = basis, card.lines(width)
        return self._drawn[one.id][1]

    def _drag(self, who: str, slider: int, points: int) -> None:
        self.choose(who, slider)
        if self.slide:
            self.slide(points)
