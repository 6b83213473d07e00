"""Closing in, shooting and moving between those who stand apart. More examples are in tests/cases."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.fights import CASES, Game
from tracker import start_fight
from tracker.core.engine.attack.sequence import next_ob, remaining_attacks
from tracker.core.engine.attack.setup import ob_sum
from tracker.core.rules.sums import total
from tracker.core.session.resolver.choices import choices_for
from tracker.core.session.resolver.resolver import Resolver


@pytest.fixture
def game():
    return Game()


@pytest.fixture
def session():
    return start_fight(CASES / "arena.toml")


def test_the_card_and_the_attacks_left_count_the_closing_in_for_every_blow(game):
    game.do("set Orc away=20", "declare Bera target=Orc attacks=2")
    bera, orc = game.one("Bera"), game.one("Orc")
    assert total(next_ob(game.fight, bera)) == 40
    assert [total(ob_sum(game.fight, each)) for each in remaining_attacks(game.fight, bera, orc)] == [40, 40]
    assert [game.do("attack Bera roll=10")["ob"] for _blow in "ab"] == [40, 40]


def test_a_run_that_falls_short_is_a_move_and_can_be_amended_into_a_blow(game):
    result = game.do("set Orc away=80", "attack Bera Orc pace=2 move_roll=30 roll=10")
    assert (result["blows"], result["moves"][0]["short_by"], game.show("Bera")["away"]) == ([], 23, 57)
    assert game.do("amend 2 move_roll=80 roll=10")["ob"] == 10
    assert game.show("Bera")["away"] == 80
    assert game.do("amend 3 mod=5")["ob"] == 15
    game.do("void 4")
    assert (game.show("Bera")["away"], game.one("Bera").turn.actions) == (0, ())


def test_a_volley_closes_in_and_runs_at_those_beyond_reach(game):
    game.do("set Orc away=30", "set Goblin away=900", "declare Orc,Goblin target=Bera")
    result = game.do("volley Orc,Goblin roll=10 move_roll=60")
    assert [(blow["attacker"], blow["ob"]) for blow in result["blows"]] == [("Orc", 30)]
    assert (game.show("Orc")["away"], game.show("Goblin")["away"]) == (0, 775)


def test_a_range_that_the_gm_gives_holds_for_that_shot_only(game):
    game.do("weapon Ylva bow ranges=100:0,200:-35", "set Orc away=150")
    assert game.do("attack Ylva Orc range=50 roll=10")["ob"] == 90
    assert game.do("next round", "next round", "attack Ylva Orc roll=10")["ob"] == 55
    assert game.do("set Orc away=0", "next round", "next round", "attack Ylva Orc roll=10")["ob"] == 90


def test_a_declared_move_carries_its_destination_and_pace(game):
    game.do("set Orc away=200", "declare Orc to=Bera pace=1", "move Orc", "next round", "move Orc")
    assert game.show("Orc")["away"] == 100
    game.do("declare Orc to=130 free=yes", "move Orc")
    assert game.show("Orc")["away"] == 130


def test_moves_are_undone_voided_and_amended(game):
    game.do("move Orc to=300 pace=2 roll=30", "amend 1 roll=60")
    assert game.show("Orc")["away"] == 80
    game.do("amend 2 difficulty=absurd")
    assert (game.show("Orc")["away"], game.show("Orc")["prone"]) == (0, True)
    game.do("undo")
    assert (game.show("Orc")["away"], game.show("Orc")["prone"]) == (80, False)
    game.do("void 2")
    assert game.show("Orc")["away"] == 0


def test_moving_out_of_a_melee_is_a_flight_whose_free_strike_has_no_way_to_go(game):
    game.do("declare Orc target=Bera", "move Bera to=-30")
    result = game.do("attack Orc Bera roll=10")
    assert [part["key"] for part in result["ob_parts"]] == ["weapon", "rear"]
    assert (game.show("Orc")["away"], game.show("Bera")["away"]) == (0, -30)


def test_a_foe_who_is_still_far_off_gets_no_free_strike(game):
    game.do("set Orc away=40", "declare Orc target=Bera", "move Bera to=-30")
    assert not game.one("Orc").turn.free_strikes


def test_skills_are_named_for_moves_conflicts_and_flights(game):
    game.do("set Bera skills=acrobatics:45")
    assert game.do("move Bera skill=acro roll=50")["percent"] == 90
    assert game.do("conflict Bera Orc skill=acro/40 roll=50/50")["winner"] == "Bera"
    assert game.do("flee Bera from=Orc skill=acrobatics roll=60")["escaped"]
    assert "no skill called “swim”" in game.refused("move Bera skill=swim")


def test_book_mode_says_where_to_look_and_an_amendment_keeps_the_result(game):
    game.do("fight book=yes")
    assert "Light, 45" in game.refused("move Orc to=300 pace=3 roll=45")
    assert game.do("move Orc to=300 pace=3 roll=45 manoeuvre=fall")["fell"]
    assert game.do("amend 2 manoeuvre=")["fell"]


@pytest.mark.parametrize("strike", ["attack Bera", "attack Bera Orc"])
def test_a_free_strike_honours_declared_subduing(game, strike):
    game.do("declare Bera target=Orc subdue=yes", "next", "flee Orc run=yes from=Bera")
    result = game.do(f"{strike} roll=90 crit=66")
    assert "subdue" in [part["key"] for part in result["ob_parts"]]
    assert game.show("Orc")["status"] != "dead"


@pytest.mark.parametrize("line", ["attack Orc", "volley Orc"])
@pytest.mark.parametrize("stays_hidden", [False, True])
def test_the_resolver_opens_a_hidden_foes_strike_as_a_surprise(session, line, stays_hidden):
    for setup in ("set Orc hidden=yes ambush=3", "declare Orc target=Bera"):
        session.apply(setup)
    resolver = Resolver(session, f"{line} roll=10 crit=10")
    if stays_hidden:
        resolver.set_values({"reveal": ""})
    (blow,) = resolver.apply().event.blows
    assert {"rear", "surprise"} <= {part.key for part in blow.ob}
    assert session.fight[blow.attacker].sheet.hidden == stays_hidden


def test_the_resolver_asks_for_the_run_and_then_has_the_odds_of_its_result(session):
    session.apply("set Orc away=80")
    resolver = Resolver(session, "attack Bera Orc pace=2")
    assert resolver.question.key.name == "move_roll"
    resolver.answer("60")
    assert resolver.odds_by_target() == session.odds_by_target("attack Bera Orc pace=2 manoeuvre=80")
    assert resolver.odds_by_target() != session.odds_by_target("attack Bera Orc pace=2")


def test_the_resolver_offers_both_sheets_skills_in_a_conflict(session):
    for setup in ("set Bera skills=brawling:20", "set Orc skills=wrestling:35"):
        session.apply(setup)
    resolver = Resolver(session, "conflict Bera Orc")
    offer = next(offer for offer in resolver.offers if offer.letter == "k")
    values = [choice.values for choice in choices_for(resolver.resolution, offer)]
    assert values[:2] == [{"skill": "brawling"}, {"skill": "/wrestling"}]


@given(st.integers(-400, 400), st.sampled_from([1, 1.5, 2, 3, 4, 5]), st.integers(6, 95))
def test_a_move_stops_at_its_goal_or_at_its_reach(goal, pace, roll):
    game = Game()
    result = game.do(f"move Orc to={goal} pace={pace} roll={roll}")
    assert result["feet"] == min(abs(goal), int(pace * 50 * result["percent"] / 100))
    assert abs(goal - game.show("Orc")["away"]) == result["short_by"] == abs(goal) - result["feet"]
