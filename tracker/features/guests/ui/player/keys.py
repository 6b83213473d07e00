"""The keys with which a player declares, sends dice and looks at the character."""

from functools import partial
from string import digits
from typing import TYPE_CHECKING

from textual.binding import Binding

from tracker.core.base.errors import Invalid
from tracker.core.base.language import N_, _
from tracker.core.commands import options, verbs
from tracker.features.guests.ui.player.dice import DieSender
from tracker.features.guests.ui.player.menus import Menus
from tracker.ui.bindings import bind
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
        _character("roll-for-me", "r", N_("Have the tracker roll your die"), footer=N_("Roll for me")),
        _declaring("choose-action", "a d", N_("Weapon, spell, item or move"), footer=N_("Action")),
        _declaring("target", "t", N_("Choose a target"), footer=N_("Target")),
        _declaring("intent", "m", N_("Several targets, aim, subdue, push back or flee"), footer=N_("More")),
        _declaring("more-parry", "right", N_("More parry"), footer=N_("Parry")),
        _declaring("less-parry", "left", N_("Less parry")),
        _declaring("attacks", "n", N_("Attacks")),
        _declaring("parry", "p", N_("Set a parry, also against another foe")),
        _character("let-pass", "k", N_("Skip an action"), footer=N_("Skip")),
        _character(
            "details", "enter", N_("Wounds, effects, weapons, spells and items"), footer=N_("Details")
        ),
        Binding("left,right", "explain_idleness", show=False),
        *(Binding(digit, f"digit('{digit}')", show=False) for digit in digits),
    )

    _unwanted_digits = ""  # why the digits that were just typed went nowhere

    def applies(self, action: str) -> bool:
        characters, need = self.screen.characters, self.screen.need
        has_die = need is not None and need.die is not None
        is_awaited = has_die and need is not None and need.is_awaited
        may_declare = characters.may_declare(self.screen.shown)
        exceptions = {
            "digit": True,
            "ready": characters.declaring and not is_awaited,
            "dice": has_die,
            "roll_for_me": is_awaited,
            **dict.fromkeys(("choose_action", "intent", "attacks", "parry"), may_declare),
            "target": may_declare or bool(need and need.asks_for_target),
            "let_pass": bool(need and (need.obstacle or need.asks_for_target)),
            "details": self.screen.focused is not self.screen.log_pane,
            "explain_idleness": not characters.declaring,
        }
        return exceptions.get(action, characters.declaring)

    @property
    def _menus(self) -> Menus:
        return Menus(self.screen.runner, self.screen.character.id)

    def answer_request(self) -> None:
        """Open what the player is asked for."""
        need, characters = self.screen.need, self.screen.characters
        if need and need.die:
            self.action_dice()
        elif (need and need.asks_for_target) or (
            characters.declaring and characters.must_name_target(self.screen.character)
        ):
            self.action_target()
        elif characters.may_declare(self.screen.shown) and (characters.declaring or (need and need.obstacle)):
            self.action_choose_action()

    def action_ready(self) -> None:
        screen = self.screen
        able = screen.characters.able
        if aimless := next(filter(screen.characters.must_name_target, able), None):
            screen.choose(aimless.id)
            self.action_target()
        else:
            screen.runner.do(verbs.DECLARE(name=",".join(character.name for character in able)))

    def action_more_parry(self) -> None:
        self.screen.runner.nudge(self.screen.fight, self.screen.character, 0, 1)

    def action_less_parry(self) -> None:
        self.screen.runner.nudge(self.screen.fight, self.screen.character, 0, -1)

    def action_choose_action(self) -> None:
        self._menus.action()

    def action_target(self) -> None:
        if (need := self.screen.need) and need.asks_for_target:
            self.screen.choose(need.character.id)
        self._menus.target()

    def action_let_pass(self) -> None:
        if need := self.screen.need:
            self.screen.runner.do(verbs.PASS(name=need.character.name))

    def action_attacks(self) -> None:
        self._menus.attacks()

    def action_parry(self) -> None:
        self._menus.parry()

    def action_intent(self) -> None:
        self._menus.more()

    def action_explain_idleness(self) -> None:
        screen = self.screen
        if screen.characters.may_declare(screen.shown):  # a stray arrow must not cost the penalty
            raise Invalid(f"{_('The declaration is over.')} {self._how_to_parry()}")
        raise Invalid(screen.characters.why_not_declaring())

    def _how_to_parry(self) -> str:
        return _("To parry, press {key}.", key=self.screen.key_for("parry"))

    def _sender(self) -> DieSender | None:
        screen, need = self.screen, self.screen.need
        return (
            DieSender(screen.runner, screen.callee, need.character, need.die) if need and need.die else None
        )

    def action_dice(self, typed: str = "") -> None:
        if (need := self.screen.need) and need.die and (sender := self._sender()):
            sender.ask(typed, may_roll=need.is_awaited or need.die.key != options.ROLL.name)

    def action_roll_for_me(self) -> None:
        if sender := self._sender():
            sender.roll()

    def action_digit(self, digit: str) -> None:
        """Begin to type a die. A number is never anything else, or a late one would become a parry."""
        screen = self.screen
        screen.live.poll()
        screen.look_for_calls()
        if screen.need and screen.need.die:
            self.action_dice(digit)
        elif screen.characters.able and not screen.fight.ended:
            self._unwanted_digits = _("No die is wanted now.")
            if screen.characters.declaring:
                self._unwanted_digits += f" {self._how_to_parry()}"
            raise Invalid(self._unwanted_digits)

    def action_details(self) -> None:
        if reason := self._unwanted_digits:  # this enter was meant to send them
            self._unwanted_digits = ""
            raise Invalid(reason)
        self.screen.show_details(self.screen.character)
