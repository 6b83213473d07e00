"""The form in which a player sends dice to the GM."""

from tracker.base.errors import OpenEnded
from tracker.base.language import _
from tracker.commands import verbs
from tracker.commands.options import CRIT, ROLL
from tracker.fight.state import Combatant
from tracker.ui.modals.form import Field, Form
from tracker.ui.runner import CommandRunner


class DiceForm(Form):
    """It begins at the critical once the GM has the roll, and asks for the next die of an open-ended one."""

    def __init__(self, runner: CommandRunner, character: Combatant, typed: str = "") -> None:
        fields = [
            Field(ROLL.name, _(ROLL.label), note=_("An open-ended roll with commas, as in 97,43")),
            Field(CRIT.name, _(CRIT.label), note=_("Now or later. Several with slashes, as in 42/7")),
        ]
        focus = CRIT if ROLL.name in character.turn.offered else ROLL
        super().__init__(_("{who}'s dice", who=character.name), fields, focus=focus.name, typed=typed)
        self.runner, self.character = runner, character

    def accept(self) -> None:
        # A player may type a comma after the one that is put in below.
        dice = {name: text.replace(",,", ",") for name, text in self.values.items()}
        try:
            self.runner.do(verbs.DICE(name=self.character.name, **dice), self.close)
        except OpenEnded:
            if "/" in (roll := self.all_values[ROLL.name]):  # it may be an earlier roll that goes on
                raise
            self.put(ROLL.name, f"{roll},")
            self.overroll.say(_("That is open-ended. Type the next die."))
