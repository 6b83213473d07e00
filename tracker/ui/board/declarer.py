"""Asking for one item of a declaration, for one combatant or for several at once."""

from collections.abc import Callable, Sequence
from functools import partial

from tracker.core.base.errors import Invalid
from tracker.core.base.language import _, ngettext
from tracker.core.commands import verbs
from tracker.core.commands.command import Command
from tracker.core.fight.sheet import Item
from tracker.core.fight.state import Combatant
from tracker.core.fight.targeting import ACTION_FOR, HANDLING, Purpose, declared_purpose, helps
from tracker.core.rules.terms import ACTIONS
from tracker.core.text.descriptions import item_in_brief, spell_in_brief, weapon_state
from tracker.core.text.words import term
from tracker.ui.board.models import declarations
from tracker.ui.modals.form import Field, Form
from tracker.ui.modals.picker import Choice, Picker
from tracker.ui.modals.target_picker import target_picker
from tracker.ui.runner import CommandRunner


class Declarer:
    """Opens the dialog for one item of a declaration, with the choices that the first combatant has.

    It offers only what the session's seat may see, so a player's screen can use it too.
    """

    def __init__(self, runner: CommandRunner, combatants: Sequence[Combatant]) -> None:
        if not combatants:
            raise Invalid(_("Nobody is here yet."))
        self.runner = runner
        self.overview = runner.session.overview()
        self.combatants = combatants
        self.first = combatants[0]
        self.names = declarations.joined_names(combatants)
        count = len(combatants)
        self.title = self.first.name if count == 1 else ngettext("{n} combatant", "{n} combatants", count)

    def action(self) -> None:
        """Offer what is on the sheet, and then the bare actions."""
        choices = self.sheet_choices()
        bare = (action for action in ACTIONS if action not in HANDLING)
        choices += [Choice(term(action), partial(self._declare, action=action)) for action in bare]
        choices.append(Choice(_("Several weapons, or another spell…"), self._action_in_full))
        self.runner.app.push_screen(Picker(self.title, choices))

    def sheet_choices(self) -> list[Choice]:
        """Return the weapons, spells and items, each of which declares the action that goes with it."""
        first = self.first
        choices = [
            Choice(
                _("Pick up the {weapon}", weapon=weapon.name),
                partial(self._declare, action="pickup", weapon=weapon.name),
            )
            for weapon in declarations.dropped_weapons(first)
        ]
        for weapon in declarations.usable_weapons(first):
            declare = partial(self._declare, action=ACTION_FOR[weapon.kind], weapon=weapon.name)
            facts = (term(weapon.kind), f"{_('OB')} {weapon.ob}", *weapon_state(weapon))
            choices.append(Choice(weapon.name, declare, " · ".join(facts)))
        for spell in first.sheet.spells:
            declare = partial(self._declare, action="spell", spell=spell.name)
            choices.append(Choice(spell.name, declare, spell_in_brief(spell, first.sheet)))
        for item in declarations.items_left(first):
            use = partial(self.aim_item, item, lambda **texts: self._declare(action="use", **texts))
            choices.append(Choice(item.name, use, item_in_brief(item)))
        return choices

    def aim_item(self, item: Item, use: Callable[..., None]) -> None:
        """Ask on whom the item is used, and call `use` with the `item` and the `target` by name."""
        purpose: Purpose = "heal" if helps(self.overview.fight.rules, item.spell) else "spell"
        picker = target_picker(
            self.overview, self.first, lambda name: use(item=item.name, target=name), purpose=purpose
        )
        self.runner.app.push_screen(picker)

    def _action_in_full(self) -> None:
        sheet = self.first.sheet
        actions: dict[str, str] = {action: term(action) for action in ACTIONS if action not in HANDLING}
        weapons = {weapon.name: weapon.name for weapon in sheet.arms}
        fields = [
            Field("action", _("Action"), self.first.declaration.action, actions, fixed=True),
            Field("weapon", _("Weapons, with commas"), "", weapons),
            Field("spell", _("Spell"), "", {spell.name: spell.name for spell in sheet.spells}),
            Field("stars", _("Stars")),
        ]
        self._ask(fields, lambda form: verbs.DECLARE(name=self.names, **form.values))

    def target(self) -> None:
        also = [Choice(_("nobody"), partial(self._declare, target="-"))]
        if len(self.combatants) > 1:
            also.insert(0, Choice(_("share out among the foes"), partial(self._declare, spread="yes")))
        picker = target_picker(
            self.overview,
            self.first,
            lambda name: self._declare(target=name),
            purpose=declared_purpose(self.overview.fight, self.first),
            also=also,
        )
        self.runner.app.push_screen(picker)

    def attacks(self) -> None:
        def command(form: Form) -> Command:
            typed = form.all_values["attacks"]
            return verbs.DECLARE(name=self.names, **{"split" if "," in typed else "attacks": typed})

        splits = self.overview.fight.rules.several_attacks.free_split
        note = _("A number, or the shares of the OB, as in 60,40") if splits else ""
        self._ask([Field("attacks", _("Attacks"), str(self.first.declaration.attacks), note=note)], command)

    def parry(self, typed: str = "") -> None:
        """Ask for a parry. `typed` is its first digit, if that is what opened the form."""
        fight = self.overview.fight
        names = declarations.joined_names(declarations.able_to_parry(self.combatants) or self.combatants)
        foes = declarations.engaged_foes(fight, self.first)
        points = declarations.declaration_row(fight, self.first).parries[0]
        note = _("Empty: against its target. ←→ chooses another foe.")
        fields = [
            Field("points", _("Parry"), str(points)),
            Field("against", _("Against"), "", {foe.name: foe.name for foe in foes}, note=note),
        ]
        if self.runner.session.is_gm:
            weapons = {weapon.name: weapon.name for foe in foes for weapon in foe.sheet.weapons}
            fields.append(Field("weapon", _("The foe's weapon"), "", weapons))
        self._ask(fields, lambda form: verbs.PARRY(name=names, **form.values), typed)

    def initiative(self) -> None:
        all_have_it = all(combatant.initiative for combatant in self.combatants)
        self.runner.do(verbs.INITIATIVE(name=self.names, has="no" if all_have_it else "yes"))

    def _declare(self, **texts: str) -> None:
        self.runner.do(verbs.DECLARE(name=self.names, **texts))

    def _ask(self, fields: Sequence[Field], command: Callable[[Form], Command], typed: str = "") -> None:
        def submit(form: Form) -> None:
            self.runner.do(command(form), form.close)

        self.runner.app.push_screen(Form(self.title, fields, submit, closes=False, typed=typed))
