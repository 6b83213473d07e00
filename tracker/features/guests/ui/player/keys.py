"""The keys with which a player declares, sends dice and looks at the character."""

from functools import partial
from string import digits
from typing import TYPE_CHECKING

from textual.binding import Binding

from tracker.core.base.errors import Invalid
from tracker.core.base.language import N_, _
from tracker.core.commands import verbs
from tracker.features.guests.ui.player.dice_form import DiceForm
from tracker.features.guests.ui.player.intent_menu import IntentMenu
from tracker.ui.bindings import bind
from tracker.ui.board.declarer import Declarer
from tracker.ui.parts import ScreenPart

if TYPE_CHECKING:
    from tracker.features.guests.ui.player.screen import PlayerScreen  # noqa: F401

_declaring = partial(bind, group=N_("Declaring"))
_character = partial(bind, group=N_("Your character"))


class CharacterKeys(ScreenPart["PlayerScreen"]):
    """The keys that act on the character whose card is in view."""

    BINDINGS = (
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
        Binding("left,right", "explain_idleness", show=False),
        *(Binding(digit, f"digit('{digit}')", show=False) for digit in digits),
    )

    _unwanted_digits = ""  # why the digits that were just typed went nowhere

    def applies(self, action: str) -> bool:
        characters = self.screen.characters
        exceptions = {
            "digit": True,
            "dice": bool(characters.to_act),
            "details": self.screen.focused is not self.screen.log_pane,
            "explain_idleness": not characters.declaring,
        }
        return exceptions.get(action, characters.declaring)

    def action_ready(self) -> None:
        self.screen.runner.do(
            verbs.DECLARE(name=",".join(character.name for character in self.screen.characters.able))
        )

    def action_more_parry(self) -> None:
        self.screen.runner.nudge(self.screen.fight, self.screen.character, 0, 1)

    def action_less_parry(self) -> None:
        self.screen.runner.nudge(self.screen.fight, self.screen.character, 0, -1)

    def action_choose_action(self) -> None:
        Declarer(self.screen.runner, [self.screen.character]).action()

    def action_target(self) -> None:
        Declarer(self.screen.runner, [self.screen.character]).target()

    def action_attacks(self) -> None:
        Declarer(self.screen.runner, [self.screen.character]).attacks()

    def action_parry(self) -> None:
        Declarer(self.screen.runner, [self.screen.character]).parry()

    def action_intent(self) -> None:
        IntentMenu(self.screen.runner, self.screen.character.id).open()

    def action_explain_idleness(self) -> None:
        raise Invalid(self.screen.characters.why_not_declaring())

    def action_dice(self, typed: str = "") -> None:
        self.app.push_screen(
            DiceForm(self.screen.runner, self.screen.characters.roller(self.screen.shown), typed)
        )

    def action_digit(self, digit: str) -> None:
        """Begin to type a die. A number is never anything else, or a late one would become a parry."""
        self.screen.live.poll()
        if self.screen.characters.to_act:
            self.action_dice(digit)
        elif self.screen.characters.able and not self.screen.fight.ended:
            self._unwanted_digits = _("No die is wanted now.")
            if self.screen.characters.declaring:
                self._unwanted_digits += " " + _("To parry, press {key}.", key=self.screen.key_for("parry"))
            raise Invalid(self._unwanted_digits)

    def action_details(self) -> None:
        if reason := self._unwanted_digits:  # this enter was meant to send them
            self._unwanted_digits = ""
            raise Invalid(reason)
        self.screen.show_details(self.screen.character)
