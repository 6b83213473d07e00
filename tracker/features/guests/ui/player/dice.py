"""Sending a die from a player's screen: for the character's own action, or at the GM's call."""

from tracker.core.base.errors import Invalid, OpenEnded
from tracker.core.base.language import _
from tracker.core.commands import options
from tracker.core.fight.state import Combatant
from tracker.features.guests.calls import Callee
from tracker.features.guests.needs import WantedDie, another_roll, dice_command, rolled_by_tracker
from tracker.ui.modals.choices import Choice
from tracker.ui.modals.number_pad import NumberPad
from tracker.ui.runner import CommandRunner


class DieSender:
    """Gets one wanted die from the player or the tracker. It refuses once the die is no longer wanted."""

    def __init__(self, runner: CommandRunner, callee: Callee, character: Combatant, die: WantedDie) -> None:
        self._runner, self._callee, self._character, self._die = runner, callee, character, die
        self._wanted_for = self._action_now()
        self._pad: NumberPad | None = None

    def ask(self, typed: str = "", *, may_roll: bool = True) -> None:
        also = [Choice(_("Roll for me"), self.roll, key="r")] if may_roll else []
        if self._die.key not in ("", options.ROLL.name) and options.ROLL.name in self._character.turn.offered:
            also.append(Choice(_("Correct your roll"), self._correct, key="c"))
        title = _("{who}'s dice", who=self._character.name)
        self._pad = NumberPad(title, self._die.prompt, self._send, typed=typed, also=also)
        self._runner.app.push_screen(self._pad)

    def roll(self) -> None:
        """Have the tracker roll it."""
        self._check_in_time()
        if self._die.call:
            self._answer("")
        else:
            begun = self._pad.text if self._pad and self._pad.text.endswith(",") else ""
            command = rolled_by_tracker(self._runner.session, self._character, self._die, begun)
            self._runner.do(command, self._close)

    def _send(self, pad: NumberPad) -> None:
        self._check_in_time()
        if self._die.call:
            self._answer(pad.text)
            return
        try:
            self._runner.do(dice_command(self._character, self._die, pad.text), self._close)
        except OpenEnded:
            pad.put(f"{pad.text},")
            self._runner.app.say(_("That is open-ended. Type the next die."))

    def _answer(self, text: str) -> None:
        assert self._die.call
        self._callee.answer(self._die.call, text)
        self._close()
        self._runner.app.say(
            _("The GM has your {dice}.", dice=text) if text else _("The tracker rolls for you.")
        )

    def _correct(self) -> None:
        self._check_in_time()
        self._close()
        DieSender(self._runner, self._callee, self._character, another_roll()).ask(may_roll=False)

    def _close(self) -> None:
        if self._pad:
            self._pad.close()

    def _action_now(self) -> tuple[int, int]:
        fight = self._runner.session.overview().fight
        character = fight.roster.get(self._character.id, self._character)
        return fight.round, len(character.turn.actions)

    def _check_in_time(self) -> None:
        """Keep the die from going to the next attack, or to another question."""
        self._runner.session.refresh()
        call = self._die.call
        if (call not in self._callee.calls()) if call else self._action_now() != self._wanted_for:
            self._close()
            raise Invalid(_("Too late: the GM has resolved that already."))
