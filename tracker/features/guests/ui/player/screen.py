"""A player's screen, which fits a phone. It has no command bar, no palette and no way to a file."""

from functools import partial
from string import digits
from typing import ClassVar, get_args

from textual import on
from textual.binding import Binding, BindingType
from textual.content import Content

from tracker.core.base.errors import Invalid
from tracker.core.base.language import N_, _
from tracker.core.commands import verbs
from tracker.core.fight.state import Combatant
from tracker.core.text import descriptions
from tracker.core.text.words import term
from tracker.features.guests.characters import details_of
from tracker.features.guests.ui.player.combatant_list import CombatantList
from tracker.features.guests.ui.player.dice_form import DiceForm
from tracker.features.guests.ui.player.intent_menu import IntentMenu
from tracker.features.guests.ui.player.panes import PlayerBoard
from tracker.ui.bindings import bind
from tracker.ui.board.declaring import Declarer
from tracker.ui.board.widgets.card import Card
from tracker.ui.board.widgets.pane import Move, Pane
from tracker.ui.modals.picker import Choice, Picker
from tracker.ui.modals.text import TextModal

_declaring = partial(bind, group=N_("Declaring"))
_character = partial(bind, group=N_("Your character"))
_moving = partial(bind, group=N_("Moving about"))
_WHILE_DECLARING = (
    "ready",
    "more_parry",
    "less_parry",
    "choose_action",
    "target",
    "attacks",
    "parry",
    "intent",
)
_RECORDS_TO_READ = 30


class PlayerScreen(PlayerBoard):
    """Its keys act on the character whose card is in view."""

    BINDINGS: ClassVar[list[BindingType]] = [
        _declaring("ready", "space", N_("Tell the GM that you have declared"), footer=N_("Ready")),
        _character("dice", "space", N_("Type your dice"), footer=N_("Dice")),
        _declaring("choose-action", "a d", N_("Action, weapon or spell"), footer=N_("Action")),
        _declaring("target", "t", N_("Choose a target"), footer=N_("Target")),
        _declaring("intent", "m", N_("Several targets, aim, subdue, push back or flee"), footer=N_("More")),
        _declaring("more-parry", "right", N_("More parry"), footer=N_("Parry")),
        _declaring("less-parry", "left", N_("Less parry")),
        _declaring("attacks", "n", N_("Attacks")),
        _declaring("parry", "p", N_("Set a parry, also against another foe")),
        _character("details", "enter", N_("Wounds, effects, weapons and spells"), footer=N_("Details")),
        _moving("read-record", "enter", N_("In the log: read its newest records in a larger window")),
        _moving("up", "up", N_("Your previous character, or scroll up")),
        _moving("down", "down", N_("Your next character, or scroll down")),
        _moving("next-pane", "tab", N_("Go to the next pane")),
        _moving("previous-pane", "shift+tab", N_("Go to the previous pane")),
        _moving("go-to", "g", N_("Go to a combatant")),
        _moving("review", "H", N_("Replay this fight"), footer=N_("Review")),
        *(
            Binding(key, f"scroll_pane('{key}')", show=False)
            for key in get_args(Move)
            if key not in ("up", "down")
        ),
        Binding("escape", "leave_pane", show=False),
        Binding("left,right", "explain_idleness", show=False),
        *(Binding(digit, f"digit('{digit}')", show=False) for digit in digits),
    ]

    _unwanted_digits = ""  # why the digits that were just typed went nowhere

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in _WHILE_DECLARING:
            return self.characters.declaring
        applies = {
            "dice": bool(self.characters.to_act),
            "details": self.focused is not self.log_pane,
            "read_record": self.focused is self.log_pane,
            "review": self.fight.ended,
            "explain_idleness": not self.characters.declaring,
        }
        return applies[action] if action in applies else super().check_action(action, parameters)

    def help_remarks(self) -> list[str]:
        return [
            _("◎ is your target · » has attacked you · ▌ was done to you"),
            _("Tap a key, a foe or the slider. Swipe to scroll."),
        ]

    @property
    def _own(self) -> Combatant:
        """The character that a key is meant for."""
        if self.shown is None:
            raise Invalid(_("Your character is not in this fight."))
        return self.shown

    # Declaring

    def action_ready(self) -> None:
        self.runner.do(verbs.DECLARE(name=",".join(character.name for character in self.characters.able)))

    def action_more_parry(self) -> None:
        self.runner.nudge(self.fight, self._own, 0, 1)

    def action_less_parry(self) -> None:
        self.runner.nudge(self.fight, self._own, 0, -1)

    def action_choose_action(self) -> None:
        Declarer(self.runner, [self._own]).action()

    def action_target(self) -> None:
        Declarer(self.runner, [self._own]).target()

    def action_attacks(self) -> None:
        Declarer(self.runner, [self._own]).attacks()

    def action_parry(self) -> None:
        Declarer(self.runner, [self._own]).parry()

    def action_intent(self) -> None:
        IntentMenu(self.runner, self._own.id).open()

    def action_explain_idleness(self) -> None:
        raise Invalid(self.characters.why_not_declaring())

    @on(Card.Dragged)
    def _slider_dragged(self, message: Card.Dragged) -> None:
        with self.overroll.reporting():
            self.runner.slide(self.fight, self._own, message.slider, message.points)

    @on(CombatantList.Tapped)
    def _combatant_tapped(self, message: CombatantList.Tapped) -> None:
        self.set_focus(None)
        tapped = self.fight[message.who]
        with self.overroll.reporting():
            if self.characters.declaring and tapped.sheet.side != self._own.sheet.side:
                self.runner.do(verbs.DECLARE(name=self._own.name, target=tapped.name))
            else:
                self._go_to(tapped)

    # Dice

    def action_dice(self, typed: str = "") -> None:
        self.app.push_screen(DiceForm(self.runner, self.characters.roller(self.shown), typed))

    def action_digit(self, digit: str) -> None:
        """A number is only ever a die. One that comes too late must not become a parry."""
        self.poll()
        if self.characters.to_act:
            self.action_dice(digit)
        elif self.characters.able and not self.fight.ended:
            self._unwanted_digits = _("No die is wanted now.")
            if self.characters.declaring:
                self._unwanted_digits += " " + _("To parry, press {key}.", key=self.key_for("parry"))
            raise Invalid(self._unwanted_digits)

    # Looking about

    def action_details(self) -> None:
        if reason := self._unwanted_digits:  # this enter was meant to send them
            self._unwanted_digits = ""
            raise Invalid(reason)
        self._show_details(self._own)

    def _show_details(self, one: Combatant) -> None:
        if one.id in self.overview.veiled:
            paragraphs: list[Content | str] = [self.overview.veiled[one.id] or term(one.status)]
        else:
            lines = [Content.assemble((f"{label}: ", "bold"), text) for label, text in details_of(one)]
            paragraphs = [Content.styled(descriptions.sheet_in_brief(one.sheet), "$text-muted"), "", *lines]
        self.app.push_screen(TextModal(one.name, paragraphs))

    def action_go_to(self) -> None:
        choices = [
            Choice(one.name, partial(self._go_to, one), one.sheet.side) for one in self.fight.combatants
        ]
        self.app.push_screen(Picker(_("Go to"), choices))

    def _go_to(self, one: Combatant) -> None:
        if one.id in self.session.seat.characters:
            self.choose(one.id)
        else:
            self._show_details(one)

    def action_read_record(self) -> None:
        log = self.session.log()
        newest = [log[place] for place in reversed(range(len(log))[-_RECORDS_TO_READ:])]
        self.app.push_screen(TextModal(_("Log"), ["\n".join([*entry.sentences, ""]) for entry in newest]))

    def action_review(self) -> None:
        self.overroll.review_as_guest(self.session)

    def action_up(self) -> None:
        self._step("up", -1)

    def action_down(self) -> None:
        self._step("down", 1)

    def _step(self, move: Move, direction: int) -> None:
        own = [character.id for character in self.characters.own]
        if len(own) > 1 and self.focused is None:
            self.choose(own[(own.index(self._own.id) + direction) % len(own)])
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
