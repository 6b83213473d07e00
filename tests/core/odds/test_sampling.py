"""Odds against attacks that are really resolved, with seeded dice."""

from math import sqrt
from random import Random
from statistics import fmean, pstdev

import pytest

from tracker.core.commands.verbs import parse_command
from tracker.core.engine.decide import decide
from tracker.core.engine.dice import AutoDice, Die
from tracker.core.fight.state import health_with

ATTACKS = 800


class SeededDice(AutoDice):
    def __init__(self):
        self.random = Random(1)

    def die(self, question, n, seed):
        return Die(self.random.randint(1, 100), auto=True)


def resolved(fight, command, dice, target):
    draft = fight.draft(command, dice)
    result = decide(draft).event.blows[0]
    hit, after = result.outcome == "hit" and result.target == target, draft.fight[target]
    at_rounds_end = (spell.injury.wound for spell in after.deliveries)
    out = health_with(after, sum(at_rounds_end, after.wounds)) != "conscious"
    return result.outcome == "fumble", hit, hit and bool(result.criticals), out, result.hits * hit


@pytest.mark.parametrize(
    ("rules", "before", "attack"),
    [
        ("house", ["wound Orc 40h"], "Bera Orc weapon=mace"),
        ("house", ["set Orc immune_stun=yes hits=30"], "Bera Orc weapon=mace aim=40 ambush=15 mod=50"),
        ("house", ["wound Orc 40h"], "Bera Orc weapon=mace push=resisted"),
        ("house", [], "Bera Orc weapon=mace subdue=yes ambush=20 mod=60"),
        ("house", ["wound Giant 20h"], "Bera Giant weapon=mace aim=20"),
        ("house", [], "Mage Orc mod=20"),
        ("house", [], "Ylva Goblin tumult=40 stray=20 partners=Bera:75,Mage:25"),
        ("harn", ["declare Bera melee weapon=mace attacks=3", "wound Orc 40h"], "Bera Orc mod=150"),
        ("harn", ["wound Dragon 15h"], "Bera Dragon weapon=mace"),
        ("harn", [], "Ylva Goblin tumult=50 partners=Bera,Mage"),
        ("krynn", [], "Ylva Goblin method=position tumult=30 mod=-30 partners=Bera"),
        ("krynn", [], "Bera Orc weapon=mace mod=110"),
        ("krynn", ["set Dummy hits=110"], "Bera Dummy weapon=mace ambush=5 mod=250"),
        ("krynn", ["set Dummy hits=110"], "Bera Dummy weapon=mace ambush=-20/20 mod=250"),
        ("house", ["wound Giant 20h"], "Bera Giant weapon=mace subdue=yes aim=40 mod=60"),
        ("krynn", ["set Giant hits=80"], "Mage Giant mod=60"),
    ],
)
def test_the_odds_agree_with_sampling(arena, rules, before, attack):
    fight, dice, command = arena(rules, *before), SeededDice(), parse_command(f"attack {attack}")
    odds, target = fight.odds(attack), fight.draft(command).find_combatant(attack.split()[1]).id
    samples = zip(*(resolved(fight, command, dice, target) for _ in range(ATTACKS)), strict=True)
    for name, exact, values in zip(odds._fields, odds, samples, strict=True):
        deviation = pstdev(values) if name == "mean_hits" else sqrt(exact * (1 - exact))
        assert fmean(values) == pytest.approx(exact, abs=4 * deviation / sqrt(ATTACKS)), name
