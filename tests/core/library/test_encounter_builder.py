import pytest
from attrs import evolve

from tracker.core.base.errors import Invalid
from tracker.core.library.combatants.entries import read_entry
from tracker.core.library.encounter_builder import EncounterBuilder
from tracker.core.library.encounters import EncounterHeading
from tracker.core.library.library import DEMO, Library


def entry(name, **values):
    return read_entry({"name": name, "side": "foes", "hits": 40} | values, None)


def changed(original, **values):
    return original._replace(sheet=evolve(original.sheet, **values))


@pytest.fixture
def builder():
    return EncounterBuilder(Library())


def test_a_character_joins_the_party_and_each_new_encounter(builder):
    builder.add_character(entry("Bera", side="party", player=True))
    later = EncounterBuilder(Library())
    assert later.plan.combatants == builder.plan.combatants == ({"like": "Bera"},)
    assert (builder.unsaved, later.unsaved) == (True, False)


def test_a_member_of_the_party_is_changed_in_the_library_and_is_one_of_a_kind(builder):
    builder.add_character(entry("Bera", side="party", player=True))
    builder.change(0, changed(builder.entries[0], name="Berta", hits=90))
    assert builder.plan.combatants == ({"like": "Berta"},)
    assert [(member.name, member.entry.sheet.hits) for member in Library().bestiary.party()] == [
        ("Berta", 90)
    ]
    with pytest.raises(Invalid, match="only one Berta"):
        builder.change_count(0, 1)


def test_only_what_differs_from_the_library_is_written(builder):
    builder.add_from_library("Orc", 6)
    builder.change(0, changed(builder.entries[0], hits=33))
    assert builder.plan.combatants == ({"like": "Orc", "count": 6, "hits": 33},)


def test_a_value_that_is_cleared_does_not_come_back_from_the_library(builder):
    builder.add_from_library("Orc", 2)
    builder.change(0, changed(builder.entries[0], weapons=()))
    assert (builder.entries[0].sheet.weapons, builder.entries[0].extras.count) == ((), 2)


def test_a_count_stays_above_zero(builder):
    builder.add_new(entry("Hag"), 2)
    builder.change_count(0, -1)
    builder.change_count(0, -1)
    assert builder.entries[0].extras.count == 1
    builder.remove(0)
    assert not builder.entries
    assert not builder.unsaved


def test_sides_are_one_however_they_are_spelled(builder):
    for name, side in (("Hag", "Marsh"), ("Cat", "town"), ("Eel", "marsh")):
        builder.add_new(entry(name, side=side))
    assert builder.sides() == {"Marsh": [0, 2], "town": [1]}


def test_a_refused_change_leaves_the_plan_as_it_was(builder):
    builder.add_from_library("Orc")
    before = builder.plan
    with pytest.raises(Invalid, match="Zzz"):
        builder.add_from_library("Zzz")
    with pytest.raises(Invalid, match="nowhere"):
        builder.set_heading(EncounterHeading(rules="nowhere"))
    with pytest.raises(Invalid, match="needs a title"):
        builder.save("")
    assert builder.plan == before


def test_an_example_is_copied_once_and_then_saved_in_place():
    library = Library()
    builder = EncounterBuilder(library, DEMO)
    path = builder.save(builder.title)
    builder.remove(0)
    assert builder.save(builder.title) == path
    assert list(library.encounters.iterdir()) == [path]
    assert EncounterBuilder(library, path).entries == builder.entries
    assert not builder.unsaved
