"""The panes of a fight in their places, and moving about in them. Every seat's screen is built on this."""

from typing import Literal

from tracker.base.language import N_, _
from tracker.fight.state import Combatant, Fight
from tracker.session.overview import Overview
from tracker.text.gm_log import Log
from tracker.text.status import round_and_step, waiting_sentence
from tracker.ui.kit.actions import action
from tracker.ui.kit.boxes import beside, boxed
from tracker.ui.kit.ink import Line, Span, spread, toned
from tracker.ui.kit.layers import Scene
from tracker.ui.kit.pager import show_text
from tracker.ui.kit.picker import Choice, Picker
from tracker.ui.kit.stage import Stage
from tracker.ui.panes.cards import CardsPane
from tracker.ui.panes.log import LogPane
from tracker.ui.panes.morale import morale_brief, morale_lines
from tracker.ui.panes.order import OrderPane

Pane = Literal["cards", "log", "morale", "order"]

_ROOMY = (100, 28)
_ROWS = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10, "home": -9999, "end": 9999}


class Board(Scene):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.focus: Pane = "cards"
        self.cards = CardsPane()
        self.order = OrderPane(self.cards.choose)
        self.log = LogPane()
        self._morale_top = 0
        self._seams = (0, 0)  # the column and the row at which the panes meet

    @property
    def outlook(self) -> Overview:
        raise NotImplementedError

    @property
    def chronicle(self) -> Log:
        raise NotImplementedError

    @property
    def fight(self) -> Fight:
        return self.outlook.fight

    @property
    def chosen(self) -> Combatant | None:
        return self.cards.chosen(self.outlook)

    @property
    def in_log(self) -> bool:
        return self.focus == "log" and len(self.chronicle) > 0

    @property
    def on_cards(self) -> bool:
        return not self.in_log

    @property
    def record_number(self) -> int:
        """Of the one chosen in the log."""
        return passage.n if (passage := self.log.chosen(self.chronicle)) else 0

    # Moving about

    @action("up", N_("The card or record above"))
    def up(self) -> None:
        self.move_in(self.focus, "up")

    @action("down", N_("The card or record below"))
    def down(self) -> None:
        self.move_in(self.focus, "down")

    @action("tab", N_("Go to the next pane"))
    def next_pane(self) -> None:
        self._turn_focus(1)

    @action("shift+tab", N_("Go to the previous pane"))
    def previous_pane(self) -> None:
        self._turn_focus(-1)

    @action("g", N_("Go to a combatant"))
    def go_to(self) -> None:
        def choice(one: Combatant) -> Choice:
            return Choice(one.name, lambda: self.cards.choose(one.id), one.sheet.side)

        self.focus = "cards"
        self.stage.open(Picker(self.stage, _("Go to"), [choice(one) for one in self.fight.combatants]))

    @action("enter", N_("In the log: read the chosen record in full"), when="in_log")
    def read_record(self) -> None:
        if passage := self.log.chosen(self.chronicle):
            show_text(self.stage, _("Record {n}", n=passage.n), passage.sentences)

    def other_key(self, key: str) -> None:
        if key in _ROWS:
            self.move_in(self.focus, key)
        elif key == "escape":
            self.focus, self.log.place = "cards", None

    def scroll(self, x: int, y: int, rows: int) -> None:
        panes: tuple[tuple[Pane, Pane], ...] = (("order", "cards"), ("morale", "log"))
        self.move_in(panes[y >= self._seams[1]][x >= self._seams[0]], "down" if rows > 0 else "up")

    def _turn_focus(self, step: int) -> None:
        panes: list[Pane] = (
            ["cards", "log", "morale", "order"] if self.outlook.shows_morale else ["cards", "log", "order"]
        )
        self.focus, self.log.place = panes[(panes.index(self.focus) + step) % len(panes)], None

    def move_in(self, pane: Pane, key: str) -> None:
        match pane:
            case "cards":
                self.cards.press(key, self.outlook)
            case "log":
                self.log.press(key, self.chronicle)
            case "order":
                self.order.scroll(_ROWS[key])
            case "morale":
                self._morale_top += _ROWS[key]

    # Drawing

    def title(self) -> str:
        return self.fight.setup.title

    def moment(self) -> str:
        return round_and_step(self.fight)

    def badges(self) -> list[str]:
        """What the header says after the title."""
        return []

    def log_title(self) -> str:
        return _("Log")

    def cards_foot(self) -> Line:
        return []

    def status(self) -> Line:
        return [Span(waiting_sentence(self.fight, self.outlook.waiting))]

    def remarks(self) -> list[str]:
        return [
            _("▶ is next · ▷ is waiting · ✓ has acted · ✗ cannot · ! has the initiative · ★ leads"),
            _("pgup, pgdn, home and end move further. esc closes a dialog, or goes back to the cards."),
        ]

    def draw(self, width: int, height: int) -> list[Line]:
        roomy = width >= _ROOMY[0] and height >= _ROOMY[1]
        left = min(40, max(30, width // 4)) if roomy else 24
        lower = max(10, height * 3 // 10) if roomy else 12 if self.focus in ("log", "morale") else 6
        lower = min(lower, height - 7)
        upper, outlook = height - 1 - lower, self.outlook
        self._seams = (left, 1 + upper)
        order = self._box("order", _("Order"), self.order.draw(outlook, left - 2, upper - 2), left, upper)
        cards = self.cards.draw(outlook, width - left - 2, upper - 2)
        cards = self._box("cards", _("Combatants"), cards, width - left, upper, self.cards_foot())
        if roomy and outlook.shows_morale:
            below = beside(self._morale(left + 6, lower), self._log(width - left - 6, lower, []))
        elif self.focus == "morale":
            below = self._morale(width, lower)
        else:
            below = self._log(width, lower, morale_brief(outlook, width - 2))
        return [self.header(width), *beside(order, cards), *below]

    def header(self, width: int) -> Line:
        title = [
            Span(f" {self.title() or 'Overroll'}", "title"),
            *(Span(f" · {each}", "dim") for each in self.badges()),
        ]
        return toned(spread(title, [Span(f"  {self.moment()} ", "title")], width), "bar")

    def _box(
        self, pane: Pane, title: str, lines: list[Line], width: int, height: int, foot: Line | None = None
    ) -> list[Line]:
        return boxed(title, lines, width, height, focused=self.focus == pane, foot=foot or ())

    def _log(self, width: int, height: int, foot: Line) -> list[Line]:
        lines = self.log.draw(self.chronicle, width - 2, height - 2, focused=self.focus == "log")
        return self._box("log", self.log_title(), lines, width, height, foot)

    def _morale(self, width: int, height: int) -> list[Line]:
        lines = morale_lines(self.outlook, width - 4)
        self._morale_top = max(0, min(self._morale_top, len(lines) - height + 2))
        return self._box(
            "morale", _("Morale"), [[Span(" "), *line] for line in lines[self._morale_top :]], width, height
        )
