"""Asking for one part of a declaration, for one combatant or for several at once."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from tracker.base.errors import Invalid
from tracker.base.language import _
from tracker.commands.command import Command
from tracker.commands.verbs import DECLARE, INITIATIVE, PARRY
from tracker.engine.round.declarations import ACTION_FOR, CASTING
from tracker.fight import parries
from tracker.fight.state import Combatant, Fight
from tracker.rules.terms import ACTIONS
from tracker.text.descriptions import spell_in_brief
from tracker.text.words import term
from tracker.ui.clerk import CommandRunner
from tracker.ui.dialogs.targets import pick_target
from tracker.ui.kit.form import Field, Form
from tracker.ui.kit.picker import Choice, Picker


class Declarer:
    """`fight` is the state as this seat sees it."""

    def __init__(self, clerk: CommandRunner, fight: Fight, those: Sequence[Combatant]) -> None:
        if not those:
            raise Invalid(_("Nobody is here yet."))
        self.clerk, self.stage, self.fight = clerk, clerk.stage, fight
        self.those, self.one = those, those[0]
        self.names = ",".join(one.name for one in those)
        self.title = self.one.name if len(those) == 1 else _("{n} combatants", n=len(those))

    def declare(self, **texts: str) -> None:
        self.clerk.do(DECLARE(name=self.names, **texts))

    def action(self) -> None:
        """Weapons and spells, each with the action that goes with it, and then the bare actions."""
        sheet, declare = self.one.sheet, self.declare
        cast = {spell.weapon for spell in sheet.spells}
        choices = [
            Choice(
                each.name,
                partial(declare, action=ACTION_FOR[each.kind], weapon=each.name),
                f"{term(each.kind)} · {_('OB')} {each.ob}",
            )
            for each in sheet.weapons
            if each.id not in cast
        ]
        choices += [
            Choice(each.name, partial(declare, action="spell", spell=each.name), spell_in_brief(each))
            for each in sheet.spells
        ]
        choices += [Choice(term(each), partial(declare, action=each)) for each in ACTIONS]
        choices.append(Choice(_("Several weapons, or another spell…"), self.in_full))
        self.stage.open(Picker(self.stage, self.title, choices))

    def in_full(self) -> None:
        sheet = self.one.sheet
        fields = [
            Field(
                "action",
                _("Action"),
                self.one.declaration.action,
                {each: term(each) for each in ACTIONS},
                closed=True,
            ),
            Field("weapon", _("Weapons, with commas"), "", {each.name: each.name for each in sheet.weapons}),
            Field("spell", _("Spell"), "", {each.name: each.name for each in sheet.spells}),
            Field("stars", _("Stars")),
        ]
        self._ask(fields, lambda form: DECLARE(name=self.names, **form.values))

    def target(self, veiled: Mapping[str, str] | None = None) -> None:
        also = [Choice(_("nobody"), partial(self.declare, target="-"))]
        if self.those[1:]:
            also.insert(0, Choice(_("share out among the foes"), partial(self.declare, spread="yes")))
        casting = self.one.declaration.action in CASTING
        pick_target(
            self.stage,
            self.fight,
            self.one,
            lambda name: self.declare(target=name),
            itself=casting,
            also=also,
            veiled=veiled,
        )

    def attacks(self) -> None:
        note = (
            _("A number, or the shares of the OB, as in 60,40")
            if self.fight.rules.several_attacks.free_split
            else ""
        )
        field = Field("attacks", _("Attacks"), str(self.one.declaration.attacks), note=note)
        self._ask(
            [field],
            lambda _form: DECLARE(
                name=self.names, **{"split" if "," in field.value else "attacks": field.value}
            ),
        )

    def parry(self, typed: str = "") -> None:
        """`typed` is a first digit."""
        able = [one for one in self.those if parries.can_parry(one)] or self.those
        foes = [
            each
            for each in self.fight.combatants
            if each.sheet.side != self.one.sheet.side and self.fight.engaged(each)
        ]
        points = Field("points", _("Parry"), str(parries.sliders(self.fight, self.one)[0].points))
        if typed:
            points.press(typed)
        fields = [
            points,
            Field(
                "against",
                _("Against"),
                "",
                {each.name: each.name for each in foes},
                note=_("Empty: against its target. ←→ chooses another foe."),
            ),
        ]
        if self.clerk.session.seat.role == "gm":
            fields.append(
                Field(
                    "weapon",
                    _("The foe's weapon"),
                    "",
                    {weapon.name: weapon.name for each in foes for weapon in each.sheet.weapons},
                )
            )
        self._ask(fields, lambda form: PARRY(name=",".join(one.name for one in able), **form.values))

    def initiative(self) -> None:
        self.clerk.do(
            INITIATIVE(name=self.names, has="no" if all(one.initiative for one in self.those) else "yes")
        )

    def _ask(self, fields: Sequence[Field], command: Callable[[Form], Command]) -> None:
        def submit(form: Form) -> None:
            self.clerk.do(command(form), form.close)

        self.stage.open(Form(self.stage, self.title, fields, submit, closes=False))
