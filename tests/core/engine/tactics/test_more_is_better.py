"""More of a good thing never makes one worse."""

from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.fights import LIBRARY, RULESETS, Game
from tracker.core.engine.tactics import weapons
from tracker.core.engine.tactics.field import Field
from tracker.core.engine.tactics.harm import gauge_for
from tracker.features.forecast.run import Run
from tracker.features.forecast.scenario import Scenario

WEAPONS = ("broadsword", "mace", "spear", "rapier", "claw", "battle axe")
ENCOUNTERS, RUNS = 8, 15
# Two shares of 120 runs each differ by chance with a standard deviation of at most 0.065.
NOISE = 0.1

GOOD_THINGS = {
    "ob": lambda game: [f"weapon {name} arm ob={game.one(name).weapon.ob + 15}" for name in ("Ann", "Bo")],
    "db": lambda game: [f"set {name} db={game.one(name).sheet.db + 10}" for name in ("Ann", "Bo")],
    "hits": lambda game: [f"set {name} hits={game.one(name).sheet.hits + 30}" for name in ("Ann", "Bo")],
    "weapon": lambda _game: ["weapon Ann sling ob=50", "weapon Bo dagger ob=60"],
    "spell": lambda _game: [
        f"spell {name} {like} like={like}" for name in ("Ann", "Bo") for like in ("healing", "blessing")
    ],
    "friend": lambda _game: ["add Goblin side=party"],
}


def random_encounter(seed):
    """Two against two like them, so that the chance is near the middle, where a change shows most."""
    game, chance = Game("skirmish", RULESETS[seed % 3]), Random(seed)
    for ours, theirs in (("Ann", "Cid"), ("Bo", "Dag")):
        values = f"hits={chance.randint(40, 90)} at={chance.randint(1, 18)} db={chance.randint(0, 30)}"
        arm = f'weapons="arm:{chance.choice(WEAPONS)}:{chance.choice([70, 100, 150])}"'
        for name, side in ((ours, "party"), (theirs, "foes")):
            game.do(f"add {name} side={side} {values} {arm} morale=500")
    game.do("remove Bera,Ylva,Orc,Mage")
    return game


@cache
def chance_with(good_thing):
    wins = 0
    for seed in range(ENCOUNTERS):
        game = random_encounter(seed)
        if good_thing:
            game.do(*GOOD_THINGS[good_thing](game))
        scenario = Scenario(game.fight, len(game.history))
        wins += sum(Run(scenario, LIBRARY, seed * RUNS + n).play().winner == "party" for n in range(RUNS))
    return wins / (ENCOUNTERS * RUNS)


@pytest.mark.parametrize("good_thing", GOOD_THINGS)
def test_it_never_lowers_the_chance_beyond_the_noise(good_thing):
    assert 0.35 < chance_with("") < 0.65
    assert chance_with(good_thing) > chance_with("") - NOISE


@settings(max_examples=20)
@given(st.integers(0, 1000))
def test_a_higher_ob_never_promises_less_harm(seed):
    game = random_encounter(seed)
    fight, ann, foe = game.fight, game.one("Ann"), game.one("Dag")
    field = Field(fight, gauge_for(fight.rules, LIBRARY.tables(fight.setup)), ())
    strike = field.strike(ann, foe, weapons.arms_against(field, ann, foe))
    harms = [field.harm(ann, foe, strike, more) for more in range(-100, 150)]
    assert harms[0] < harms[-1]
    # The kind of critical changes from total to total, which makes the curve a little uneven.
    assert all(harm > 0.95 * max(harms[:place]) - 0.001 for place, harm in enumerate(harms) if place)
