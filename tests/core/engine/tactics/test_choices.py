"""What each kind of tactics declares."""

from collections import Counter

import pytest

from tests.support.fights import LIBRARY, Game, ruleset
from tracker.core.base.errors import Invalid
from tracker.core.engine.tactics.acting import next_command
from tracker.core.engine.tactics.kinds import kind_of
from tracker.core.fight import order
from tracker.core.rules.tactics import DEFAULT_TACTICS, AutoRules

MISS = "roll=20 mod=-200"


@pytest.fixture
def game():
    return Game("skirmish")


def plan(game, name):
    shown = game.show(name)
    return shown["action"], shown["target"], sum(parry["points"] for parry in shown["parries"])


def test_a_save_without_tactics_gets_those_of_the_house_rules():
    assert (ruleset().tactics, ruleset().auto) == (DEFAULT_TACTICS, AutoRules())


def test_every_built_in_creature_has_fitting_tactics():
    kinds = {sheet.name: kind_of(ruleset(), sheet) for sheet in LIBRARY.creatures()}
    names = {kind: {name for name in kinds if kinds[name] == kind} for kind in DEFAULT_TACTICS}
    assert names["caster"] == {"Hedge wizard"}
    assert names["skirmisher"] == {"Imp", "Orc archer"}
    assert names["pack"] == {"Ghoul", "Giant rat", "Giant spider", "Goblin", "Wolf"}
    assert names["soldier"] == {"Bandit", "Guard", "Knight", "Orc", "Orc chief"}


def test_auto_leaves_the_players_alone_and_one_undo_takes_it_back(game):
    game.do("set Ylva rank=front")
    before = game.fight
    assert "the fewest attackers" in game.told("auto")
    assert {plan(game, name)[1] for name in ("Orc", "Mage")} == {"Bera", "Ylva"}
    assert game.show("Bera")["target"] is None
    game.do("undo")
    assert game.fight == before


def parry_of(game, *lines):
    """The Orc's parry, once Bera has struck it."""
    game.do(*lines, f"attack Bera Orc {MISS}", "next round", "auto")
    assert plan(game, "Orc")[:2] == ("melee", "Bera")
    return plan(game, "Orc")[2]


def test_it_strikes_back_and_parries_the_more_the_more_it_minds_being_hurt():
    brute, pack, skirmisher = (
        parry_of(Game("skirmish"), f"set Orc tactics={kind}") for kind in ("brute", "pack", "skirmisher")
    )
    assert 0 == brute <= pack < skirmisher


def test_one_who_is_stunned_parries_with_all_that_it_may(game):
    assert parry_of(game, "set Orc tactics=brute", "wound Orc 3st") == 30


def test_nothing_is_held_back_against_a_foe_who_cannot_strike(game):
    game.do("set Orc tactics=skirmisher", f"attack Bera Orc {MISS}", "wound Bera 3st", "next round", "auto")
    assert plan(game, "Orc") == ("melee", "Bera", 0)


def test_a_pack_goes_for_the_weakest_but_only_four_find_room(game):
    game.do("remove Orc,Mage", "add Wolf count=9", "wound Ylva 5h", "auto")
    plans = Counter(plan(game, f"Wolf {n}")[:2] for n in range(1, 10))
    assert plans == {("melee", "Ylva"): 4, ("melee", "Bera"): 4, ("hold", None): 1}


def test_an_archer_shoots_at_light_armour_until_it_is_caught(game):
    game.do('add Archer like="Orc archer"', "set Ylva at=1", "fight auto=foes")
    assert plan(game, "Archer") == ("missile", "Ylva", 0)
    game.do(f"attack Bera Archer {MISS}", "next round")
    assert plan(game, "Archer")[:2] == ("melee", "Bera")
    assert plan(game, "Archer")[2] >= 20


def test_a_caster_heals_then_casts_its_best_then_takes_a_weapon(game):
    game.do(
        "set Mage power_points=7", "spell Mage Mend level=2 heal=60h", "spell Mage Sting level=1 wound=10h"
    )
    game.do("spell Mage Blast level=4 wound=40h", "wound Orc 90h", "fight auto=foes", "declare Orc hold")
    cast = []
    for _round in range(3):
        cast.append((game.show("Mage")["spell"], game.show("Mage")["target"]))
        game.do("cast Mage", "next round")
    assert cast == [("Mend", "Orc"), ("Blast", "Bera"), ("Sting", "Bera")]
    assert game.show("Mage")["action"] == "melee"


def test_the_hidden_are_not_attacked(game):
    game.do("set Bera hidden=yes", "auto")
    assert plan(game, "Orc")[1] == plan(game, "Mage")[1] == "Ylva"


def test_what_the_gm_has_set_stands_while_it_can_be_carried_out(game):
    game.do(
        "fight auto=foes",
        "declare Orc target=Ylva",
        "parry Orc 35",
        f"attack Bera Orc {MISS}",
        "next round",
        "auto",
    )
    assert plan(game, "Orc") == ("melee", "Ylva", 35)
    game.do("wound Ylva dead")
    assert plan(game, "Orc")[:2] == ("melee", "Bera")
    assert game.show("Orc")["reason"] == "attacked"


def test_a_parry_that_the_gm_has_cleared_stays_so_for_the_round(game):
    game.do("set Orc tactics=skirmisher")
    game.do("fight auto=foes", f"attack Bera Orc {MISS}", "next round", "parry Orc 0", "wound Mage 1h")
    assert plan(game, "Orc")[2] == 0
    game.do("auto Orc anew=yes")
    assert plan(game, "Orc")[2] > 0


def test_one_whose_target_falls_turns_to_another_at_no_penalty(game):
    game.do(
        "set Bera hidden=yes",
        "auto",
        "set Bera hidden=no",
        "initiative Bera yes",
        "next",
        "wound Ylva dead",
        "next",
    )
    result = game.do(f"attack Orc {MISS}")
    assert (result["target"], result["ob"]) == ("Bera", 60 - 200)


def test_one_who_withdraws_parries_with_all_and_gets_away_once_nobody_strikes_it(game):
    game.do("fight auto=foes", f"attack Bera Orc {MISS}", "morale Orc outcome=withdraws", "next round")
    assert plan(game, "Orc") == ("hold", "Bera", 60)
    game.do(f"attack Bera Orc {MISS}", "next round")
    assert game.show("Orc")["status"] == "withdrawing"
    game.do(f"attack Bera Mage {MISS}", "next round")
    assert game.show("Orc")["status"] == "fled"


def test_a_character_is_handed_over_with_its_dice(game):
    game.do("fight own_dice=party", "set Bera auto=yes", "next")
    assert game.do(str(next_command(game.fight, order.waiting(game.fight))))["attacker"] == "Bera"


def test_unknown_tactics_are_named(game):
    assert "Did you mean “brute”" in game.refused("set Orc tactics=brut", Invalid)


def test_a_ruleset_adds_a_kind_and_a_mistake_in_it_is_named(game, tmp_path):
    (path := tmp_path / "own.toml").write_text('[tactics]\nassassin = { chooses = "soft" }')
    game.do(f"fight rules={path}", "set Orc tactics=assassin", "set Ylva at=1 rank=front", "auto")
    assert (game.show("Orc")["target"], game.show("Orc")["reason"]) == ("Ylva", "soft")
    path.write_text('[tactics]\nassassin = { chooses = "sofft" }')
    refusal = game.refused(f"fight rules={path}", Invalid)
    assert "assassin" in refusal
    assert "sofft" in refusal
