"""A player's screen, which fits a phone. It has no command bar, no palette and no way to a file."""

from functools import partial
from typing import ClassVar, get_args

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Vertical
from textual.content import Content
from textual.events import Click
from textual.widgets import Static

from tracker.core.base.errors import Invalid
from tracker.core.base.language import N_, _
from tracker.core.commands import verbs
from tracker.core.fight.state import Combatant, Fight
from tracker.core.session.session import Session
from tracker.core.text import descriptions, words
from tracker.core.text.player_log import PlayerLog
from tracker.core.text.story import Story, whole_story
from tracker.core.text.words import term
from tracker.features.guests.calls import Call, Callee
from tracker.features.guests.characters import Characters, details_of
from tracker.features.guests.needs import Need
from tracker.features.guests.requests import Request, request
from tracker.features.guests.ui.player.combatant_list import CombatantList
from tracker.features.guests.ui.player.keys import CharacterKeys
from tracker.features.guests.ui.player.log import PlayerLogPane
from tracker.ui.bindings import bind
from tracker.ui.board.live import LiveFight
from tracker.ui.board.models.cards import card_data
from tracker.ui.board.widgets.card import Card, LoneCard
from tracker.ui.board.widgets.card_face import CardFace, CardShape
from tracker.ui.board.widgets.pane import Move, Pane
from tracker.ui.modals.base import DialogHints
from tracker.ui.modals.picker import Choice, Picker
from tracker.ui.modals.text import TextModal
from tracker.ui.runner import CommandRunner
from tracker.ui.screen import BaseScreen
from tracker.ui.watch import Watch
from tracker.ui.widgets.key_hints import hints_of, rows_of
from tracker.ui.widgets.lines import wrapped
from tracker.ui.widgets.too_small import FITS_A_PHONE
from tracker.ui.widgets.top_bar import TopBar

_moving = partial(bind, group=N_("Moving about"))
_RECORDS_TO_READ = 30
_TWO_COLUMNS = 76  # the least width for them
_BADGE_LINES = 2
_MOST_REQUEST_LINES = 5
_ROWS_FOR_TWO_PANES = 6
_WHERE_WIDE = ("more-parry", "quit")  # upright, their hints would cost a foe's line


class PlayerScreen(BaseScreen):
    """Shows one character's card, its foes, what is being asked of the player, and the log.

    The card follows whichever of the player's characters is needed.
    The bell rings then, and for a lost action.
    """

    AUTO_FOCUS = ""
    DEFAULT_CLASSES = FITS_A_PHONE
    PARTS = (CharacterKeys,)
    BINDINGS: ClassVar[list[BindingType]] = [
        _moving("read-record", "enter", N_("In the log: read its newest records in a larger window")),
        _moving("up", "up", N_("Your previous character, or scroll up")),
        _moving("down", "down", N_("Your next character, or scroll down")),
        _moving("next-pane", "tab", N_("Go to the next pane")),
        _moving("previous-pane", "shift+tab", N_("Go to the previous pane")),
        _moving("go-to", "g", N_("Go to a combatant")),
        *(
            Binding(key, f"scroll_pane('{key}')", show=False)
            for key in get_args(Move)
            if key not in ("up", "down")
        ),
        Binding("escape", "leave_pane", show=False),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.others, self.log_pane = CombatantList(), PlayerLogPane()
        self._top_bar, self._hints = TopBar(), DialogHints()
        self._left = Vertical(id="fight")
        self._request = Static(id="request")
        self._card: LoneCard | None = None
        self._card_rows, self._request_text = 0, Content()
        self._who = ""
        self._rung_for: set[object] = set()
        self.callee = Callee(session)
        self._calls: list[Call] = []
        self._asked: Request | None = None
        self.session, self.runner = session, CommandRunner(self.overroll, session)
        self.live = LiveFight(self, self._requests_and_story)
        self.parts.append(self.live)
        self.show_changes()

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
        self._watch = Watch(self.overroll, lambda: self.session.library.seats, self.look_for_calls)

    def on_unmount(self) -> None:
        self._watch.stop()
        self.callee.close()

    def look_for_calls(self) -> None:
        if (calls := self.callee.calls()) != self._calls:
            self._calls = calls
            if Characters(self.session, calls).needs != self.characters.needs:
                self.show_changes()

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

    @property
    def need(self) -> Need | None:
        return self.characters.need(self.shown)

    def choose(self, who: str) -> None:
        self._who = who
        self.show_status()
        self.refresh_bindings()

    def _requests_and_story(self) -> object:
        """Return what can change without an entry in the log, such as what a roll comes to."""
        characters = Characters(self.session, self._calls)
        return [request(self.session, characters, character) for character in characters.own], self._story()

    def _story(self) -> Story | None:
        session = self.session
        return whole_story(session.history, session.seat) if session.overview().fight.ended else None

    def show_changes(self) -> None:
        self.live.note_shown()
        overview, log = self.session.overview(), self.session.log()
        assert isinstance(log, PlayerLog)
        self.overview, self._log = overview, log
        self.characters = characters = Characters(self.session, self._calls)
        if self.shown is None or (characters.able and self.shown not in characters.able):
            self._who = next((character.id for character in (*characters.able, *characters.own)), "")
        if self.need:
            self._who = self.need.character.id
        news = self._reasons_to_ring()
        if self.is_mounted:
            if news - self._rung_for:
                self.overroll.ring()
            self.show_status()
            self.refresh_bindings()
        self._rung_for = news

    def _reasons_to_ring(self) -> set[object]:
        characters, now = self.characters, self.fight.round
        due = (slot.combatant for slot in self.overview.waiting if slot.combatant in characters.own)
        return {
            *((now, character.id, len(character.turn.actions)) for character in due),
            *(need.die.call.id for need in characters.needs if need.die and need.die.call),
            *((now, character.id) for character in characters.able if characters.hindrance(character)),
        }

    def show_status(self) -> None:
        own, shown = self.characters.own, self.shown
        title = self.fight.setup.title or "Overroll"
        badges = [words.names([character.name for character in own])] if self.has_class("-beside") else []
        self._top_bar.show(title, badges, _("Round {n}", n=self.fight.round))
        self._draw_card()
        attackers = {who for who, target in self._log.seen_targets().items() if target == self._who}
        self.others.show(self.overview, shown, attackers)
        fault = self.live.fault
        self._draw_request(
            Request("wait", f"✗ {fault}") if fault else request(self.session, self.characters, shown)
        )
        self.set_class(self.fight.ended, "-ended")
        self.log_pane.show(self._log, self._story())
        self._share_rows()

    def _share_rows(self) -> None:
        """Upright, give the foes the rows that they need, but leave half to a log that has news."""
        if self.has_class("-beside") or self.fight.ended:
            if self._left.styles.inline.height is not None:  # clearing it always repaints the pane
                self._left.styles.height = None
            return
        width, card = self.size.width - 2, self._card_rows if self.shown else 0
        asked = max(2, min(_MOST_REQUEST_LINES, len(wrapped(self._request_text, width))))
        padding = 2 * self.has_class("-tall")
        free = self.size.height - 1 - len(rows_of(self._hints.hints, width)) - card - asked - padding
        for_log = free // 2 if self.log_pane.has_news and free >= _ROWS_FOR_TWO_PANES else 0
        self._left.styles.height = card + max(0, min(self.others.rows_wanted, free - for_log))

    def _draw_card(self) -> None:
        if self._card:
            self._card.display = self.shown is not None
        if self.shown is None:
            return
        width = self.size.width // 2 if self.has_class("-beside") else self.size.width
        face = CardFace(card_data(self.overview, self.shown), CardShape(width, False, _BADGE_LINES))
        self._card_rows = len(face.lines) + face.shape.border_lines
        if self._card is None:
            self._card = LoneCard(face, odd_row=False)
            self._left.mount(self._card, before=self.others)
        self._card.show(face, odd_row=False)

    def _draw_request(self, asked: Request) -> None:
        if asked != self._asked:
            self._asked = asked
            sign = {"act": "▶", "done": "✓", "wait": "…", "barred": "✗"}[asked.mood]
            self._request.set_classes(f"-{asked.mood}")
            headline = (f"{sign} {asked.headline}", "bold")
            self._request_text = Content.assemble(headline, f"\n{asked.detail}".rstrip())
            self._request.update(self._request_text)

    def _draw_hints(self) -> None:
        if self.is_active:
            order = list(self.keys_by_name)
            hints = [
                hint for hint in hints_of(self) if self.has_class("-beside") or hint.name not in _WHERE_WIDE
            ]
            self._hints.hints = sorted(
                hints, key=lambda hint: (hint.name in ("help", "quit"), order.index(hint.name))
            )
            self._share_rows()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "read_record":
            return self.focused is self.log_pane
        return super().check_action(action, parameters)

    def help_remarks(self) -> list[str]:
        return [
            _("◎ is your target · » has attacked you · ▌ was done to you"),
            _("Tap a key, a foe, the slider or what you are asked. Swipe to scroll."),
        ]

    @property
    def character(self) -> Combatant:
        """The character that a key is meant for."""
        if self.shown is None:
            raise Invalid(_("Your character is not in this fight."))
        return self.shown

    # The mouse

    @on(Click, "#request")
    def _request_tapped(self) -> None:
        with self.overroll.reporting():
            self.parts_of(CharacterKeys)[0].answer_request()

    @on(Card.Dragged)
    def _slider_dragged(self, message: Card.Dragged) -> None:
        with self.overroll.reporting():
            self.runner.slide(self.fight, self.character, message.slider, message.points)

    @on(CombatantList.Tapped)
    def _combatant_tapped(self, message: CombatantList.Tapped) -> None:
        self.set_focus(None)
        tapped = self.fight[message.who]
        with self.overroll.reporting():
            may_aim = self.characters.declaring or (self.need and self.need.asks_for_target)
            if may_aim and tapped.sheet.side != self.character.sheet.side:
                self.runner.do(verbs.DECLARE(name=self.character.name, target=tapped.name))
            else:
                self._go_to(tapped)

    # Looking about

    def show_details(self, combatant: Combatant) -> None:
        if combatant.id in self.overview.veiled:
            paragraphs: list[Content | str] = [self.overview.veiled[combatant.id] or term(combatant.status)]
        else:
            lines = [Content.assemble((f"{label}: ", "bold"), text) for label, text in details_of(combatant)]
            paragraphs = [
                Content.styled(descriptions.sheet_in_brief(combatant.sheet), "$text-muted"),
                "",
                *lines,
            ]
        self.app.push_screen(TextModal(combatant.name, paragraphs))

    def action_go_to(self) -> None:
        choices = [
            Choice(combatant.name, partial(self._go_to, combatant), combatant.sheet.side)
            for combatant in self.fight.combatants
        ]
        self.app.push_screen(Picker(_("Go to"), choices))

    def _go_to(self, combatant: Combatant) -> None:
        if combatant.id in self.session.seat.characters:
            self.choose(combatant.id)
        else:
            self.show_details(combatant)

    def action_read_record(self) -> None:
        log = self.session.log()
        newest = [log[place] for place in reversed(range(len(log))[-_RECORDS_TO_READ:])]
        self.app.push_screen(TextModal(_("Log"), ["\n".join([*entry.sentences, ""]) for entry in newest]))

    def action_up(self) -> None:
        self._step("up", -1)

    def action_down(self) -> None:
        self._step("down", 1)

    def _step(self, move: Move, direction: int) -> None:
        own = [character.id for character in self.characters.own]
        if len(own) > 1 and self.focused is None:
            self.choose(own[(own.index(self.character.id) + direction) % len(own)])
        else:
            self.action_scroll_pane(move)

    def action_scroll_pane(self, move: Move) -> None:
        (self.focused if isinstance(self.focused, Pane) else self.log_pane).move(move)

    def action_next_pane(self) -> None:
        self._turn_focus(1)

    def action_previous_pane(self) -> None:
        self._turn_focus(-1)

    def _turn_focus(self, step: int) -> None:
        stops = [None, self.log_pane, self.others]
        self.set_focus(
            stops[(next((n for n, stop in enumerate(stops) if stop is self.focused), 0) + step) % len(stops)]
        )

    def action_leave_pane(self) -> None:
        self.set_focus(None)
