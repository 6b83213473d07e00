"""A card's OB and DB are those that an attack uses."""

from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.support.fights import RULESETS, Game
from tracker.core.base.errors import Refusal
from tracker.core.engine.attack.sequence import current_db, next_ob, next_target
from tracker.core.fight import parries
from tracker.core.fight.seats import Seat
from tracker.core.fight.visibility.state import view_of
from tracker.core.rules.sums import total


def values(parts):
    return {part.key: part.value for part in parts}


def recorded(game, line):
    return game.decide(f"{line} roll=50 force=yes").event.blows[0]


def test_effects_a_bonus_and_a_change_of_action_all_count():
    game = Game("skirmish")
    game.do("add Hedda side=party hits=90 db=10 shield=normal weapons=sword:yardstick:75")
    game.do("declare Orc melee target=Hedda", "declare Hedda missile target=Orc force=yes", "next")
    game.do("effect Hedda bless db=25", 'wound Hedda "(+15)"', "declare Hedda melee target=Orc")
    ob, db = next_ob(game.fight, game.one("Hedda")), current_db(game.fight, game.one("Hedda"))
    assert (total(ob), total(db)) == (55, 55)
    assert values(ob) == {"weapon": 75, "effect": 5, "bonus": 15, "change": -40}
    assert values(db) == {"own": 10, "shield": 20, "effect": 25}
    assert (ob, db) == (recorded(game, "attack Hedda").ob, recorded(game, "attack Orc").db)


def test_the_unarmed_have_no_ob():
    game = Game()
    assert next_ob(game.fight, game.one("Dummy")) is None


def test_with_no_foe_the_parry_counts_in_full():
    game = Game()
    game.do("parry Odo 30")
    assert values(next_ob(game.fight, game.one("Odo"))) == {"weapon": 80, "parry": -30}
    assert values(current_db(game.fight, game.one("Odo")))["parry"] == 30


def test_with_no_target_the_db_is_that_against_the_melee_foe():
    game = Game()
    game.do("declare Orc melee target=Tam", "attack Orc position=rear roll=5")
    assert "shield" not in values(current_db(game.fight, game.one("Tam")))


def test_a_players_view_tells_parries_against_unknown_weapons_apart():
    game = Game()
    game.do("set Bera player=yes", "declare Bera melee target=Scorpion", "parry Bera 20")
    game.do("parry Bera 30 against=Scorpion weapon=sting", "wound Scorpion 2st")
    fight = view_of(game.fight, Seat("player", (game.one("Bera").id,))).fight
    bera = fight[game.one("Bera").id]
    assert total(next_ob(fight, bera)) == 50
    assert [values(current_db(fight, bera, parry))["parry"] for parry in bera.parries] == [20, 30]
    assert next_ob(fight, fight[game.one("Scorpion").id]) is None


NAMES = ("Tam", "Odo", "Scorpion", "Archer")
COMMANDS = (
    *("declare {0} melee target={1}", "declare {0} melee attacks=2", "declare {0} missile target={1}"),
    *("parry {0} 20", "parry {0} 10 against={1}", "parry {0} 15 against=Scorpion weapon=sting"),
    *("wound {0} (+15)", "wound {0} (-20)", "wound {0} 2st", "wound {0} 40h", "effect {0} bless ob=5 db=25"),
    *("attack {0} {1} roll=9", "attack {0} {1} position=rear roll=9", "attack {0} {1} distance=20 roll=9"),
    *("attack {0} {1} range=-20 cover=20 roll=9", "set {0} haste=2", "set {0} size=large", "flee {0}"),
    *("next", "next round"),
)
commands = st.builds(
    lambda line, names: line.format(*names), st.sampled_from(COMMANDS), st.permutations(NAMES)
)


@pytest.mark.parametrize("rules", RULESETS)
@settings(max_examples=25, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(lines=st.lists(commands, min_size=6, max_size=20))
def test_the_totals_are_those_in_the_record_of_the_attack(rules, lines):
    game = Game(rules=rules)
    game.do("declare Tam,Odo melee target=Scorpion", "declare Scorpion melee target=Tam weapon=claw,sting")
    for line in lines:
        with suppress(Refusal):
            game.do(line)
    fight = game.fight
    for combatant in map(game.one, NAMES):
        target = "" if next_target(fight, combatant) else "Dummy"
        assert (
            next_ob(fight, combatant)
            == recorded(game, f"attack {combatant.name} {target} declared=yes divert=100").ob
        )
        for parry in parries.sliders(fight, combatant):
            if foe_id := parries.parried_foe(fight, combatant, parry):
                weapon = parries.parried_weapon(fight, foe_id, parry)
                who = f"{fight[foe_id].name} {combatant.name}"
                line = f"attack {who} weapon={weapon.name} declared=yes divert=100"
                assert current_db(fight, combatant, parry) == recorded(game, line).db
