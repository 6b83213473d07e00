"""Tactics in random fights: nothing that they do is refused, and they know no secrets."""

from contextlib import suppress
from random import Random

from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.fights import LIBRARY, RULESETS, Game
from tracker.core.base.errors import Refusal
from tracker.core.commands import verbs
from tracker.core.engine.tactics.acting import morale_due, next_command
from tracker.core.fight import order
from tracker.core.fight.history import History

CREATURES = [sheet.name for sheet in LIBRARY.creatures()]
SPELLS = (
    "set Mage power_points=20",
    "weapon Mage ball table=fire-ball ob=40",
    "spell Mage Storm weapon=ball level=6 prepare=1",
    "spell Mage Word level=3 kind=power-word resistible=yes wound=2st",
    "spell Mage Sleep level=2 resistible=yes effect=sleep rounds=2 sustained=yes",
    'spell Mage Mend level=2 heal="15h 3bl"',
    "spell Bera Clear heal=3st stars=2",
    "spell Mage Hurry like=haste",
    "item Bera draught count=2 heal=30h",
    "weapon Ylva bow reload=1 shots=2",
)
SURPRISES = (
    *("effect Orc haste rounds=2", "set Ylva haste=3", "wound Bera 2st", "wound Mage 1p", "surprise foes"),
    *("morale foes outcome=flees", "morale foes outcome=withdraws", "wound Orc dead", "set Orc side=party"),
    *("add Wolf side=party caster=Bera rounds=2", "set Ylva hidden=yes", "remove Mage", "wound Ylva 3bl"),
    *("wound Bera drop", "wound Orc break", "wound Orc prone", "wound Bera 55h", "set Ylva away=-400"),
)


def random_fight(seed, rules):
    game, chance = Game("skirmish", rules, seed), Random(seed)
    game.do(*SPELLS)
    for side in ("party", "foes", "foes", chance.choice(["wild", "neutral"])):
        name, count, arrives = chance.choice(CREATURES), chance.randint(1, 3), chance.choice([1, 1, 2, 4])
        away = chance.choice([0, 0, 0, 40, 200, 700])
        game.do(f'add "{name}" side={side} count={count} arrives={arrives} away={away}')
    game.do(f"fight auto=* width={chance.choice([0, 0, 1, 3])}")
    return game, chance


def play(game, chance, at_each_round=lambda: None):
    while (fight := game.fight).round < 7:
        assert len(game.history) < 600, "an action is never used up"
        if chance.random() < 0.06:
            with suppress(Refusal):
                game.do(chance.choice(SURPRISES))
            continue
        if fight.step == 0:
            at_each_round()
        game.do(str(morale_due(fight) or next_command(fight, order.waiting(fight)) or "next"))


def as_the_gm_would_declare(fight, one):
    declaration = one.declaration
    texts = {
        "action": declaration.action,
        "target": fight[declaration.target].name if declaration.target else "-",
    }
    if declaration.spell:
        texts["spell"] = declaration.spell
    elif declaration.item:
        texts["item"] = declaration.item
    elif declaration.weapons:
        texts["weapon"] = ",".join(weapon.name for weapon in one.declared_weapons)
        texts |= {"attacks": declaration.attacks} if declaration.action == "melee" else {}
    yield verbs.DECLARE(name=one.name, **texts)
    for parry in one.parries:
        against = {"against": fight[parry.against].name} if parry.against else {}
        yield verbs.PARRY(name=one.name, points=parry.points, **against)


@settings(max_examples=24)
@given(st.integers(0, 2**32), st.sampled_from(RULESETS))
def test_nothing_that_tactics_do_is_refused_and_the_gm_could_have_declared_the_same(seed, rules):
    game, chance = random_fight(seed, rules)

    def declare_by_hand():
        fight, by_hand = game.fight, Game()
        bare = {who: evolve(one, parries=()) for who, one in fight.roster.items()}
        by_hand.history = History(evolve(fight, roster=bare))
        for one in filter(fight.engaged, fight.combatants):
            by_hand.do(*map(str, as_the_gm_would_declare(fight, one)))
            assert by_hand.fight[one.id].declaration == one.declaration
            assert not (
                one.declaration.target and fight[one.declaration.target].sheet.hidden
            ) or one.reason in ("patient", "strengthens")

    play(game, chance, declare_by_hand)
    assert not any(record.forced or "beyond-declared" in record.remarks for record in game.history.records)
    assert any(record.event.kind == "attack" for record in game.history.records)


def test_a_seed_gives_the_same_fight():
    games = [random_fight(5, "house") for _ in range(2)]
    for game, chance in games:
        play(game, chance)
    assert games[0][0].fight == games[1][0].fight


@settings(max_examples=15)
@given(st.integers(0, 2**32))
def test_what_the_players_declare_makes_no_difference_to_the_foes(seed):
    plans = []
    for declarations in (["declare Bera,Ylva hold"], ["declare Bera,Ylva melee target=Orc force=yes"]):
        game, _chance = random_fight(seed, "house")
        game.do("fight auto=-", "attack Bera Mage roll=20 mod=-99", "next round", *declarations, "auto foes")
        plans.append(
            [(one.declaration, one.parries) for one in game.fight.combatants if not one.sheet.player]
        )
    assert plans[0] == plans[1]
