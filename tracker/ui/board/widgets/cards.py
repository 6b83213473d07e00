"""The cards of both camps side by side, the choice of one of them, and how they share the room."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.geometry import Size
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Label

from tracker.core.base.language import _
from tracker.core.fight.state import Combatant
from tracker.core.session.overview import Overview
from tracker.core.session.sliders import slider_count
from tracker.ui.board.models.cards import CardData, card_data
from tracker.ui.board.models.copies import Copies, fold, name_of
from tracker.ui.board.widgets.camp import Camp
from tracker.ui.board.widgets.card_face import CardFace, CardShape
from tracker.ui.board.widgets.chosen_line import ChosenLine
from tracker.ui.board.widgets.log import LogPane
from tracker.ui.board.widgets.pane import Move


class _Form(NamedTuple):
    """The sizes of a full or a compact card."""

    compact: bool
    least_width: int
    good_width: int
    height: int


_FORMS = (_Form(False, 29, 38, 6), _Form(True, 19, 28, 3))
_PAGE = 6  # cards


class CardGrid(NamedTuple):
    """The form and the width of every card, and the number of columns that each camp gets."""

    compact: bool
    card_width: int
    columns: tuple[int, ...]
    shows_all: bool = True


def plan_grid(counts: Sequence[int], width: int, height: int, forms: Sequence[_Form] = _FORMS) -> CardGrid:
    """Return the roomiest grid in which everyone is in view, or else the one that shows the most.

    It depends on the camps' sizes alone, so that the cards keep their places as the fight goes on.
    """
    camps = max(1, sum(count > 0 for count in counts))
    for form in forms:
        most = max(camps, width // form.least_width)
        for total in range(max(camps, min(width // form.good_width, sum(counts))), most + 1):
            columns = _share(counts, total)
            grid = CardGrid(form.compact, width // total, columns)
            if grid.card_width >= form.least_width and max(_rows(counts, columns)) * form.height <= height:
                return grid
    return grid._replace(shows_all=False)


def _rows(counts: Sequence[int], columns: Sequence[int]) -> list[int]:
    return [ceil(count / across) if count else 0 for count, across in zip(counts, columns, strict=True)]


def _share(counts: Sequence[int], total: int) -> tuple[int, ...]:
    """Give each column in turn to the camp with the most rows, or else to the larger one."""
    columns = [min(1, count) for count in counts]
    while sum(columns) < total:
        needs = list(zip(_rows(counts, columns), counts, strict=True))
        columns[needs.index(max(needs))] += 1
    return tuple(columns)


class Cards(Widget, can_focus=True):
    """Shows everyone's card, marks the chosen one, its target and its attackers, and keeps the focus."""

    class Fitted(Message):
        """The cards have been laid out for another room."""

    def __init__(self) -> None:
        super().__init__()
        self.overview: Overview | None = None
        self.who = ""
        self.slider = 0
        self._room = Size(0, 0)
        self._height = 0
        self._camps = Camp(self._face, self._marked, id="party"), Camp(self._face, self._marked, id="foes")
        self._nobody = Label(Content(_("Nobody is here yet.")))
        self._data: dict[str, CardData] = {}  # the overview's cards, as far as they have been in view
        self._folded: list[list[Copies]] = []  # its camps with copies folded, once there was too little room
        self._copies: dict[str, Copies] = {}  # for whom each card stands
        # Equal data gives the very same face, which a card then does not paint again.
        self._face_of = lru_cache(maxsize=512)(CardFace)

    def compose(self) -> ComposeResult:
        yield from self._camps
        yield self._nobody

    @property
    def chosen(self) -> Combatant | None:
        return self.overview.fight.roster.get(self.who) if self.overview else None

    @property
    def chosen_card(self) -> CardData | None:
        """The chosen card's data, without the badges if the card itself has room for them."""
        if self.chosen is None:
            return None
        card = self._card(self.chosen)
        faces = (face for camp in self._camps for face in camp.faces if face.card.id == self.who)
        return card._replace(badges=()) if any(face.shows_all_badges for face in faces) else card

    def show(self, overview: Overview) -> None:
        if overview is not self.overview:
            self.overview, self._data, self._folded = overview, {}, []
            self.choose(self.who, self.slider)

    def fit(self, room: Size, height: int) -> None:
        """Lay the cards out for this room, but take no more of it than `height` lines just now."""
        if room and (room, height) != (self._room, self._height):
            self._room, self._height = room, height
            self._draw()
            self.post_message(self.Fitted())

    def choose(self, who: str, slider: int = 0) -> None:
        """Choose this combatant's card, or the first card if it has none."""
        self.who, self.slider = who, slider
        if overview := self.overview:
            if who not in overview.everyone:
                self.who = next(iter(overview.everyone), "")
            sliders = slider_count(overview, self.chosen) if self.chosen else 0
            self.slider = max(0, min(slider, sliders - 1))
            self._draw()

    def move(self, move: Move) -> None:
        """Choose another card. Up and down stop at each slider of a card, and wrap around at the ends."""
        if not (self.overview and self.chosen):
            return
        overview, everyone = self.overview, self.overview.everyone
        place, last = everyone.index(self.who), len(everyone) - 1
        if move == "down" and self.slider + 1 < slider_count(overview, self.chosen):
            self.choose(self.who, self.slider + 1)
        elif move == "down":
            self.choose(everyone[(place + 1) % len(everyone)])
        elif move == "up" and self.slider:
            self.choose(self.who, self.slider - 1)
        elif move == "up":
            above = overview.fight[everyone[place - 1]]
            self.choose(above.id, slider_count(overview, above) - 1)
        else:
            wanted = {"pageup": place - _PAGE, "pagedown": place + _PAGE, "home": 0, "end": last}[move]
            self.choose(everyone[max(0, min(last, wanted))])

    def on_camp_scrolled(self) -> None:
        self._draw(follow=False)

    def _draw(self, *, follow: bool = True) -> None:
        if not (self.overview and self._room):
            return
        camps, room = self.overview.camps, self._room.height - 1  # a camp's heading takes a line
        grid = plan_grid([len(camp) for camp in camps], self._room.width, room)
        cards: list[list[Copies]] = [[(member,) for member in camp] for camp in camps]
        if not grid.shows_all:
            self._folded = cards = self._folded or [fold(camp) for camp in camps]
            grid = plan_grid([len(camp) for camp in cards], self._room.width, room, _FORMS[-1:])
        shape = CardShape(grid.card_width, grid.compact, 0)
        keep = [self.who, self.overview.target_of(self.chosen)] if self.chosen and follow else []
        for widget, members, columns in zip(self._camps, cards, grid.columns, strict=True):
            widget.show(members, columns, shape, self._height - 1, keep)
        self._nobody.display = not any(camps)

    def _card(self, combatant: Combatant) -> CardData:
        assert self.overview
        if combatant.id not in self._data:
            self._data[combatant.id] = card_data(self.overview, combatant)
        return self._data[combatant.id]

    def _face(self, copies: Copies, shape: CardShape) -> CardFace:
        """Return the card of one, or of several that are alike. It names the chosen one among them."""
        assert self.overview
        first = next((copy for copy in copies if copy.id == self.who), copies[0])
        card, self._copies[first.id] = self._card(first), copies
        if first.id == self.who and len(copies) > 1:
            card = card._replace(name=f"{card.name} +{len(copies) - 1}")
        elif len(copies) > 1:
            is_shared = len({self.overview.target_of(copy) for copy in copies}) == 1
            card = card._replace(name=name_of(copies), target=card.target if is_shared else "")
        return self._face_of(card, shape)

    def _marked(self, face: CardFace) -> CardFace:
        assert self.overview
        assert self.chosen
        if face.card.id == self.who:
            return self._face_of(face.card, face.shape, "chosen", self.slider)
        copies = self._copies[face.card.id]
        attacks = any(self.overview.attacks(copy, self.who) for copy in copies)
        if self.overview.target_of(self.chosen) in (copy.id for copy in copies):
            return self._face_of(face.card, face.shape, "opponent" if attacks else "target")
        return self._face_of(face.card, face.shape, "attacker") if attacks else face


class CardsAndLog(Vertical):
    """The board's main column. The log has the room that the cards leave, and more while it has the focus."""

    def __init__(self, cards: Cards, chosen_line: ChosenLine, log_pane: LogPane) -> None:
        super().__init__(cards, chosen_line, log_pane)
        self._cards, self._log_pane = cards, log_pane

    def on_resize(self) -> None:
        self._share_room()

    def on_descendant_focus(self) -> None:
        self._share_room()

    def on_descendant_blur(self) -> None:
        self._share_room()

    def _share_room(self) -> None:
        width, height = self.size
        room = Size(width, height - 1 - max(3, height // 10))
        reading = self.screen.focused is self._log_pane
        self._cards.fit(room, min(room.height, max(7, height - 14)) if reading else room.height)
