"""What a player's screen shows: one's card, one's foes, what is being asked, and the log."""

from textual.app import ComposeResult
from textual.containers import Container, Vertical
from textual.content import Content
from textual.widgets import Static

from tracker.core.base.language import _
from tracker.core.fight.state import Combatant, Fight
from tracker.core.session.overview import Overview
from tracker.core.session.session import Session
from tracker.core.text import words
from tracker.core.text.gm_log import Log
from tracker.core.text.player_log import PlayerLog
from tracker.core.text.story import Story, whole_story
from tracker.features.guests.characters import Characters
from tracker.features.guests.requests import Request, request
from tracker.features.guests.ui.player.combatant_list import CombatantList
from tracker.features.guests.ui.player.log import PlayerLogPane
from tracker.ui.board.live import LiveScreen
from tracker.ui.board.models.cards import card_data
from tracker.ui.board.widgets.card import LoneCard
from tracker.ui.board.widgets.card_face import CardFace, CardShape
from tracker.ui.modals.base import DialogHints
from tracker.ui.widgets.key_hints import hints_of
from tracker.ui.widgets.too_small import FITS_A_PHONE
from tracker.ui.widgets.top_bar import TopBar

_TWO_COLUMNS = 76  # the least width for them
_BADGE_LINES = 2
_WHERE_WIDE = ("more-parry", "quit")  # upright, their hints would cost a foe's line


class PlayerBoard(LiveScreen):
    """The card in view follows whichever of the player's characters has to roll. The bell rings then."""

    AUTO_FOCUS = ""
    DEFAULT_CLASSES = FITS_A_PHONE

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.others, self.log_pane = CombatantList(), PlayerLogPane()
        self._top_bar, self._hints = TopBar(), DialogHints()
        self._left = Vertical(id="fight")
        self._request = Static(id="request")
        self._card: LoneCard | None = None
        self._who = ""
        self._turn: set[tuple[int, str, int]] = set()
        self._asked: Request | None = None
        self.follow(session)

    def compose(self) -> ComposeResult:
        yield self._top_bar
        with Container(id="columns"):
            with self._left:
                yield self.others
            with Vertical(id="talk"):
                yield self._request
                yield self.log_pane
        yield self._hints

    def on_mount(self) -> None:
        self.bindings_updated_signal.subscribe(self, lambda _screen: self._draw_hints())
        self._draw_hints()

    def on_resize(self) -> None:
        self.set_class(self.size.width >= _TWO_COLUMNS, "-beside")
        self._draw_hints()
        self.show_status()

    @property
    def fight(self) -> Fight:
        return self.overview.fight

    @property
    def shown(self) -> Combatant | None:
        """The player's character whose card is in view."""
        return self.fight.roster.get(self._who)

    def choose(self, who: str) -> None:
        self._who = who
        self.show_status()

    def knowledge(self) -> object:
        """What a roll comes to, the experience and the story can change without an entry in the log."""
        session = self.session
        own = Characters(session.overview(), session.seat).own
        return super().knowledge(), [request(session, one) for one in own], self._story()

    def _story(self) -> Story | None:
        session = self.session
        return whole_story(session.history, session.seat) if session.overview().fight.ended else None

    def show(self, overview: Overview, log: Log) -> None:
        assert isinstance(log, PlayerLog)
        self.overview, self._log = overview, log
        self.characters = characters = Characters(overview, self.session.seat)
        if self.shown is None or (characters.able and self.shown not in characters.able):
            self._who = next((one.id for one in (*characters.able, *characters.own)), "")
        if characters.to_act:
            self._who = characters.roller(self.shown).id
        own = self.session.seat.characters
        turn = {
            (self.fight.round, slot.combatant.id, len(slot.combatant.turn.actions))
            for slot in overview.waiting
            if slot.combatant.id in own
        }
        if self.is_mounted:
            if turn - self._turn:
                self.overroll.ring()
            self.show_status()
            self.refresh_bindings()
        self._turn = turn

    def show_status(self) -> None:
        own, shown = self.characters.own, self.shown
        title = self.fight.setup.title or "Overroll"
        badges = [words.names([one.name for one in own])] if self.has_class("-beside") else []
        self._top_bar.show(title, badges, _("Round {n}", n=self.fight.round))
        self._draw_card()
        attackers = {who for who, target in self._log.seen_targets().items() if target == self._who}
        self.others.show(self.overview, shown, attackers)
        self._draw_request(Request("wait", f"✗ {self.fault}") if self.fault else request(self.session, shown))
        self.set_class(self.fight.ended, "-ended")
        self.log_pane.show(self._log, self._story())

    def _draw_card(self) -> None:
        if self._card:
            self._card.display = self.shown is not None
        if self.shown is None:
            return
        width = self.size.width // 2 if self.has_class("-beside") else self.size.width
        face = CardFace(card_data(self.overview, self.shown), CardShape(width, False, _BADGE_LINES))
        if self._card is None:
            self._card = LoneCard(face, odd_row=False)
            self._left.mount(self._card, before=self.others)
        self._card.show(face, odd_row=False)

    def _draw_request(self, asked: Request) -> None:
        if asked != self._asked:
            self._asked = asked
            sign = {"act": "▶", "done": "✓", "wait": "…"}[asked.mood]
            self._request.set_classes(f"-{asked.mood}")
            self._request.update(
                Content.assemble((f"{sign} {asked.headline}", "bold"), f"\n{asked.detail}".rstrip())
            )

    def _draw_hints(self) -> None:
        if self.is_active:
            order = list(self.keys_by_name)
            hints = [
                hint for hint in hints_of(self) if self.has_class("-beside") or hint.name not in _WHERE_WIDE
            ]
            self._hints.hints = sorted(
                hints, key=lambda hint: (hint.name in ("help", "quit"), order.index(hint.name))
            )
