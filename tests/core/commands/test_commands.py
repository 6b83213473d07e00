"""Keys that combine or exclude each other, and what the log and the refusals say of them."""

import pytest

from tests.support.fights import Game
from tracker.core.base.errors import Illegal, Invalid
from tracker.core.commands.verbs import VERBS
from tracker.core.engine.decide import HANDLERS
from tracker.core.session.seating import seat_of


@pytest.mark.parametrize(
    ("lines", "helpless"),
    [
        (["effect Odo sleep db=-20"], True),
        (["effect Odo sleep db=-20 helpless=no"], False),
        (["spell Mage Nap effect=sleep db=-20", "cast Mage Nap targets=Odo"], True),
    ],
)
def test_keys_are_laid_over_a_preset(lines, helpless):
    game = Game()
    game.do(*lines)
    (effect,) = game.one("Odo").effects
    assert (effect.influence.helpless, effect.influence.db) == (helpless, -20)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("effect Bera bless rounds=3 ob=5 end=yes", "Leave out rounds, ob."),
        ("cast Bera Fire targets=Orc result=14CS roll=80", "Name its weapon."),
        ("cast Bera Fire targets=Orc effect=+3h", "Name its weapon."),
        ("declare Orc spread=yes target=Bera", "either a target or spread"),
    ],
)
def test_keys_that_would_do_nothing_are_refused(line, reason):
    assert reason in Game().refused(line, Invalid)


@pytest.mark.parametrize("line", ["declare Orc melee", "resist Orc caster=Orc roll=50"])
def test_the_dead_do_nothing(line):
    game = Game()
    game.do("wound Orc dead")
    assert game.refused(line, Illegal) == "Orc is out of the fight."


def test_a_mistake_in_a_place_gives_the_usage():
    assert (
        Game().refused("initiative Bera maybe") == "“maybe” is neither yes nor no. Write: initiative NAME HAS"
    )


def test_raising_the_dead_is_told_as_that():
    assert Game().told("wound Goblin dead", "heal Goblin all").startswith("Goblin is brought back to life.")


def test_spread_shares_out_in_one_record():
    game = Game()
    game.do("wound Odo dead", "set Ylva rank=front", "declare Orc,Goblin,Knight,Giant melee spread=yes")
    targets = [game.show(name)["target"] for name in ("Orc", "Goblin", "Knight", "Giant")]
    assert (targets, len(game.history)) == (["Bera", "Ylva", "Tam", "Bera"], 3)
    assert "Only the GM" in game.refused("declare Bera spread=yes", seat=seat_of(game.fight, "Bera"))
    game.do("wound Bera,Ylva,Tam dead")
    assert "no foe" in game.refused("declare Orc spread=yes")


def test_the_end_tells_the_healing_that_waited():
    game = Game(rules="harn")
    assert "Mage heals Orc: 7 hits." in game.told(
        "wound Orc 7h", "cast Mage Cure targets=Orc heal=10h", "end"
    )


@pytest.mark.parametrize(("rules", "then"), [("house", []), ("harn", ["next round"]), ("harn", ["end"])])
@pytest.mark.parametrize("spell", ["Cure", "Mend heal=5h"])
def test_a_spell_with_nothing_to_heal_says_so(rules, then, spell):
    told = Game(rules=rules).told("spell Mage Cure heal=10h", f"cast Mage {spell} targets=Orc", *then)
    assert "The spell finds nothing to heal in Orc." in told


def test_every_verb_has_a_handler():
    assert HANDLERS.keys() == VERBS.keys()


@pytest.mark.parametrize(
    ("wound", "healing", "told"),
    [
        ("3bl", "3bl", "Ylva's bleeding stops."),
        ("3bl", "1bl", "Ylva's bleeding slows to 2 hits a round."),
        ("9h 3st 1np", "5h 2st", "Ylva regains 5 hits. Ylva is now stunned for only 1 round."),
        ("(-20) 4die", "(-5) 1die", "Ylva is no longer dying. Ylva's penalty eases to −15."),
        ("2p prone", "all by=Mage", "Mage treats Ylva. Ylva no longer has to parry. Ylva gets up."),
    ],
)
def test_a_healing_is_told_by_what_comes_of_it(wound, healing, told):
    assert Game().told(f"wound Ylva {wound}", f"heal Ylva {healing}") == told


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("set Bera hits=45", "New values for Bera: Hits = 45."),
        ("spell Bera Mend hits=2", "New values for Bera's Mend: Hits regained per round = 2."),
        ("spell Bera Mend", "Bera now has Mend."),
    ],
)
def test_new_values_are_told_under_their_own_labels(line, told):
    assert Game().told(line) == told
