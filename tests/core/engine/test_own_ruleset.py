"""The manual's example of a group's own ruleset, in play."""

import re

import pytest

from tests.support.fights import Game
from tests.support.paths import DOCS
from tracker.core.base.errors import Illegal

MANUAL = DOCS / "rules.md"


@pytest.fixture
def ruleset_file(tmp_path):
    path = tmp_path / "ours.toml"
    path.write_text(re.search(r"```toml\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.S)[1])
    return path


@pytest.fixture
def game(ruleset_file):
    game = Game()
    game.do(f'fight rules="{ruleset_file}"')
    return game


@pytest.mark.parametrize(("was", "ob"), [("hold", 70), ("spell", 40)])
def test_own_penalties_for_a_change_of_action(game, was, ob):
    assert game.do(f"declare Bera {was}", "next", "declare Bera melee", "attack Bera Orc roll=4")["ob"] == ob


@pytest.mark.parametrize(
    ("keys", "ob", "db"),
    [
        ("with=high-ground,charge", 130, 30),
        ("with=high-ground position=flank", 115, 30),
        ("despite=dusk", 100, 40),
    ],
)
def test_own_modifiers(game, keys, ob, db):
    attack = game.do(f"attack Bera Orc roll=4 {keys}")
    assert (attack["ob"], attack["db"]) == (ob, db)


def test_modifiers_exclude_each_other_and_keep_to_their_kinds(game):
    assert "Only one" in game.refused("attack Bera Orc despite=dusk,darkness", Illegal)
    assert "high-ground" in game.refused("attack Ylva Orc with=high-ground")


def test_a_fight_keeps_its_ruleset_until_told(game, ruleset_file):
    ruleset_file.write_text('extends = "house"\n[size]\nreduce_hits = true\n')
    assert game.do("attack Bera Giant roll=50")["hits"] == 25
    game.do(f'fight rules="{ruleset_file}"')
    assert [game.do(f"attack Bera {foe} roll=50")["hits"] for foe in ("Giant", "Dragon", "Dummy")] == [
        18,
        12,
        25,
    ]
