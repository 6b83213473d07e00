"""What the cards, the order and the morale gauges say."""

import pytest

from tests.support.fights import Game
from tracker.core.fight.order import Slot
from tracker.core.fight.seats import Seat
from tracker.core.fight.visibility.state import View, view_of
from tracker.core.session.overview import Overview
from tracker.core.session.sliders import column_of, points_at
from tracker.ui.board.models.cards import Hits, card_data
from tracker.ui.board.models.copies import fold, name_of
from tracker.ui.board.widgets.card_face import CardFace, CardShape
from tracker.ui.board.widgets.morale import side_gauges
from tracker.ui.board.widgets.order import Heading, order_line, order_rows

DUEL = ("declare Orc target=Bera", "declare Bera target=Orc")


def skirmish(*lines):
    game = Game("skirmish")
    for line in lines:
        game.do(line)
    return game


def overview(game):
    return Overview(View(game.fight, {}))


def card(game, who):
    return card_data(overview(game), game.fight[who])


def actions(game):
    seen = overview(game)
    found = [order_line(seen, row) for row in order_rows(seen) if isinstance(row, Slot)]
    return {action.name: action for action in found}


def test_a_card_has_the_ob_and_db_that_the_attack_then_uses():
    game = skirmish(*DUEL, "parry Bera 30", "parry Orc 20", "wound Bera (-10)")
    bera, orc = card(game, "bera"), card(game, "orc")
    attack = game.do("attack Bera roll=10")
    assert (bera.ob, orc.db) == (attack["ob"], attack["db"]) == (60, 50)
    attack = game.do("attack Orc roll=10")
    assert (orc.ob, bera.db) == (attack["ob"], attack["db"]) == (40, 50)


def test_each_slider_has_the_db_against_its_own_foe():
    bera = card(skirmish(*DUEL, "parry Bera 10", "parry Bera 25 against=Mage"), "bera")
    assert [(slider.against, slider.db) for slider in bera.sliders] == [("Orc", 30), ("Mage", 45)]


def test_mere_hits_get_no_badge_but_what_is_to_take_hold_says_so():
    orc = card(skirmish(*DUEL, "attack Bera roll=50 result=15"), "orc")
    assert (orc.hits, orc.badges) == (Hits(left=85, fresh=15, whole=100), ())
    game = skirmish(*DUEL, 'attack Bera roll=50 result=10AS effect="2st 3bl"')
    assert [tag.text for tag in card(game, "orc").badges] == ["after this step: stunned 2, bleeds 3"]
    game.do("next force=yes")
    assert [tag.text for tag in card(game, "orc").badges] == ["stunned 2", "bleeds 3"]
    assert card(game, "orc").hits.fresh == 0


def test_a_timed_penalty_names_its_rounds():
    [tag] = card(skirmish("wound Orc 2(-10)"), "orc").badges
    assert tag.text == "−10 for 2 rounds"


def test_a_player_sees_no_number_of_a_foe():
    game = skirmish(*DUEL, "wound Orc 40h", "parry Bera 10")
    seen = Overview(view_of(game.fight, Seat("player", ("bera",))), shows_morale=False)
    orc = card_data(seen, seen.fight["orc"])
    assert orc.looks == "wounded"
    assert (orc.hits, orc.at, orc.db, orc.ob, orc.morale, orc.sliders) == (None, None, None, None, None, ())
    assert card_data(seen, seen.fight["bera"]).sliders[0].unsure


def test_the_order_says_why_an_action_is_lost():
    game = skirmish(*DUEL, "wound Bera 1p", "wound Mage dead")
    assert (actions(game)["Bera"].progress, actions(game)["Bera"].note) == ("hindered", "must parry")
    assert (actions(game)["Mage"].progress, actions(game)["Mage"].note) == ("hindered", "dead")
    game.do("next round force=yes")
    assert "Mage" not in actions(game)


def test_an_ended_fight_has_nobody_waiting_and_no_check_due():
    game = skirmish(*DUEL, "wound Mage dead", "next")
    running = overview(game)
    assert side_gauges(running)[0].due
    assert card(game, "orc").morale.due
    assert actions(game)["Orc"].progress == "next"
    game.do("end")
    ended = overview(game)
    assert not side_gauges(ended)[0].due
    assert not card_data(ended, game.fight["orc"]).morale.due
    assert not {action.progress for action in actions(game).values()} & {"next", "waiting"}
    assert not any(row.current for row in order_rows(ended) if isinstance(row, Heading))


def test_a_slider_reaches_both_ends_and_shows_the_least_parry():
    assert [points_at(column, 11, 93) for column in (-4, 0, 1, 5, 10, 30)] == [0, 0, 10, 45, 93, 93]
    assert [column_of(points, 11, 200) for points in (0, 5, 200, 300)] == [0, 1, 10, 10]


def test_copies_are_folded_while_they_are_alike_whomever_they_fight():
    game = skirmish(
        "add Wolf count=7 side=foes weapons=bite:50", "declare wolf1 target=Bera", "wound wolf3 5h"
    )
    game.do("set wolf4 away=20", "wound wolf5 dead", "wound wolf7 20h dead")
    folded = fold(overview(game).camps[1])
    names = [name_of(copies) if copies[1:] else copies[0].name for copies in folded]
    assert names == ["Orc", "Mage", "Wolf 1–2", "Wolf 3", "Wolf 4", "Wolf 6", "2 × Wolf"]


def test_a_card_says_where_one_stands_only_if_that_says_something():
    game = skirmish("set Orc away=30", "set Mage away=45")
    places = [card(game, who).place for who in ("bera", "ylva", "mage")]
    assert places == ["30 ft off", "back rank, 30 ft off", "45 ft off"]
    assert card(skirmish(), "bera").place == ""


@pytest.mark.parametrize("name", ["Orc 3", "Goblin 13", "Orc chieftain", "Skeleton guard 2"])
def test_a_compact_card_has_the_whole_name_and_the_gravest_condition_as_a_word(name):
    game = skirmish(*DUEL, "wound Orc 1np 4st 1p 3bl")
    face = CardFace(
        card(game, "orc")._replace(name=name, initiative=True), CardShape(20, True, 0), "opponent"
    )
    text = "\n".join(line.plain for line in face.lines)
    assert name in text
    assert "no parry +3" in text
    assert face.height == 3
    assert all(line.cell_length <= face.width for line in face.lines)
