import pytest

from tracker.core.library.encounters import encounter_from
from tracker.core.library.library import Library
from tracker.features.forecast.how_many import HowMany, in_doubt
from tracker.features.forecast.totals import Course, Estimate, Totals
from tracker.features.forecast.words import counts_table


def lost(count, runs):
    totals = Totals(runs=runs)
    totals.courses.update(Course(0, run < count, 1) for run in range(runs))
    return Estimate(None, totals)


@pytest.mark.parametrize(
    ("losses", "runs", "places"),
    [
        ([0, 0, 0, 1, 8, 8], 8, [2, 3, 4]),
        ([0, 0, 0], 8, [2]),
        ([8, 8, 8], 8, [0]),
        ([0, 0, 24, 100, 100], 100, [2]),  # 76% may be fair or hard, and its neighbours are certain
        ([100, 100], 100, []),
    ],
)
def test_runs_go_to_where_the_difficulty_changes(losses, runs, places):
    assert in_doubt([lost(count, runs) for count in losses]) == places


def armed(name, side, hits, ob):
    weapons = [{"name": "broadsword", "ob": ob}]
    return {"name": name, "side": side, "hits": hits, "weapons": weapons, "fearless": True}


def how_many(place, *combatants, most=10):
    return HowMany(encounter_from({"combatant": list(combatants)}, None, Library()), place, Library(), most)


HERO, RAT = armed("Bera", "party", 20, 30) | {"player": True}, armed("Rat", "foes", 1, -90)
GIANT = armed("Giant", "foes", 900, 200) | {"db": 200}


@pytest.mark.parametrize(
    ("place", "combatants", "advice"),
    [
        (1, [HERO, RAT, GIANT], "because of Giant"),
        (2, [HERO, RAT, GIANT], "even one Giant is too much"),
        (1, [HERO, RAT | {"side": "party"}, GIANT], "because of Giant"),
    ],
)
def test_it_stops_early_and_names_the_foe_if_no_number_is_fair(place, combatants, advice):
    question = how_many(place, *combatants, most=3)
    *_earlier, last = question.play(1)
    assert last.is_complete
    assert [estimate.totals.runs for estimate in last.estimates] == [36, 6, 6]
    assert question.too_strong(last) == "Giant"
    assert advice in question.advice(last)
    table = counts_table(question.name, question.forecasts, last.estimates)
    assert [row[-1] for row in table.rows] == ["deadly", "", ""]


def test_the_runs_go_to_the_same_places_on_any_number_of_cores():
    question = how_many(1, armed("Bera", "party", 30, 110), armed("Orc", "foes", 5, 40), most=5)
    (*_earlier, one), (*_earlier, three) = question.play(1), question.play(3)
    assert one == three
    assert one.is_complete
    assert len({estimate.totals.runs for estimate in one.estimates}) > 1
