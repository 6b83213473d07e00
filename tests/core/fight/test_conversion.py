import pytest
from attrs import Factory, frozen

from tracker.core.base.errors import Invalid
from tracker.core.base.limits import Name, Share
from tracker.core.commands.verbs import parse_command
from tracker.core.fight.conversion import refusal, structure, unstructure
from tracker.core.fight.sheet_data import read_sheet_data
from tracker.core.rules.terms import Kind
from tracker.core.rules.wounds import UNHURT, Wound


@frozen
class Trap:
    name: Name
    chance: Share = 50
    well_hidden: bool = False
    kind: Kind = "melee"
    wound: Wound = UNHURT


@frozen
class Room:
    traps: tuple[Trap, ...] = ()
    doors: dict[Name, int] = Factory(dict)


def mistakes(raw):
    with pytest.raises(Invalid) as caught:
        structure(raw, Room, "room.toml")
    return [mistake.removeprefix("room.toml: ") for mistake in caught.value.mistakes]


def test_keys_and_values_are_read_as_people_type_them_and_written_without_defaults():
    typed = {"Name": "Pit", "chance": "50", "Well-Hidden": "ja", "kind": "Missile", "wound": "5H"}
    room = structure({"TRAPS": [typed]}, Room)
    assert room == Room((Trap("Pit", 50, True, "missile", Wound(hits=5)),))
    written = {"name": "Pit", "well_hidden": True, "kind": "missile", "wound": "+5h"}
    assert unstructure(room) == {"traps": (written,)}


def test_no_value_is_guessed():
    assert structure({"name": "Pit", "well_hidden": "false"}, Trap).well_hidden is False
    assert mistakes({"traps": "Pit", "doors": {"north": 12.9, "south": True}}) == [
        "traps: “Pit” is not a list. Put it in square brackets.",
        "doors.north: “12.9” is not a whole number. The nearest is 13.",
        "doors.south: “True” is not a whole number.",
    ]


def test_every_mistake_is_reported_with_its_place():
    traps = [{"name": "Pit", "chanse": 1, "Chance": 101}, {}, 3, {"name": "a", "Name": "b"}]
    assert mistakes({"Traps": traps, "doors": []}) == [
        "traps.Pit: Unknown key “chanse”. Did you mean “chance”?",
        "traps.Pit.chance: 101 is not between 0 and 100. The nearest is 100.",
        "traps.2.name: This is missing.",
        "traps.3: “3” is not a table of keys and values.",
        "traps.a: The key “name” is given twice.",
        "doors: “[]” is not a table of keys and values.",
    ]


def test_a_refusal_holds_its_mistakes_as_data():
    assert Invalid("one\nmistake").mistakes == ("one\nmistake",)
    assert str(refusal(["a", "b"], "file")) == "file: a\nfile: b"
    assert refusal(["a"] * 42).mistakes[39:] == ("a", "… and 2 more.")


def test_a_mistake_knows_the_path_of_its_key():
    with pytest.raises(Invalid) as in_sheet:
        read_sheet_data({"name": "Orc", "hits": "x", "weapons": "mace:y"}, None)
    with pytest.raises(Invalid) as in_command:
        parse_command("attack Orc mod=x")
    found = {mistake.path: mistake for caught in (in_sheet, in_command) for mistake in caught.value.mistakes}
    assert found["hits",].reason == found["mod",].reason == "“x” is not a whole number."
    assert found["weapons", "mace", "ob"] == "weapons.mace.ob: “y” is not a whole number."
