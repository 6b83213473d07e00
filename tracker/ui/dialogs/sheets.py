"""Editing a combatant's values, weapons and spells: in a fight, in an encounter or in the library."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from tracker.base.language import _
from tracker.commands import options as k
from tracker.commands import verbs
from tracker.commands.command import Command, Option, Verb
from tracker.fight.conversion import Raw
from tracker.fight.sheet import BOOK, Sheet
from tracker.fight.sheet_data import as_typed, sheet_data
from tracker.text import descriptions
from tracker.text.words import term
from tracker.ui.dialogs.offers import Offers
from tracker.ui.kit.form import Form
from tracker.ui.kit.picker import Choice
from tracker.ui.kit.stage import Stage

Give = Callable[[Command, Callable[[], None] | None], None]

_VALUES = (k.RENAME, *(key for key in k.SHEET if key.name != "weapons"))


class SheetEditor:
    """Each change is a command for `give`, with what is to follow once that has taken it."""

    def __init__(self, stage: Stage, offers: Offers, sheet: Sheet, give: Give) -> None:
        self.stage, self.offers, self.sheet, self.give = stage, offers, sheet, give

    def choices(self) -> Iterator[Choice]:
        sheet, raw = self.sheet, sheet_data(self.sheet)
        yield Choice(_("Values"), self.edit_values, descriptions.sheet_in_brief(sheet))
        for weapon, values in zip(sheet.weapons, raw.get("weapons", ()), strict=True):
            edit = partial(self._edit_item, verbs.WEAPON, k.WEAPON_FIELDS, values)
            yield Choice(weapon.name, edit, descriptions.weapon_in_brief(weapon))
        for spell, values in zip(sheet.spells, raw.get("spells", ()), strict=True):
            edit = partial(self._edit_item, verbs.SPELL, k.SPELL_FIELDS, values)
            yield Choice(spell.name, edit, descriptions.spell_in_brief(spell))
        yield Choice(_("Add a weapon"), partial(self._ask, verbs.WEAPON, (k.ITEM, *k.WEAPON_FIELDS), {}, 0))
        yield Choice(_("Add a spell"), partial(self._ask, verbs.SPELL, (k.ITEM, *k.SPELL_FIELDS), {}, 0))
        for weapon in (each for each in sheet.weapons if each.table != BOOK):
            in_print = verbs.WEAPON(name=sheet.name, item=weapon.name, table=BOOK)
            yield Choice(_("Read it in the book"), partial(self.give, in_print, None), weapon.name)

    def edit_values(self) -> None:
        self._ask(verbs.SET, _VALUES, sheet_data(self.sheet) | {"rename": self.sheet.name}, 2)

    def _edit_item(self, verb: Verb, keys: Sequence[Option[str]], raw: Raw) -> None:
        self._ask(verb, (k.RENAME, *keys, k.REMOVE), raw | {"rename": raw["name"]}, 1, item=raw["name"])

    def _ask(
        self, verb: Verb, keys: Sequence[Option[Any]], raw: Mapping[str, Any], focus: int, **texts: str
    ) -> None:
        def submit(form: Form) -> None:
            if form.changed:
                self.give(verb(name=self.sheet.name, **texts, **form.changed), form.close)
            else:
                form.close()

        fields = [self.offers.field(key, as_typed(raw.get(key.name, ""))) for key in keys]
        items = {
            each.name: each for each in (self.sheet.weapons if verb is verbs.WEAPON else self.sheet.spells)
        }
        subject = self.sheet if verb is verbs.SET else items.get(texts.get("item", ""))
        for field in fields:
            if isinstance(default := getattr(subject, field.name, None), int | str):
                field.default = term(as_typed(default))
        title = " · ".join([self.sheet.name, texts.get("item") or _(verb.help)])
        self.stage.open(Form(self.stage, title, fields, submit, keys[focus].name, closes=False))
