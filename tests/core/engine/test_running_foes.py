"""Surprising a side, reinforcements, ranges of hits, aliases, and what ends an effect."""

import pytest

from tests.support.fights import LIBRARY, Game
from tests.support.secrets import output
from tracker.core.base.errors import Illegal, Invalid
from tracker.core.library.encounters import load_encounter, opening_of
from tracker.core.session.seating import seat_of
from tracker.core.text.player_log import PlayerLog

MISS = "roll=20 mod=-200"


@pytest.fixture
def game():
    return Game("skirmish")


def test_a_surprised_side_loses_the_round_and_is_easier_to_hit(game):
    game.do("surprise foes")
    assert "surprised" in game.refused("attack Orc Bera", Illegal)
    assert [game.do(f"attack Bera Orc roll=5 {more}")["ob"] for more in ("", "surprise=0")] == [120, 100]
    game.do("next round")
    assert game.do("attack Bera Orc roll=5")["ob"] == 100


def test_reinforcements_come_without_their_players_and_count_rounds_from_now(game):
    names = game.do("next round", "reinforce ambush-at-the-ford side=foes")["names"]
    assert len(names) == 10
    assert game.fight.sides == ["party", "foes"]
    assert game.one("Troll").sheet.arrives == 4


def test_copies_get_their_own_hits(game, tmp_path):
    game.do("add Guard count=30 hits=40-42")
    (path := tmp_path / "guards.toml").write_text('[[combatant]]\nlike = "Guard"\ncount = 30\nhits = "40–42"')
    for combatants in (
        list(game.fight.combatants)[4:],
        opening_of(load_encounter(path, LIBRARY), 1).combatants,
    ):
        assert {one.sheet.hits for one in combatants} == {40, 41, 42}
    assert "lesser number comes first" in game.refused("set Orc hits=60-40", Invalid)


def test_the_true_name_behind_an_alias_is_a_secret():
    outputs = []
    for name in ("Vampire", "Werewolf"):
        game = Game("skirmish")
        game.do(f"add {name} like=Orc count=2 alias=Monk", f"attack {name}1 Bera roll=90", "next round")
        seat = seat_of(game.fight, "Bera")
        game.history.append(game.decide("declare Bera target=monk2", seat))
        assert "Nobody is called" in game.refused(f"declare Bera target={name}1", seat=seat)
        game.do("attack Bera roll=90 wound=dead", "next round")
        assert "Monk 2 is out" in game.refused("declare Bera target=monk2", seat=seat)
        outputs.append(output(game, seat)[:3])
    assert outputs[0] == outputs[1]
    game.do("set Werewolf1 alias=")
    assert PlayerLog(game.history, seat)[-1].sentences == ["Monk 1 turns out to be Werewolf 1."]


def test_an_effect_lasts_until_someone_has_acted(game):
    game.do("effect Bera Feint ob=20 until=Orc", "next round")
    assert game.do("attack Bera Orc roll=5")["ob"] == 120
    assert "Feint ends for Bera." in game.told(f"attack Orc Bera {MISS}")
    game.do("void 4")
    assert game.show("Bera")["effects"]


def test_a_sustained_spell_and_a_summoned_creature_end_with_their_caster(game):
    game.do("cast Mage Ward targets=Orc db=10 sustained=yes", "add Wolf caster=Mage", "next round")
    told = game.told("wound Mage out")
    assert "Ward ends for Orc." in told
    assert "Wolf is gone." in told
    assert [one["name"] for one in game.show()["combatants"]] == ["Bera", "Ylva", "Orc", "Mage"]


def test_a_summoned_creature_leaves_when_its_rounds_are_over(game):
    game.do("add Wolf rounds=2", "next round")
    assert game.one("Wolf").fighting
    assert "Wolf is gone." in game.told("next round")


def test_a_stunned_caster_may_relieve_only_its_own_stun(game):
    game.do("spell Mage Clear heal=3st", "spell Mage Mend heal=9h", "wound Mage,Orc 2st")
    for line in ("cast Mage Clear targets=Orc", "cast Mage Mend targets=Mage"):
        assert "stunned" in game.refused(line, Illegal)
    game.do("auto", "next")
    assert game.show()["waiting"]
    assert {"group": 4, "name": "Mage"} in game.show()["order"]
    game.do("cast Mage")
    assert game.show("Mage")["stunned"] == 0
