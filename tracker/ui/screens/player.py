"""A player's screen. It has no command bar, no palette and no way to a file."""

from string import digits
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content

from tracker.base.errors import Invalid
from tracker.base.language import N_, _
from tracker.commands import verbs
from tracker.fight.state import Combatant
from tracker.session.characters import Characters, details_of, dice_sentence
from tracker.session.session import Session
from tracker.text import descriptions, words
from tracker.text.status import round_and_phase
from tracker.ui.bindings import bind
from tracker.ui.declaring import Declarer
from tracker.ui.modals.dice_form import DiceForm
from tracker.ui.modals.text import TextModal
from tracker.ui.screens.board import READ_RECORD
from tracker.ui.screens.fight import FightScreen

_DECLARING = N_("Declaring")
_YOUR_TURN = N_("Your character")
_WHILE_DECLARING = ("ready", "more_parry", "less_parry", "choose_action", "target", "attacks", "parry")


class PlayerScreen(FightScreen):
    """Its keys act on the chosen card if that is the player's, or else on the first that is."""

    BINDINGS: ClassVar[list[BindingType]] = [
        bind(
            "ready", "space", N_("Tell the GM that you have declared"), footer=N_("Ready"), group=_DECLARING
        ),
        bind("dice", "space", N_("Type your dice"), footer=N_("Dice"), group=_YOUR_TURN),
        bind("more-parry", "right", N_("More parry"), footer=N_("Parry"), group=_DECLARING),
        bind("less-parry", "left", N_("Less parry"), group=_DECLARING),
        bind("choose-action", "a d", N_("Action, weapon or spell"), footer=N_("Action"), group=_DECLARING),
        bind("target", "t", N_("Choose a target"), footer=N_("Target"), group=_DECLARING),
        bind("attacks", "n", N_("Attacks"), footer=N_("Attacks"), group=_DECLARING),
        bind("parry", "p", N_("Set a parry, also against another foe"), group=_DECLARING),
        bind(
            "details",
            "enter",
            N_("Wounds, effects, weapons and spells"),
            footer=N_("Details"),
            group=_YOUR_TURN,
        ),
        READ_RECORD,
        Binding("left,right", "explain_idleness", show=False),
        *(Binding(digit, f"digit('{digit}')", show=False) for digit in digits),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.choose(session.seat.characters[0])

    @property
    def characters(self) -> Characters:
        return Characters(self.overview, self.session.seat)

    def _choose_own(self) -> Combatant:
        """Return the character that a key is meant for, and choose its card."""
        characters = self.characters
        if not characters.own:
            raise Invalid(_("Your character is not in this fight."))
        if self.chosen and self.chosen.id in self.session.seat.characters:
            return self.chosen
        character = (characters.able or characters.own)[0]
        self.choose(character.id)
        return character

    def _declarer(self) -> Declarer:
        return Declarer(self.runner, [self._choose_own()])

    # What is shown

    def badges(self) -> list[str]:
        own = self.characters.own
        return [words.names([character.name for character in own])] if own else []

    def moment(self) -> str:
        return round_and_phase(self.fight)

    def status(self) -> Content:
        characters = self.characters
        if self.fault or self.fight.ended:
            return super().status()
        if not characters.able:
            return Content(characters.why_not_declaring())
        if characters.to_act:
            return Content.styled(dice_sentence(characters.roller(self.chosen)), "bold $accent")
        if characters.declaring:
            return self._declarations(characters)
        return super().status() if self.overview.waiting else Content(_("The GM is at work."))

    def _declarations(self, characters: Characters) -> Content:
        """In full only for the chosen character, since the line has no room for more."""
        chosen = self.chosen if self.chosen in characters.able else characters.able[0]
        return Content("   ").join(
            Content.assemble(
                characters.declaration(character) if character == chosen else character.name,
                (" ✓" if character.turn.declared else "", "$success"),
            )
            for character in characters.able
        )

    def show_chosen(self) -> None:
        super().show_chosen()
        self._status_line.show_lines([self.status()])

    def show_changes(self) -> None:
        super().show_changes()
        self.refresh_bindings()

    # Keys

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in _WHILE_DECLARING:
            return self.characters.declaring
        if action == "dice":
            return bool(self.characters.to_act)
        if action == "details":
            return not self.in_log
        if action == "explain_idleness":
            return not self.characters.declaring
        return super().check_action(action, parameters)

    def action_ready(self) -> None:
        self.runner.do(verbs.DECLARE(name=",".join(character.name for character in self.characters.able)))

    def action_dice(self, typed: str = "") -> None:
        self.app.push_screen(DiceForm(self.runner, self.characters.roller(self.chosen), typed))

    def action_digit(self, digit: str) -> None:
        """A number is a roll in the player's turn, and a parry in the declaration."""
        characters = self.characters
        if characters.to_act:
            self.action_dice(digit)
        elif characters.declaring:
            self._declarer().parry(digit)
        elif characters.able and not self.fight.ended:
            raise Invalid(_("It is not {who}'s turn.", who=self._choose_own().name))

    def action_explain_idleness(self) -> None:
        raise Invalid(self.characters.why_not_declaring())

    def action_more_parry(self) -> None:
        self.runner.nudge(self.fight, self._choose_own(), self.chosen_slider, 1)

    def action_less_parry(self) -> None:
        self.runner.nudge(self.fight, self._choose_own(), self.chosen_slider, -1)

    def action_choose_action(self) -> None:
        self._declarer().action()

    def action_target(self) -> None:
        self._declarer().target()

    def action_attacks(self) -> None:
        self._declarer().attacks()

    def action_parry(self) -> None:
        self._declarer().parry()

    def action_details(self) -> None:
        character = self._choose_own()
        lines = [Content.assemble((f"{label}: ", "bold"), text) for label, text in details_of(character)]
        brief = Content.styled(descriptions.sheet_in_brief(character.sheet), "$text-muted")
        self.app.push_screen(TextModal(character.name, [brief, "", *lines]))
