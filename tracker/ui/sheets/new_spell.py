"""Choosing the kind of a new spell, and the short form for it."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count

from tracker.core.base.errors import Invalid, Mistake
from tracker.core.base.language import N_, _
from tracker.core.base.strings import folded
from tracker.core.commands import options, verbs
from tracker.core.commands.command import Command
from tracker.core.fight.conversion import structure
from tracker.core.fight.effect_names import preset_influence
from tracker.core.fight.sheet import BOOK, Sheet, Spell
from tracker.core.fight.sheet_data import OF_THE_RULESET, as_typed, with_ruleset_values
from tracker.core.fight.spell_templates import OF_THE_WEAPON, SPELL_TEMPLATES
from tracker.core.library.suggestions import Suggestions
from tracker.core.rules.keys import keys_of
from tracker.core.tables.builtin.registry import weapon_defaults
from tracker.core.tables.weapon_names import weapon_label
from tracker.ui.modals.fields import Field, option_field
from tracker.ui.modals.form import Form
from tracker.ui.modals.picker import Choice, Picker

Give = Callable[[Command, Callable[[], None] | None], object]

_NOTES = {
    "level": N_("Also its cost in power points"),
    "stars": N_("With two or three it is as quick as melee"),
    "rounds": N_("How long the effect lasts"),
    "haste": N_("2 for double and 3 for triple haste"),
    "ob": N_("Added to the target's OB"),
    "db": N_("Added to the target's DB"),
    "wound": N_("The wound that it inflicts, as in 2st or 1d10 1st"),
}
_HEALING_NOTES = {
    "": N_("The hits, as in 20, 3d10 or 2d10+5"),
    "bl": N_("The bleeding in hits a round, as in 3 or 1d5"),
    "st": N_("The rounds of stun, as in 3 or 1d5"),
}


class SpellKindPicker(Picker):
    """The list of the kinds of spell. A text that matches none becomes the name of another spell."""

    def __init__(self, title: str, of_kind: Callable[[str], object], other: Callable[[str], object]) -> None:
        kinds = [
            Choice(_(template.label), partial(of_kind, like), _(template.summary))
            for like, template in SPELL_TEMPLATES.items()
        ]
        self._other = other
        super().__init__(title, [*kinds, self._another("")])

    def _another(self, name: str) -> Choice:
        return Choice(_("Another spell"), partial(self._other, name), name or _("the form with every field"))

    def narrowed(self, text: str) -> list[Choice]:
        return super().narrowed(text) or [self._another(text.strip())]


class NewSpellForm(Form):
    """The short form for a spell. It asks for what the template leaves open, and for missing power points."""

    def __init__(self, suggestions: Suggestions, sheet: Sheet, like: str, give: Give) -> None:
        self._suggestions, self._sheet, self._like, self._give = suggestions, sheet, like, give
        self._template = template = SPELL_TEMPLATES[like]
        fields = [self._field(name) for name in template.asks]
        name = _("as the table") if template.attacks else self._free_name(_(template.label))
        fields.append(Field("name", _("Name"), default=name))
        if sheet.power_points is None:
            option, note = options.CASTERS_POWER, _("All that {who} has", who=sheet.name)
            fields.append(Field(option.name, _(option.label), default=_("not counted"), note=note))
        super().__init__(f"{sheet.name} · {_(template.label)}", [*fields, *self._casting_fields()])

    def _casting_fields(self) -> Iterator[Field]:
        """Yield the rounds to prepare and the chance of failure, each with what it is if left empty."""
        values = self._template.values
        plain = structure(
            {"name": "?"} | {key: values[key] for key in values.keys() & {"kind", "stars"}}, Spell
        )
        usual = with_ruleset_values(self._suggestions.fight.rules, plain)
        for key in keys_of(Spell):
            if key.name in OF_THE_RULESET:
                by_table = self._template.attacks and key.name in OF_THE_WEAPON
                default = _("by its table") if by_table else str(getattr(usual, key.name))
                yield Field(key.name, _(key.label), note=_(key.note), default=default)

    def _field(self, name: str) -> Field:
        template = self._template
        if name == "table":
            usual = str(template.values[name])
            return Field(name, _("Table"), "", self._tables(usual), fixed=True, default=weapon_label(usual))
        field = option_field(self._suggestions, verbs.SPELL.option(name))
        if template.attacks and name == "ob":
            known = (
                str(weapon.ob) for weapon in self._sheet.weapons if weapon.table == template.values["table"]
            )
            field.note, field.default = _("The OB with which the spell attacks"), next(known, _("required"))
            return field
        effect = preset_influence(self._suggestions.fight.rules, str(template.values.get("effect", "")))
        field.default = as_typed(template.values.get(name) or getattr(effect, name))
        field.note = _(_HEALING_NOTES[template.unit] if name == "heal" else _NOTES[name])
        return field

    def _tables(self, usual: str) -> dict[str, str]:
        """Return the tables of the same sort as the usual one, and then the group's own and the book."""

        def sort_of(table: str) -> tuple[str, bool] | None:
            defaults = weapon_defaults(table)
            return (defaults.kind, defaults.single_target) if defaults else None

        known = self._suggestions.values(options.SPELL_TABLE)
        tables = [table for sort in (sort_of(usual), None) for table in known if sort_of(table) == sort]
        return {table: weapon_label(table) for table in tables}

    def _free_name(self, name: str, *, for_a_weapon_too: bool = False) -> str:
        taken = {folded(item.name) for item in self._sheet.spells}
        taken |= {folded(item.name) for item in self._sheet.weapons if for_a_weapon_too}
        names = (name if n == 1 else f"{name} {n}" for n in count(1))
        return next(name for name in names if folded(name) not in taken)

    def accept(self) -> None:
        values = self.values
        table = values.get("table", str(self._template.values.get("table", BOOK)))
        label = _(self._template.label) if table == BOOK else weapon_label(table).capitalize()
        name = values.pop("name", "") or self._free_name(label, for_a_weapon_too="ob" in values)
        try:
            command = verbs.SPELL(name=self._sheet.name, item=name, like=self._like, **values)
        except Invalid as error:  # the command calls the spell's name `item`
            raise Invalid(*(Mistake(mistake.reason, ("name",)) for mistake in error.mistakes)) from None
        self._give(command, self.close)
