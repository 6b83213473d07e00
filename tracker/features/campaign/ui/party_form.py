"""The form for a command of the party, which is made from its verb."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from tracker.core.base.errors import Illegal, Invalid
from tracker.core.base.language import N_, _
from tracker.core.commands.command import Command, Option, Verb
from tracker.core.commands.options import DICE, FORCE, NAME
from tracker.core.rules.keys import YES_NO
from tracker.core.session.resolver.resolution import AnswerKey, Answers, Unanswered
from tracker.core.text.descriptions import item_in_brief
from tracker.features.campaign import verbs
from tracker.features.campaign.journal.entries import Entry
from tracker.features.campaign.journal.members import Member
from tracker.features.campaign.party import Party, typed_dice
from tracker.features.campaign.supplies import count_of, in_words, supplies_of
from tracker.features.campaign.words import wound_lines
from tracker.ui.modals.form import Field, Form, prompt, switch

_IF_EMPTY: dict[Option[Any], str] = {
    NAME: N_("everyone"),
    verbs.WOUND: N_("the oldest first"),
    verbs.CASTER: N_("whoever knows the spell"),
    verbs.DAYS: N_("as suggested"),
    verbs.OTHER_CURE: N_("what the spell heals"),
    verbs.TARGET: N_("the owner"),
}
_PRESELECTED = (verbs.SPELL, verbs.LASTING_WOUND, verbs.USED, verbs.GIVEN, verbs.RECEIVER)
_UNASKED = (DICE, FORCE, verbs.OWNER)


class PartyForm(Form):
    """Asks for a verb's values and then for its dice, and hands the journal's new entry to `done`.

    The command is for the `chosen` member, or without one for everyone.
    """

    def __init__(
        self, party: Party, verb: Verb, chosen: Member | None, done: Callable[[Entry], None]
    ) -> None:
        self._party, self._verb, self._chosen, self._done = party, verb, chosen, done
        self._night = str(party.library.ruleset("").rest.hours_for_power)
        asked = [option for option in (*verb.arguments, *verb.options) if option not in _UNASKED]
        asked.sort(key=lambda option: option is NAME)  # it comes last, as it seldom needs typing
        super().__init__(_(verb.title, name=chosen.name if chosen else ""), list(map(self._field, asked)))

    def _field(self, option: Option[Any]) -> Field:
        label, note = _(option.label), _(verbs.NOTES[option]) if option in verbs.NOTES else ""
        if option.suggests == YES_NO:
            return switch(option.name, label, note=note)
        choices = self._choices(option)
        value = next(iter(choices), "") if option in _PRESELECTED else ""
        if option is NAME and self._chosen:
            value = self._chosen.name
        default = _(_IF_EMPTY[option]) if option in _IF_EMPTY else ""
        if option is verbs.HOURS:
            default = self._night
        if option is verbs.COUNT:
            default = "1"
        fixed = bool(choices) and option not in (NAME, verbs.STOCKED)
        return Field(option.name, label, value, choices, fixed=fixed, note=note, default=default)

    def _choices(self, option: Option[Any]) -> dict[str, str]:
        """Return the values on offer with their words. Refuse if the verb needs one, and there is none."""
        members, chosen = self._party.members(), self._chosen
        match option.suggests:
            case "combatant":
                others = (member for member in members if option is not verbs.RECEIVER or member != chosen)
                return {member.name: member.name for member in others}
            case "item" if chosen:
                if not (items := [item for item in chosen.sheet.items if item.count]):
                    raise Invalid(_("{who} has no items.", who=chosen.name))
                return {item.name: f"{item.name} ({item_in_brief(item)})" for item in items}
            case "supply" if chosen:
                if not (supplies := list(filter(count_of, supplies_of(chosen.sheet)))):
                    raise Invalid(_("{who} has no items.", who=chosen.name))
                return {supply.name: in_words(supply) for supply in supplies}
            case "stock" if chosen:
                known = (item for member in members for item in member.sheet.items)
                return {supply.name: supply.name for supply in (*supplies_of(chosen.sheet), *known)}
            case "healer":
                return {member.name: member.name for member in members if member.healing_spells}
            case "healing-spell":
                casters: dict[str, list[str]] = {}
                for member in members:
                    for spell in member.healing_spells:
                        casters.setdefault(spell.name, []).append(f"{member.name}: {spell.heal}")
                if not casters:
                    raise Invalid(_("Nobody in the party knows a healing spell."))
                return {name: f"{name} ({'; '.join(known_by)})" for name, known_by in casters.items()}
            case "wound" if chosen:
                return {str(number): line for number, line in enumerate(wound_lines(chosen), 1)}
            case "lasting-wound" if chosen:
                if not (numbers := chosen.wounds_with_a_penalty):
                    raise Invalid(_("{who} has no lasting penalty.", who=chosen.name))
                return {str(number): wound_lines(chosen)[number - 1] for number in numbers}
        return {}

    def accept(self) -> None:
        defaults = {NAME.name: verbs.EVERYONE, verbs.HOURS.name: self._night}
        texts = {name: text for name, text in defaults.items() if name in self.all_values} | self.values
        if self._chosen and verbs.OWNER in self._verb.arguments:
            texts[verbs.OWNER.name] = self._chosen.name
        self._carry_out(Command(self._verb, texts), {})

    def _carry_out(self, command: Command, dice: Mapping[AnswerKey, Any]) -> None:
        try:
            entry = self._party.apply(command, Answers(dice))
        except Unanswered as unanswered:
            key, question = unanswered.key, unanswered.question

            def answer(typed: str) -> None:
                self._carry_out(command, {**dice, key: typed_dice(question, typed)})

            field = Field(DICE.name, question.prompt, default=_("enter rolls"), note=_(verbs.NOTES[DICE]))
            self.app.push_screen(prompt(self.title or "", field, answer))
        except Illegal as refusal:
            self.overroll.refuse(refusal, partial(self._carry_out, command.but(force="yes"), dice))
        else:
            self.close()
            self._done(entry)
