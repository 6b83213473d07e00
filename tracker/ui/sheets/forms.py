"""The forms for a combatant's values, weapons, spells and items: in a fight, an encounter or the library."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from textual.app import App

from tracker.core.base.language import _
from tracker.core.commands import options, verbs
from tracker.core.commands.command import Option, Verb
from tracker.core.fight.conversion import Raw
from tracker.core.fight.effect_names import preset_influence
from tracker.core.fight.sheet import BOOK, ESSENTIALS, Item, Sheet, Spell, Weapon
from tracker.core.fight.sheet_data import as_typed, sheet_data, with_table_defaults
from tracker.core.fight.spell_templates import OF_THE_WEAPON
from tracker.core.library.suggestions import Suggestions
from tracker.core.rules.keys import keys_of
from tracker.core.text import descriptions
from tracker.core.text.words import term
from tracker.ui.modals.choices import Choice
from tracker.ui.modals.fields import Field, option_field
from tracker.ui.modals.form import Form
from tracker.ui.sheets.new_spell import Give, NewSpellForm, SpellKindPicker

# The class of the entries in each list that a verb edits
_ITEMS: dict[Verb, type] = {verbs.WEAPON: Weapon, verbs.SPELL: Spell, verbs.ITEM: Item}


def key_fields(cls: type, verb: Verb, suggestions: Suggestions, data: Raw) -> list[Field]:
    """Return a field for each key of the class, filled from the data. The verb is the one that sets them."""
    supplied = with_table_defaults({"table": data["table"]}) if data.get("table") else {}
    # An emptied value of an effect is that of the ruleset's effect of the same name.
    preset = preset_influence(suggestions.fight.rules, data["effect"]) if "effect" in data else None
    fields = []
    for key in sorted(keys_of(cls), key=lambda key: key.group != ESSENTIALS):
        field = option_field(suggestions, verb.option(key.name), as_typed(data.get(key.name, "")))
        field.group, field.note, field.default = _(key.group), _(key.note), _(key.when_empty)
        if key.name in supplied.keys() - {"table"}:
            field.default = term(as_typed(supplied[key.name]))
        elif isinstance(key.default, int | str) and not key.when_empty:
            field.default = term(as_typed(getattr(preset, key.name, key.default)))
        fields.append(field)
    return fields


def _essential(option: Option[Any], value: str = "", *, note: str = "", default: str = "") -> Field:
    return Field(option.name, _(option.label), value, group=_(ESSENTIALS), note=note, default=default)


def new_combatant_form(
    suggestions: Suggestions,
    values: Mapping[str, str],
    submit: Callable[[Form], object],
    *,
    closes: bool = True,
) -> Form:
    """Return the form for someone new. It asks how many there are only if `values` has a count."""
    fields = [_essential(options.NEW_NAME, values.get("name", ""), default=_("required"))]
    fields += key_fields(Sheet, verbs.SET, suggestions, dict(values))
    if "count" in values:
        count = _essential(options.COUNT, values["count"], note=_("Several are numbered"))
        fields.insert(sum(field.group == count.group for field in fields), count)
    return Form(
        _("A new combatant"),
        fields,
        submit,
        focus="hits" if values.get("name") else "name",
        intro=_("A name, hits, AT, DB and a weapon are enough."),
        closes=closes,
    )


class SheetEditor:
    """Turns each change to a sheet into a command for `give`, with what to do once that has succeeded."""

    def __init__(self, app: App[Any], suggestions: Suggestions, sheet: Sheet, give: Give) -> None:
        self.app, self.suggestions, self.sheet, self.give = app, suggestions, sheet, give

    def choices(self) -> Iterator[Choice]:
        """Yield all that can be changed, for a picker."""
        sheet, data = self.sheet, sheet_data(self.sheet)
        yield Choice(_("Values"), self.edit_values, descriptions.sheet_in_brief(sheet))
        weapons = {values["name"]: values for values in data.get("weapons", ())}
        for weapon in sheet.arms:
            edit = partial(self._edit_item, verbs.WEAPON, weapons[weapon.name])
            yield Choice(weapon.name, edit, descriptions.weapon_in_brief(weapon))
        for spell, values in zip(sheet.spells, data.get("spells", ()), strict=True):
            edit = partial(self._edit_item, verbs.SPELL, values, weapons.get(values.get("weapon")))
            yield Choice(spell.name, edit, descriptions.spell_in_brief(spell, sheet))
        for item, values in zip(sheet.items, data.get("items", ()), strict=True):
            edit = partial(self._edit_item, verbs.ITEM, {"count": item.count} | values)
            yield Choice(item.name, edit, descriptions.item_in_brief(item))
        yield Choice(_("Add a weapon"), partial(self._add_item, verbs.WEAPON, _("Add a weapon")))
        yield Choice(_("Add a spell"), self._choose_spell_template)
        add_item = partial(self._add_item, verbs.ITEM, _("Add an item"))
        yield Choice(_("Add an item"), add_item, _("a herb, a potion or the like"))
        spell_names = {spell.weapon: spell.name for spell in sheet.spells}
        for weapon in sheet.weapons:
            if weapon.table != BOOK:
                to_book = verbs.WEAPON(name=sheet.name, item=weapon.name, table=BOOK)
                label = _("Read {weapon} in the book", weapon=spell_names.get(weapon.id, weapon.name))
                yield Choice(label, partial(self.give, to_book, None))

    def edit_values(self) -> None:
        data = sheet_data(self.sheet) | {"weapons": ""}  # each weapon has a form of its own
        fields = [
            field for field in key_fields(Sheet, verbs.SET, self.suggestions, data) if field.name != "weapons"
        ]
        self._ask(verbs.SET, _("Values"), [_essential(options.RENAME, self.sheet.name), *fields], "hits")

    def _choose_spell_template(self) -> None:
        def ask(like: str) -> None:
            self.app.push_screen(NewSpellForm(self.suggestions, self.sheet, like, self.give))

        title = _("Add a spell")
        self.app.push_screen(
            SpellKindPicker(f"{self.sheet.name} · {title}", ask, partial(self._add_item, verbs.SPELL, title))
        )

    def _add_item(self, verb: Verb, title: str, name: str = "") -> None:
        fields = [_essential(options.ITEM), *key_fields(_ITEMS[verb], verb, self.suggestions, {})]
        self._ask(verb, title, fields, options.ITEM.name, typed=name)

    def _edit_item(self, verb: Verb, data: Raw, weapon: Raw | None = None) -> None:
        name, fields = data["name"], key_fields(_ITEMS[verb], verb, self.suggestions, data)
        if weapon:
            fields = self._with_attack(fields, weapon)
        remove = option_field(self.suggestions, options.REMOVE)
        remove.group, remove.default = _("No longer needed"), _("no")
        self._ask(verb, name, [_essential(options.RENAME, name), *fields, remove], fields[0].name, item=name)

    def _with_attack(self, fields: list[Field], weapon: Raw) -> list[Field]:
        """Return a bolt's or a ball's fields, which begin with those of the weapon that it attacks with."""
        theirs = {field.name: field for field in key_fields(Weapon, verbs.WEAPON, self.suggestions, weapon)}
        for name, weapons_name in OF_THE_WEAPON.items():
            theirs[weapons_name].name, theirs[weapons_name].group = name, _(ESSENTIALS)
        theirs["fumble"].label = _(verbs.SPELL.option("failure").label)
        for field in fields:
            if field.name == "ob":
                field.name, field.label = options.EFFECT_OB.name, _(options.EFFECT_OB.label)
        own = [field for field in fields if field.name not in ("weapon", *OF_THE_WEAPON)]
        return [*(theirs[name] for name in OF_THE_WEAPON.values()), *own]

    def _ask(
        self, verb: Verb, title: str, fields: Sequence[Field], focus: str, *, typed: str = "", **texts: str
    ) -> None:
        def submit(form: Form) -> None:
            if form.changed:
                self.give(verb(name=self.sheet.name, **texts, **form.changed), form.close)
            else:
                form.close()

        self.app.push_screen(
            Form(f"{self.sheet.name} · {title}", fields, submit, focus=focus, closes=False, typed=typed)
        )
