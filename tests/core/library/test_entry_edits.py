import pytest

from tracker.core.base.errors import Invalid
from tracker.core.commands import options
from tracker.core.commands.verbs import parse_command
from tracker.core.fight.state import Setup
from tracker.core.library.combatants.entries import EntryExtras
from tracker.core.library.entry_edits import EntryEditing, with_typed_wounds
from tracker.core.library.library import Library

BERA = {"name": "Bera", "side": "party", "hits": "100", "weapons": "broadsword 90"}


@pytest.fixture
def editing():
    return EntryEditing(Library(), Setup())


def test_commands_change_an_entry_as_they_do_a_combatant(editing):
    entry = with_typed_wounds(editing.created(BERA), {"wounds": "12h"})
    for line in ("set Bera db=25", "weapon Bera dagger ob=40", "spell Bera Light level=3"):
        entry = editing.changed(entry, parse_command(line))
    assert (entry.sheet.db, entry.sheet.spells[0].level, entry.extras.wounds.hits) == (25, 3, 12)
    assert list(editing.suggestions(entry).values(options.WEAPON)) == ["broadsword", "dagger"]


def test_a_weapon_needs_a_table_that_exists(editing):
    with pytest.raises(Invalid, match="no attack table"):
        editing.created(BERA | {"weapons": "spoon 5"})


def test_what_is_carried_is_cleared_by_leaving_it_out(editing):
    entry = editing.created(BERA)._replace(extras=EntryExtras(count=2, power_spent=4))
    assert with_typed_wounds(entry, {}).extras == EntryExtras(count=2)
