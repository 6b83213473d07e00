import pytest

from tracker.core.commands import options
from tracker.core.fight.state import Setup
from tracker.core.library.library import Library
from tracker.core.session.entry_editing import EntryEditing
from tracker.ui.sheets.layout import COMBATANT, SPELL, WEAPON


def fields(layout, wanted, **data):
    suggestions = EntryEditing(Library(), Setup()).suggestions()
    return {field.name: field for field in layout.fields(suggestions, wanted, data)}


@pytest.mark.parametrize(
    ("layout", "wanted"),
    [
        (COMBATANT, (options.NEW_NAME, options.RENAME, options.COUNT, *options.SHEET)),
        (WEAPON, (options.ITEM, options.RENAME, options.REMOVE, *options.WEAPON_FIELDS)),
        (SPELL, (options.ITEM, options.RENAME, options.REMOVE, *options.SPELL_FIELDS)),
    ],
)
def test_every_option_has_its_place_in_the_form(layout, wanted):
    assert fields(layout, wanted).keys() == {option.name for option in wanted}


def test_a_character_begins_with_what_is_needed():
    names = list(fields(COMBATANT, (options.NEW_NAME, *options.SHEET)))
    assert names[:6] == ["name", "level", "hits", "at", "db", "weapons"]


def test_a_default_is_what_an_emptied_field_becomes():
    values = fields(COMBATANT, options.SHEET, move=80)
    assert (values["move"].text, values["move"].default, values["leader"].default) == ("80", "50", "no")
    assert fields(WEAPON, options.WEAPON_FIELDS)["kind"].default == "by its table"
    assert fields(WEAPON, options.WEAPON_FIELDS, table="long-bow")["kind"].default == "missile"
    assert fields(SPELL, options.SPELL_FIELDS)["haste"].default == "1"
