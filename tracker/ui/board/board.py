"""The panes of a fight in their places, and moving about in them."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar, get_args

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content

from tracker.core.base.language import N_, _
from tracker.core.fight.state import Combatant, Fight
from tracker.core.session.overview import Overview
from tracker.core.session.sliders import SliderOdds
from tracker.core.text.gm_log import Log
from tracker.core.text.status import round_and_step, waiting_sentence
from tracker.ui.bindings import bind
from tracker.ui.board.widgets.battle_line import BattleLine
from tracker.ui.board.widgets.card import Card
from tracker.ui.board.widgets.cards import Cards, CardsAndLog
from tracker.ui.board.widgets.chosen_line import ChosenLine
from tracker.ui.board.widgets.log import LogPane
from tracker.ui.board.widgets.morale import MoralePane, side_gauges
from tracker.ui.board.widgets.order import OrderPane
from tracker.ui.board.widgets.pane import Move, Pane
from tracker.ui.modals.picker import Choice, Picker
from tracker.ui.modals.text import TextModal
from tracker.ui.screen import BaseScreen, QuietFooter
from tracker.ui.widgets.lines import Lines
from tracker.ui.widgets.top_bar import TopBar

_MOVING = N_("Moving about")


class BoardScreen(BaseScreen):
    """The base of the GM's screen, the display and the replay. It shows whatever `show` was last given."""

    AUTO_FOCUS = "Cards"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("read-record", "enter", N_("In the log: read the chosen record in full"), group=_MOVING),
        bind("up", "up", N_("The card or record above"), group=_MOVING),
        bind("down", "down", N_("The card or record below"), group=_MOVING),
        bind("next-pane", "tab", N_("Go to the next pane"), group=_MOVING),
        bind("previous-pane", "shift+tab", N_("Go to the previous pane"), group=_MOVING),
        bind("go-to", "g", N_("Go to a combatant"), group=_MOVING),
        *(
            Binding(key, f"move_in_pane('{key}')", show=False)
            for key in get_args(Move)
            if key not in ("up", "down")
        ),
        Binding("escape", "back_to_cards", show=False),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.battle_line = BattleLine()
        self.cards = Cards()
        self.order_pane = OrderPane()
        self.morale_pane = MoralePane()
        self.log_pane = LogPane()
        self._top_bar = TopBar()
        self._chosen_line = ChosenLine()
        self._status_line = Lines(id="status")
        self._composed = self._chosen_line_due = False

    def compose(self) -> ComposeResult:
        yield self._top_bar
        yield self.battle_line
        with Horizontal(id="panes"):
            with Vertical(id="sidebar"):
                yield self.order_pane
                yield self.morale_pane
            yield CardsAndLog(self.cards, self._chosen_line, self.log_pane)
        yield from self.compose_extra()
        yield self._status_line
        yield QuietFooter()

    def on_mount(self) -> None:
        self._composed = True
        self.show_status()

    # What a subclass can add

    def compose_extra(self) -> ComposeResult:
        """Yield the widgets that stand below the panes."""
        for part in self.parts:
            yield from part.compose()

    def badges(self) -> Sequence[str | Content]:
        """Return what the top bar says after the title."""
        return []

    def moment(self) -> str:
        return round_and_step(self.fight)

    def status(self) -> Content:
        return Content(waiting_sentence(self.fight, self.overview.waiting))

    def slider_odds(self) -> SliderOdds | None:
        """Return the odds along the chosen slider, if this seat may see them."""
        return None

    def slider_dragged(self, combatant: Combatant, slider: int, points: int) -> None:
        """React to the mouse dragging a slider to these points."""

    def record_chosen(self, place: int) -> None:
        """React to a key or the mouse choosing the log's entry at this place."""

    def help_remarks(self) -> list[str]:
        return [
            _("▶ is next · ▷ is waiting · ✓ has acted · ✗ cannot · ! has the initiative · ★ leads"),
            _("On the cards: ▶ is chosen · ◎ is its target · » attacks it"),
            _("♥ hits left · ⚑ chance that morale holds · ◷ takes hold after this step · +2 more conditions"),
            _("In a crowd, copies that are alike share a card, as in “Orc 2–5”. ↑ and ↓ go through them."),
            _("pgup, pgdn, home and end move further. esc closes a dialog, or goes back to the cards."),
            *super().help_remarks(),
        ]

    # What is shown

    @property
    def overview(self) -> Overview:
        assert self.cards.overview, "show() comes first"
        return self.cards.overview

    @property
    def fight(self) -> Fight:
        return self.overview.fight

    @property
    def chosen(self) -> Combatant | None:
        return self.cards.chosen

    @property
    def chosen_slider(self) -> int:
        return self.cards.slider

    @property
    def in_log(self) -> bool:
        return self.focused is self.log_pane and len(self.log_pane.entries) > 0

    @property
    def chosen_record(self) -> int:
        """The number of the entry that is chosen in the log, or 0 if the log is empty."""
        return entry.n if (entry := self.log_pane.chosen) else 0

    def show(self, overview: Overview, log: Log) -> None:
        self.battle_line.show(overview)
        self.cards.show(overview)
        self.order_pane.show(overview)
        self.morale_pane.display = overview.shows_morale
        self.morale_pane.show(side_gauges(overview))
        self.log_pane.show(log)
        self.show_status()

    def show_status(self) -> None:
        """Bring the top bar, the line under the cards and the status line up to date."""
        if self._composed and self.cards.overview:
            self._top_bar.show(self.fight.setup.title or "Overroll", self.badges(), self.moment())
            self._status_line.show_lines([self.status()])
            self.show_chosen()

    def show_chosen(self) -> None:
        """Draw the line under the cards after the next frame, so that its odds never hold up a key."""
        if self._composed and not self._chosen_line_due:
            self._chosen_line_due = self.call_after_refresh(self._draw_chosen_line)

    def _draw_chosen_line(self) -> None:
        self._chosen_line_due = False
        self._chosen_line.show(self.cards.chosen_card, self.chosen_slider, self.slider_odds())

    def choose(self, who: str, slider: int = 0) -> None:
        self.cards.choose(who, slider)
        self.show_chosen()

    # Keys and the mouse

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self.in_log if action == "read_record" else super().check_action(action, parameters)

    def action_up(self) -> None:
        self.action_move_in_pane("up")

    def action_down(self) -> None:
        self.action_move_in_pane("down")

    def action_move_in_pane(self, move: Move) -> None:
        if isinstance(self.focused, Pane):
            self.focused.move(move)
        else:
            self.cards.move(move)
            self.show_chosen()

    def action_next_pane(self) -> None:
        self._turn_focus(1)

    def action_previous_pane(self) -> None:
        self._turn_focus(-1)

    def action_back_to_cards(self) -> None:
        self._go_to_pane(self.cards)

    def action_go_to(self) -> None:
        self.action_back_to_cards()
        choices = [
            Choice(combatant.name, partial(self.choose, combatant.id), combatant.sheet.side)
            for combatant in self.fight.combatants
        ]
        self.app.push_screen(Picker(_("Go to"), choices))

    def action_read_record(self) -> None:
        if entry := self.log_pane.chosen:
            self.app.push_screen(TextModal(_("Record {n}", n=entry.n), entry.sentences))

    def _turn_focus(self, step: int) -> None:
        panes: list[Cards | Pane] = [self.cards, self.log_pane, self.morale_pane, self.order_pane]
        panes = [pane for pane in panes if pane.display]
        place = next((place for place, pane in enumerate(panes) if pane is self.focused), 0)
        self._go_to_pane(panes[(place + step) % len(panes)])

    def _go_to_pane(self, pane: Cards | Pane) -> None:
        self.set_focus(pane, scroll_visible=False)
        if not self.log_pane.marked:
            self.log_pane.choose(None)

    def on_cards_fitted(self) -> None:
        self.show_chosen()

    @on(Card.Chosen)
    def _card_clicked(self, message: Card.Chosen) -> None:
        self.action_back_to_cards()
        self.choose(message.who, message.slider)

    @on(Card.Dragged)
    def _slider_dragged(self, message: Card.Dragged) -> None:
        self.choose(message.who, message.slider)
        if self.chosen and self.is_active:
            with self.overroll.reporting():
                self.slider_dragged(self.chosen, self.chosen_slider, message.points)

    @on(LogPane.Chosen)
    def _entry_chosen(self, message: LogPane.Chosen) -> None:
        self.record_chosen(message.place)
