"""A declaration is carried out in full, whichever way its action is given."""

from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.support.fights import CASES, LIBRARY, RULESETS, Game
from tracker import Refusal, Resolver, start_fight
from tracker.core.commands.verbs import parse_command
from tracker.core.engine.dice import AutoDice
from tracker.core.engine.draft import Draft
from tracker.core.fight import order
from tracker.core.odds.attack import attack_odds
from tracker.core.session.resolver.choices import suggested_text, switched_values
from tracker.core.session.turns import next_thing, take_turn

IN_MELEE = ("attack Bera Orc roll=10 crit=10", "next round", "declare Ylva missile target=Orc")
SPARK = ("set Mage power_points=10", "spell Mage Spark level=4 weapon=bolt")


def played(*lines, rules="house"):
    game = Game(rules=rules)
    game.do(*lines)
    return game


def resolver_after(*lines, command):
    session = start_fight(CASES / "arena.toml", save="arena", seed=1)
    for line in lines:
        session.apply(line)
    return Resolver(session, command)


def offer(resolver, letter):
    return next(offer for offer in resolver.offers if offer.letter == letter)


def parts(resolver):
    result = resolver.resolution.draft.results[-1]
    return {part.key: part.value for part in (*result.ob, *result.db)}


BEFORE = (
    *("attack Orc Bera roll=10", "attack Bera Knight roll=10", "attack {0} Bera roll=10 position=rear"),
    *("wound {0} (-30)", "parry {0} 20", "parry Bera 30", "wound Orc out", "next round", "next round"),
)
INTENTS = ("aim=20", "aim=45", "subdue=yes", "push=yes")


@settings(max_examples=60, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    rules=st.sampled_from(RULESETS),
    who=st.sampled_from(("Archer", "Cutpurse")),
    before=st.lists(st.sampled_from(BEFORE), max_size=5),
    intents=st.lists(st.sampled_from(INTENTS), max_size=3),
    roll=st.sampled_from(("2", "5", "6", "50", "90", "97,60")),
)
def test_space_a_volley_and_a_bare_attack_give_the_same_record(rules, who, before, intents, roll):
    game = played("declare * hold", rules=rules)
    declaration = f"declare {who} {'missile' if who == 'Archer' else 'melee'} target=Bera"
    for line in (*before, "next round", declaration, *(f"declare {who} {each}" for each in intents), "next"):
        with suppress(Refusal):
            game.do(line.format(who))
    (slot,) = order.waiting(game.fight)
    dice = f"roll={roll} crit=60/60/60"
    lines = (take_turn(game.fight, slot).command, f"volley {who}", f"attack {who}")
    records = [game.decide(f"{line} {dice}") for line in lines]
    assert len({repr((record.event, record.changes, record.remarks)) for record in records}) == 1
    intent, (blow,) = game.one(who).turn.intent, records[0].event.blows
    assert ("subdue" in [part.key for part in blow.ob]) == intent.subdue


def test_those_who_play_themselves_spare_a_foe_until_they_are_told_otherwise():
    game = played("declare * hold", "set Orc auto=yes", "declare Orc melee target=Bera subdue=yes")
    game.do("next round", "next")
    game.do(f"{next_thing(game.fight).command} roll=80 crit=66", "next round")
    assert game.show("Bera")["status"] == "unconscious"
    game.do("declare Orc target=Odo subdue=no")
    assert game.do("attack Orc roll=10")["ob"] == 60


def test_an_attack_that_names_its_target_is_taken_as_typed():
    game = played(*IN_MELEE, "declare Ylva aim=20")
    result = game.do("attack Ylva Orc roll=10")
    assert (result["ob"], result["db"]) == (90, 30)


def test_a_declared_aim_shrinks_to_the_ob_that_is_left():
    game = played("declare Orc melee target=Bera aim=50", "wound Orc (-30)")
    assert game.do("volley Orc roll=10")["ob"] == 0


def test_a_declared_push_is_made_in_a_volley():
    game = played("declare Orc melee target=Bera push=yes")
    assert game.do("volley Orc roll=90 resist=10 crit=10")["pushed"] is True


def test_an_edit_that_names_another_target_keeps_the_declaration():
    game = played("declare Orc melee target=Bera subdue=yes", "attack Orc roll=10")
    assert game.do("amend 2 target=Odo")["ob"] == 40


def test_the_odds_are_those_of_the_declared_attack():
    game = played(*IN_MELEE, "declare Ylva aim=20")
    declared, spelled_out, plain = (
        attack_odds(Draft(game.history, parse_command(line), AutoDice(), LIBRARY))
        for line in ("attack Ylva", "attack Ylva Orc aim=20 tumult=25 partners=Bera", "attack Ylva Orc")
    )
    assert declared == spelled_out != plain


@pytest.mark.parametrize(
    ("lines", "db"),
    [
        (["attack Bera Orc roll=10"], 55),
        (["attack Orc Bera roll=10", "next round"], 55),
        (["attack Bera Orc roll=10", "attack Bera Knight roll=10", "next round"], 55),
        (["attack Bera Orc roll=10", "next round", "next round"], 30),
        (["attack Bera Orc roll=10", "wound Bera out"], 30),
        (["declare Bera melee target=Orc"], 30),
        (["attack Knight Orc roll=10"], 30),
    ],
)
def test_a_shot_is_into_melee_after_blows_with_a_standing_friend_in_this_round_or_the_last(lines, db):
    assert played(*lines, "declare Ylva target=Orc free=yes").do("attack Ylva roll=50")["db"] == db


def test_in_the_first_edition_a_shot_into_melee_has_a_penalty():
    game = played(*IN_MELEE, rules="harn")
    result = game.do("attack Ylva roll=50 divert=12")
    assert (result["ob"], result["target"]) == (65, "Bera")


def test_the_resolver_shows_a_declared_shot_into_melee_and_can_waive_it():
    resolver = resolver_after(*IN_MELEE, command="attack Ylva")
    assert [row.label for row in resolver.rows] == ["Declared", "OB", "DB", "Astray"]
    tumult, _stray, partners, _db = offer(resolver, "i").options
    assert [suggested_text(resolver.resolution, option) for option in (tumult, partners)] == ["25", "Bera"]
    resolver.set_values({"tumult": "0", "partners": "Bera"})
    assert [row.label for row in resolver.rows] == ["OB", "DB"]


def test_in_the_resolver_a_declaration_follows_a_new_target_and_can_be_switched_off():
    resolver = resolver_after(*IN_MELEE, "declare Ylva subdue=yes", command="attack Ylva")
    resolver.set_values({"target": "Knight"})
    assert parts(resolver) == {"weapon": 90, "subdue": -20, "own": 0}
    for subdues in (False, True):
        resolver.set_values(switched_values(resolver.resolution, offer(resolver, "u")))
        assert ("subdue" in parts(resolver)) is subdues


def test_an_attack_with_a_spells_weapon_is_that_spell():
    game = played(*SPARK, "spell Mage Spark wound=2st", "declare Mage spell weapon=bolt targets=Bera,Odo")
    assert game.show("Mage")["spell"] == "Spark"
    for roll in (2, 60):
        attacked, cast = (game.decide(f"{verb} Mage roll={roll} crit=10/10") for verb in ("attack", "cast"))
        assert attacked.event == cast.event
    game.do("attack Mage roll=10", "next round")
    assert [game.show(name)["stunned"] > 0 for name in ("Bera", "Odo")] == [True, True]
    assert game.show("Mage")["power_points"] == 6


def test_a_bolt_is_refused_without_the_points_and_tactics_do_not_try_it():
    game = played("declare * hold", "declare Mage spell weapon=bolt target=Bera", *SPARK)
    game.do("set Mage power_points=3 auto=yes")
    assert "takes 4 power points" in game.refused("attack Mage Bera")
    assert game.show("Mage")["action"] == "hold"


@pytest.mark.parametrize("orders", [["declare Orc melee", "attack Orc Bera"], ["attack Orc Bera"]])
def test_the_parry_that_tactics_chose_goes_with_their_action(orders):
    game = played("set Orc auto=yes", "attack Bera Orc roll=10", "morale Orc outcome=withdraws", "next round")
    assert [parry.points for parry in game.one("Orc").parries] == [60]
    assert game.do(*orders)["ob"] == 60


def test_a_parry_stays_with_a_new_target_and_so_does_the_gms_own_with_a_new_action():
    game = played("set Orc auto=yes tactics=skirmisher", "attack Bera Orc roll=10", "next round")
    (chosen,) = game.one("Orc").parries
    game.do("declare Orc target=Odo")
    assert game.one("Orc").parries == (chosen,)
    game.do("parry Orc 20", "declare Orc hold")
    assert [parry.points for parry in game.one("Orc").parries] == [20]


def test_tactics_get_up_and_then_fight_on():
    game = played("declare * hold", "auto Orc anew=yes", "set Orc auto=yes", "wound Orc prone", "next")
    assert game.told(str(next_thing(game.fight).command)).startswith("Orc gets up.")
    game.do("next round")
    assert (game.show("Orc")["prone"], game.show("Orc")["action"]) == (False, "melee")


def test_a_void_move_leaves_its_mover_on_the_ground():
    assert played("wound Orc prone", "move Orc", "note x", "void 2").show("Orc")["prone"] is True
