"""The forms for a combatant's values, weapons and spells: in a fight, in an encounter or in the library."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from textual.app import App

from tracker.core.base.language import _
from tracker.core.commands import options, verbs
from tracker.core.commands.command import Option, Verb
from tracker.core.fight.conversion import Raw
from tracker.core.fight.sheet import BOOK, Sheet
from tracker.core.fight.sheet_data import sheet_data
from tracker.core.session.suggestions import Suggestions
from tracker.core.text import descriptions
from tracker.ui.modals.choices import Choice
from tracker.ui.modals.fields import Field
from tracker.ui.modals.form import Form
from tracker.ui.sheets import layout as sheet_fields
from tracker.ui.sheets.new_spell import Give, NewSpellForm, SpellKindPicker


class _ItemKind(NamedTuple):
    """Weapons or spells. `focus` names the field at which changing one begins."""

    verb: Verb
    options: Sequence[Option[str]]
    layout: sheet_fields.Layout
    focus: str


_WEAPON = _ItemKind(verbs.WEAPON, options.WEAPON_FIELDS, sheet_fields.WEAPON, "table")
_SPELL = _ItemKind(verbs.SPELL, options.SPELL_FIELDS, sheet_fields.SPELL, "level")


def new_combatant_form(
    suggestions: Suggestions,
    values: Mapping[str, str],
    submit: Callable[[Form], object],
    *,
    closes: bool = True,
) -> Form:
    """Return the form for someone new. It asks how many there are only if `values` has a count."""
    wanted: list[Option[Any]] = [options.NEW_NAME, *options.SHEET]
    if options.COUNT.name in values:
        wanted.append(options.COUNT)
    return Form(
        _("A new combatant"),
        sheet_fields.COMBATANT.fields(suggestions, wanted, dict(values)),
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
        for weapon, values in zip(sheet.weapons, data.get("weapons", ()), strict=True):
            edit = partial(self._edit_item, _WEAPON, values)
            yield Choice(weapon.name, edit, descriptions.weapon_in_brief(weapon))
        for spell, values in zip(sheet.spells, data.get("spells", ()), strict=True):
            edit = partial(self._edit_item, _SPELL, values)
            yield Choice(spell.name, edit, descriptions.spell_in_brief(spell))
        yield Choice(_("Add a weapon"), partial(self._add_item, _WEAPON, _("Add a weapon")))
        yield Choice(_("Add a spell"), self._choose_spell_template)
        for weapon in sheet.weapons:
            if weapon.table != BOOK:
                to_book = verbs.WEAPON(name=sheet.name, item=weapon.name, table=BOOK)
                label = _("Read {weapon} in the book", weapon=weapon.name)
                yield Choice(label, partial(self.give, to_book, None))

    def edit_values(self) -> None:
        wanted = [options.RENAME, *(option for option in options.SHEET if option.name != "weapons")]
        data = sheet_data(self.sheet) | {"rename": self.sheet.name}
        fields = sheet_fields.COMBATANT.fields(self.suggestions, wanted, data)
        self._ask(verbs.SET, _("Values"), fields, "hits")

    def _choose_spell_template(self) -> None:
        def ask(like: str) -> None:
            self.app.push_screen(NewSpellForm(self.suggestions, self.sheet, like, self.give))

        title = _("Add a spell")
        self.app.push_screen(
            SpellKindPicker(f"{self.sheet.name} · {title}", ask, partial(self._add_item, _SPELL, title))
        )

    def _add_item(self, kind: _ItemKind, title: str, name: str = "") -> None:
        fields = kind.layout.fields(self.suggestions, [options.ITEM, *kind.options], {})
        self._ask(kind.verb, title, fields, options.ITEM.name, typed=name)

    def _edit_item(self, kind: _ItemKind, data: Raw) -> None:
        name = data["name"]
        wanted: list[Option[Any]] = [options.RENAME, *kind.options, options.REMOVE]
        fields = kind.layout.fields(self.suggestions, wanted, data | {"rename": name})
        self._ask(kind.verb, name, fields, kind.focus, item=name)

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
