"""Dice for how much a spell or a command wounds and heals."""

import pytest

from tests.support.fights import Game
from tests.support.screen import new_save
from tracker.core.base.errors import Illegal, Invalid
from tracker.core.library.library import Library
from tracker.core.session.resolver.resolver import Resolver
from tracker.core.session.session import Session


def hits(game, name="Bera"):
    return game.one(name).wounds.hits


def test_the_log_shows_how_the_dice_came_to_the_amount():
    game = Game()
    assert "2d10+5: 4 + 7 + 5 = 16." in game.told("wound Bera,Dummy 2d10+5 1W5bl dice=4,7/3")
    assert (hits(game), hits(game, "Dummy"), game.one("Bera").wounds.bleed) == (16, 16, 3)
    result = game.do("heal Bera 3d10 dice=9")
    assert result["amounts"] == [{"count": 3, "sides": 10, "added": 0, "shown": (9,), "amount": 9}]
    assert hits(game) == 7


def test_the_seed_decides_the_dice():
    shown = [Game(seed=seed).do("wound Bera 9d10")["amounts"][0]["shown"] for seed in (1, 1, 2)]
    assert shown[0] == shown[1] != shown[2]


def test_a_side_with_its_own_dice_must_give_them():
    game = Game()
    game.do("fight own_dice=party")
    assert "dice=" in game.refused("heal Dummy 3d10 by=Bera", Illegal)
    assert "dice=" in game.refused("cast Bera Mend targets=Dummy heal=3d10", Illegal)
    assert "auto" in game.told("wound Bera 3d10 by=Mage")


def test_an_amendment_keeps_the_dice_unless_it_names_others():
    game = Game()
    first = game.do("wound Bera 9d10")
    rolled = hits(game)
    game.do(f"amend {first['n']} wound Dummy 1d5bl 9d10+2")
    assert (hits(game), hits(game, "Dummy")) == (0, rolled + 2)
    game.do("undo")
    assert (hits(game), hits(game, "Dummy")) == (rolled, 0)
    second = game.do(f"amend {first['n']} dice=9")
    assert hits(game) == 9
    assert game.do(f"amend {second['n']} by=Mage")["amounts"][0]["amount"] == 9


def test_a_spell_that_waits_for_the_rounds_end_heals_what_was_rolled():
    game = Game(rules="harn")
    game.do(
        "wound Dummy 30", "spell Mage Mend like=healing heal=3d10", "cast Mage Mend targets=Dummy dice=12"
    )
    assert hits(game, "Dummy") == 30
    game.do("next round")
    assert hits(game, "Dummy") == 18


def test_no_dice_fall_for_a_spell_that_all_resist():
    assert "amounts" not in Game().do("cast Mage Pain targets=Bera wound=3d10 resist=95")


def test_an_attacks_wound_takes_no_dice():
    Game().refused("attack Bera Dummy wound=3d10", Invalid)


def test_the_resolver_asks_and_the_save_keeps_the_dice():
    path = new_save("wound Bera 50")
    resolver = Resolver(Session.open(path, Library()), "cast Mage Mend targets=Bera heal=3d10+2")
    assert resolver.prompt == "Healing, 3d10 without the +2"
    assert "once for all targets" in resolver.explain()[0]
    with pytest.raises(Invalid, match="from 3 to 30"):
        resolver.answer("31")
    resolver.answer("30")
    resolver.set_values({"heal": "2d6"})  # the answer was for other dice
    assert resolver.prompt == "Healing, 2d6"
    resolver.answer("")
    resolver.overrule_row(next(row for row in resolver.rows if "2d6: auto" in row.text), ["5,6"])
    record = resolver.apply()
    reopened = Session.open(path, Library())
    assert reopened.history.records[-1] == record
    assert (record.event.amounts[0].shown, reopened.fight[record.event.targets[0]].wounds.hits) == (
        (5, 6),
        39,
    )


@pytest.mark.parametrize(
    ("heal", "chosen"), [("3d5", "Staunch"), ("9", "Staunch"), ("1d5", None), ("3", None)]
)
def test_a_healer_that_plays_itself_weighs_a_spell_with_dice_by_its_average(heal, chosen):
    game = Game()
    game.do(f"spell Mage Staunch like=staunching heal={heal}", "wound Mage 10bl", "auto Mage")
    assert game.show("Mage")["spell"] == chosen  # a little less bleeding is not worth its bolt
