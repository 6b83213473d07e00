"""All of one combatant, and the way to change each part: values, weapons, spells, wounds and effects."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from tracker.base.language import _
from tracker.base.shapes import Raw
from tracker.fight import keys as k
from tracker.fight import verbs
from tracker.fight.commands import Key, Verb
from tracker.fight.sheet import BOOK
from tracker.fight.sheets import as_typed, written
from tracker.fight.state import Combatant
from tracker.fight.wounding import open_injuries
from tracker.tables.prose import location_name
from tracker.text import plans
from tracker.text.words import wound_in_words
from tracker.ui.clerk import Clerk
from tracker.ui.dialogs.commanding import ChangeForm, CommandForm
from tracker.ui.kit.picker import Choice, Picker

_VALUES = (k.RENAME, *(key for key in k.SHEET if key.name != "weapons"))


def edit_values(clerk: Clerk, one: Combatant) -> None:
    values = _texts(written(one.sheet), _VALUES) | {"name": one.name, "rename": one.name}
    clerk.stage.open(ChangeForm(clerk, verbs.SET, values, _VALUES, focus="hits"))


def show_details(clerk: Clerk, one: Combatant) -> None:
    choices = [*_wounds(clerk, one), *_sheet(clerk, one)]
    clerk.stage.open(Picker(clerk.stage, one.name, choices))


def _wounds(clerk: Clerk, one: Combatant) -> Iterator[Choice]:
    for number, injury in enumerate(open_injuries(one), 1):
        values = {"name": one.name, "wound": str(number), "shorthand": "all"}
        intro = wound_in_words(injury.wound) + f"  ({injury.wound})"
        form = partial(CommandForm, clerk, verbs.HEAL, values, (k.CURE, k.BY), focus="shorthand", intro=intro)
        where = [location_name(injury.location)] if injury.location else []
        detail = " · ".join([wound_in_words(injury.wound), *where, _("Round {n}", n=injury.round)])
        yield Choice(_("Treat wound {n}", n=number), _opener(clerk, form), detail)
    for effect in one.effects:
        end = verbs.EFFECT(name=one.name, label=effect.label, end="yes")
        yield Choice(_("End an effect"), partial(clerk.do, end), plans.effect_in_full(effect))


def _sheet(clerk: Clerk, one: Combatant) -> Iterator[Choice]:
    sheet, raw = one.sheet, written(one.sheet)
    yield Choice(_("Values"), partial(edit_values, clerk, one), plans.sheet_in_brief(sheet))
    for weapon, values in zip(sheet.weapons, raw.get("weapons", ()), strict=True):
        form = partial(_item_form, clerk, verbs.WEAPON, one, values, k.WEAPON_FIELDS)
        yield Choice(weapon.name, _opener(clerk, form), plans.weapon_in_brief(weapon))
    for spell, values in zip(sheet.spells, raw.get("spells", ()), strict=True):
        form = partial(_item_form, clerk, verbs.SPELL, one, values, k.SPELL_FIELDS)
        yield Choice(spell.name, _opener(clerk, form), plans.spell_in_brief(spell))
    for verb, label, keys in (
        (verbs.WEAPON, _("Add a weapon"), k.WEAPON_FIELDS),
        (verbs.SPELL, _("Add a spell"), k.SPELL_FIELDS),
    ):
        yield Choice(
            label, _opener(clerk, partial(CommandForm, clerk, verb, {"name": one.name}, (k.ITEM, *keys)))
        )
    for weapon in (each for each in sheet.weapons if each.table != BOOK):
        in_print = verbs.WEAPON(name=one.name, item=weapon.name, table=BOOK)
        yield Choice(_("Read it in the book"), partial(clerk.do, in_print), weapon.name)
    yield Choice(_("Remove from the fight"), partial(clerk.do, verbs.REMOVE(name=one.name)))


def _item_form(clerk: Clerk, verb: Verb, one: Combatant, raw: Raw, keys: Sequence[Key[str]]) -> ChangeForm:
    values = _texts(raw, keys) | {"name": one.name, "item": raw["name"], "rename": raw["name"]}
    return ChangeForm(clerk, verb, values, (k.RENAME, *keys, k.REMOVE), focus=keys[0].name)


def _texts(raw: Raw, keys: Sequence[Key[str]]) -> dict[str, str]:
    return {key.name: as_typed(raw[key.name]) for key in keys if key.name in raw}


def _opener(clerk: Clerk, form: Callable[[], CommandForm]) -> Callable[[], None]:
    return lambda: clerk.stage.open(form())
