"""Who stands where, and whom a front rank holds."""

import pytest

from tests.support.fights import LIBRARY, Game
from tracker.core.fight import places
from tracker.core.library.encounters import encounter_from, opening_of


@pytest.fixture
def game():
    """One fighter before a mage, and three wolves, apart from everyone else."""
    game = Game()
    game.do(
        "remove *",
        "add Guard hits=50 side=party weapons=mace:60",
        "add Mage hits=30 side=party",
        "add Wolf count=3 hits=30 side=wolves weapons=mace:40",
    )
    return game


def obstacles(game, target):
    return [places.obstacle(game.fight, game.one(f"Wolf {n}"), game.one(target)) for n in (1, 2, 3)]


def test_one_fighter_holds_two_and_the_third_gets_round(game):
    assert obstacles(game, "Mage") == ["held"] * 3
    game.do("declare wolf* target=Mage")
    assert obstacles(game, "Mage") == ["held", "held", ""]
    game.do("declare wolf2,wolf3 target=Guard")
    assert obstacles(game, "Mage") == ["", "held", "held"]


@pytest.mark.parametrize(
    "line",
    [
        "wound Guard prone",
        "wound Guard 1np",
        "set Guard away=10",
        "set wolves hidden=yes",
        "set wolves away=-20",
    ],
)
def test_nobody_is_held_without_a_guard_or_from_hiding_or_from_behind(game, line):
    game.do(line)
    assert obstacles(game, "Mage") == [""] * 3


def test_a_narrow_place_has_room_for_few_and_no_way_round(game):
    game.do("fight width=2", "declare wolf* target=Guard")
    assert obstacles(game, "Guard") == ["", "", "no-room"]
    assert obstacles(game, "Mage") == ["held"] * 3
    assert game.do("attack wolf1 Mage roll=10")["remarks"] == ("past-front",)
    assert game.do("attack wolf3 roll=10")["remarks"] == ("no-room",)


def test_an_encounters_distance_places_the_foes_who_have_no_place_of_their_own():
    sheets = [
        {"name": "Orc", "side": "orcs"},
        {"name": "Spy", "side": "orcs", "away": 0},
        {"name": "Hero", "side": "party", "player": True},
        {"name": "Dog", "side": "party"},
    ]
    raw = {"distance": 80, "width": 2, "combatant": [sheet | {"hits": 20} for sheet in sheets]}
    opening = opening_of(encounter_from(raw, None, LIBRARY))
    assert [one.away for one in opening.combatants] == [80, 0, 0, 0]
    assert opening.setup.width == 2


@pytest.mark.parametrize(
    ("before", "targets"),
    [
        ("declare wolf* target=Mage", ["Guard", "Guard", "Mage"]),
        ("declare wolf* target=Guard", ["Guard", "Guard", "Mage"]),
        ("fight width=2", ["Guard", "Guard", "Guard"]),
        ("set Mage rank=front", ["Guard", "Mage", "Guard"]),
        ("set Guard away=-900", ["Mage", "Mage", "Mage"]),
        ("set wolf* away=900", ["Guard", "Guard", "Guard"]),
    ],
)
def test_sharing_out_keeps_to_ranks_and_distance(game, before, targets):
    game.do(before, "declare wolf* spread=yes")
    assert [game.show(f"Wolf {n}")["target"] for n in (1, 2, 3)] == targets
