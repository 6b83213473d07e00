"""The form in which a player sends dice to the GM."""

from textual.content import Content

from tracker.core.base.errors import OpenEnded
from tracker.core.base.language import _
from tracker.core.commands import verbs
from tracker.core.commands.options import CRIT, ROLL
from tracker.core.fight.state import Combatant
from tracker.features.guests.announcements import announcement
from tracker.ui.modals.base import Dialog
from tracker.ui.modals.form import Field, Form
from tracker.ui.runner import CommandRunner
from tracker.ui.widgets.key_hints import KeyHints, clickable


class DiceForm(Form):
    """Asks for the roll, or for the critical if one may be due, and for more dice if it is open-ended."""

    def __init__(self, runner: CommandRunner, character: Combatant, typed: str = "") -> None:
        heard = announcement(runner.session, character.id)
        fields = [
            Field(ROLL.name, _(ROLL.label), note=_("Open-ended as in 97,43")),
            Field(
                CRIT.name,
                _(CRIT.label),
                note=heard.wanted if heard and heard.wanted else _("Now or later; several as 42/7"),
            ),
        ]
        is_miss = heard is not None and heard.outcome == "miss"
        focus = CRIT if ROLL.name in character.turn.offered and not is_miss else ROLL
        typed = (heard.typed if heard else "") + typed
        super().__init__(_("{who}'s dice", who=character.name), fields, focus=focus.name, typed=typed)
        self.runner, self.character = runner, character
        self._opened_for = self._action_now()

    def on_mount(self) -> None:
        self.query_one(Dialog).mount(Keypad())

    def _action_now(self) -> tuple[int, int]:
        fight = self.runner.session.overview().fight
        character = fight.roster.get(self.character.id, self.character)
        return fight.round, len(character.turn.actions)

    def accept(self) -> None:
        self.runner.session.refresh()
        if self._action_now() != self._opened_for:  # the dice must not go to the next attack
            self.close()
            self.overroll.refuse(_("Too late: the GM has resolved that already."))
            return
        # A player may type a comma after the one that is put in below.
        dice = {name: text.replace(",,", ",") for name, text in self.values.items()}
        try:
            self.runner.do(verbs.DICE(name=self.character.name, **dice), self.close)
        except OpenEnded:
            if "/" in (roll := self.all_values[ROLL.name]):  # it may be an earlier roll that goes on
                raise
            self.put(ROLL.name, f"{roll},")
            self.overroll.say(_("That is open-ended. Type the next die."))


class Keypad(KeyHints):
    """Digits to tap, for a phone whose keyboard is put away."""

    def __init__(self) -> None:
        rows = ("12345", "67890")
        ends = (("←", "backspace"), ("↵", "enter"))
        super().__init__(
            Content("\n").join(
                Content(" ").join(
                    clickable(f"  {label}  ", key).stylize("bold on $panel")
                    for label, key in (*zip(row, row, strict=True), end)
                )
                for row, end in zip(rows, ends, strict=True)
            )
        )
