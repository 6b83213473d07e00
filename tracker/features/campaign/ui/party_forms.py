"""The forms for the time between fights."""

from collections.abc import Callable
from functools import partial
from operator import itemgetter

from tracker.core.base.errors import Illegal, Invalid
from tracker.core.base.language import _
from tracker.core.base.values import whole_number
from tracker.core.rules.wound_dice import Dice, asking_for, dice_in, wound_or_all
from tracker.features.campaign.journal.descriptions import wound_lines
from tracker.features.campaign.journal.entries import Entry
from tracker.features.campaign.journal.members import Member
from tracker.features.campaign.party import Party, healing_spells, read_hours
from tracker.ui.modals.form import Field, Form, switch

_Change = Callable[[dict[str, str], bool], Entry]  # from a form's values, and whether the GM overrules


class PartyForms:
    """Each form changes the party, and hands the journal's new entry to `done`."""

    def __init__(self, party: Party, done: Callable[[Entry], None]) -> None:
        self._party, self._done = party, done

    def rest(self) -> Form:
        def change(values: dict[str, str], force: bool) -> Entry:
            hours = read_hours(values["hours"] or night)
            return self._party.rest(hours, values["names"], active=values["active"] == "yes", force=force)

        night = str(self._party.library.ruleset("").rest.hours_for_power)
        fields = [
            Field("hours", _("Hours"), default=night, note=_("Or days, as in 3d")),
            switch("active", _("Travelling or working")),
            self._who(),
        ]
        return self._form(_("Rest"), fields, change)

    def heal(self, member: Member) -> Form:
        def change(values: dict[str, str], _force: bool) -> Entry:
            return self._party.heal(
                values["names"], values["cure"], whole_number(values["wound"] or 0), dice=values["dice"]
            )

        fields = [
            Field("cure", _("Heal"), note=_("As in: 10h 2bl (-20) 1die, or 3d10. “all” heals everything.")),
            Field(
                "wound",
                _("Only this wound"),
                choices=_wounds(member),
                fixed=True,
                default=_("the oldest first"),
            ),
            self._who(member.name),
        ]
        return self._form(_("Healing for {who}", who=member.name), fields, change, itemgetter("cure"))

    def cast(self, patient: Member) -> Form:
        def cure(values: dict[str, str]) -> str:
            if values["spell"] not in spells:
                raise Invalid(_("There is no healing spell “{name}”.", name=values["spell"]))
            _caster, spell = spells[values["spell"]]
            return values["cure"] or spell.heal

        def change(values: dict[str, str], force: bool) -> Entry:
            caster, spell = spells[values["spell"]]
            return self._party.cast(
                caster, spell.name, values["names"], values["cure"], dice=values["dice"], force=force
            )

        spells = {
            f"{spell.name} ({caster.name}: {spell.heal})": (caster.name, spell)
            for caster in self._party.members()
            for spell in healing_spells(caster)
        }
        if not spells:
            raise Invalid(_("Nobody in the party knows a healing spell."))
        fields = [
            Field("spell", _("Spell"), next(iter(spells)), {label: label for label in spells}, fixed=True),
            self._who(patient.name),
            Field("cure", _("Heal"), default=_("what the spell heals")),
        ]
        return self._form(_("Cast a healing spell"), fields, change, cure)

    def give_days(self, member: Member) -> Form:
        def change(values: dict[str, str], _force: bool) -> Entry:
            return self._party.give_days(
                member.name, whole_number(values["wound"]), whole_number(values["days"])
            )

        wounds = {
            n: words for n, words in _wounds(member).items() if member.state.wounds[int(n) - 1].wound.penalty
        }
        if not wounds:
            raise Invalid(_("{who} has no lasting penalty.", who=member.name))
        fields = [
            Field(
                "days", _("Days"), note=_("The penalty ends after them. With 0 it stays until it is healed.")
            ),
            Field("wound", _("Wound"), next(iter(wounds)), wounds, fixed=True),
        ]
        return self._form(_("Healing for {who}", who=member.name), fields, change)

    def award(self) -> Form:
        def change(values: dict[str, str], _force: bool) -> Entry:
            return self._party.award(values["names"], whole_number(values["points"]), values["reason"])

        fields = [Field("points", _("Points")), Field("reason", _("Reason")), self._who()]
        return self._form(_("Award experience"), fields, change)

    def _who(self, name: str = "") -> Field:
        names = {member.name: member.name for member in self._party.members()}
        return Field("names", _("Who"), name, names, default=_("everyone"))

    def _form(
        self,
        title: str,
        fields: list[Field],
        change: _Change,
        cure: Callable[[dict[str, str]], str] | None = None,
    ) -> Form:
        """`cure` gives what the values heal. If that has dice, a second form asks what fell."""

        def submit(form: Form) -> None:
            shorthand = cure(form.all_values) if cure else ""
            wound_or_all(shorthand)  # a mistake is mended in this form, before anyone rolls
            if dice := dice_in(shorthand):
                form.app.push_screen(Form(title, _dice_fields(dice), carry_out, closes=False))
            else:
                carry_out()

        def carry_out(dice_form: Form | None = None, force: bool = False) -> None:
            fallen = "/".join(dice_form.all_values.values()) if dice_form else ""
            try:
                entry = change(form.all_values | {"dice": fallen}, force)
            except Illegal as refusal:
                form.overroll.refuse(refusal, partial(carry_out, dice_form, True))
            else:
                if dice_form:
                    dice_form.close()
                form.close()
                self._done(entry)

        form = Form(title, fields, submit, closes=False)
        return form


def _dice_fields(named: list[Dice]) -> list[Field]:
    note = _("The sum, or each die, as in 4,7,6")
    return [
        Field(str(place), asking_for(dice), default=_("enter rolls"), note=note)
        for place, dice in enumerate(named)
    ]


def _wounds(member: Member) -> dict[str, str]:
    return {str(number): line for number, line in enumerate(wound_lines(member), 1)}
