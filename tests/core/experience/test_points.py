"""Each character's experience, line by line. The plain cases are in tests/cases/experience.toml."""

import csv
import json
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.commands import PRELUDE, random_line
from tests.support.fights import LIBRARY, Game, opening
from tests.support.paths import FORMATS
from tracker.core.base.errors import Invalid, Refusal
from tracker.core.experience.points import experience_lines, points_of
from tracker.core.fight.seats import GAME_MASTER, TABLE, Seat
from tracker.core.session.session import Session
from tracker.core.store.save import Save, create
from tracker.core.text.experience import describe, line_sum
from tracker.features.review.reports.formats import written_report, written_tally
from tracker.features.review.tally import tally

C_ON_ORC = "attack Bera Orc total=120 roll=50 crit=10 force=yes"
RELEASE_1 = FORMATS / "1"


def played(*commands):
    game = Game()
    game.do(*commands)
    return game


def lines(game, name="Bera"):
    return experience_lines(game.history)[game.one(name).id]


def points(game, name="Bera"):
    return {line.key: line.points for line in lines(game, name)}


def told(game, name="Bera"):
    return [(describe(line), line_sum(line), line.points) for line in lines(game, name)]


def test_each_kind_of_line_shows_its_sum():
    game = played(
        *("set Orc level=3", "wound Orc 2st", C_ON_ORC, "wound Orc dead by=Bera", "wound Bera 7h"),
        *("hazard Bera fall critical=BS crit=1", "cast Bera Light level=2 force=yes"),
        *(
            "morale Goblin roll=50 outcome=surrenders",
            "end",
            "award Bera -5 a bad pun",
            "fight experience=150%",
        ),
    )
    assert told(game) == [
        ("7 hits taken", "1 × 7", 7),
        ("C critical on Orc, level 3, stunned", "5 × 3 × 3 ÷ 2", 22),
        ("B critical taken", "100 × 2", 200),
        ("Cast Light, level 2", "100 − 10 × (1 − 2)", 110),
        ("Killed Orc, level 3", "200 + 50 × 2", 300),
        ("Goblin has surrendered, level 1", "200 ÷ 2 ÷ 4", 25),
        ("Award: a bad pun", "", -5),
        ("Scaled to 150%", "659 × 150% − 659", 329),
    ]
    assert points_of(lines(game)) == 988


@pytest.mark.parametrize(
    ("wound", "earned"), [("1p", 15), ("1np", 7), ("1dn", 7), ("out", 1), ("3die", 0), ("dead", 0)]
)
def test_a_critical_by_how_the_foe_was(wound, earned):
    assert points(played(f"wound Orc {wound}", C_ON_ORC)) == {"given2-orc": earned}


def test_a_stun_of_the_same_step_halves_nothing():
    game = played("attack Odo Orc total=120 roll=50 crit=60", C_ON_ORC)
    assert game.show("Orc")["stunned"]
    assert points(game) == {"given2-orc": 15}


@pytest.mark.parametrize(
    ("wound", "correction", "earned"),
    [("2st", "void 1", 15), ("2st", "amend 1 shorthand=5h", 15), ("5h", "amend 1 shorthand=3st", 7),
     ("3st", "amend 1 shorthand=1st", 15)],
)  # fmt: skip
def test_correcting_an_earlier_wound_corrects_the_state_and_keeps_the_key(wound, correction, earned):
    assert points(played(f"wound Orc {wound}", "next round", C_ON_ORC, correction)) == {"given3-orc": earned}


def test_an_amended_attack_counts_once_with_the_state_of_its_time():
    game = played(C_ON_ORC, "next round", "wound Orc out", "amend 1 total=135")
    assert points(game) == {"given1-orc": 20}
    game.do("undo")
    assert points(game) == {"given1-orc": 15}
    game.do("void 1")
    assert points(game) == {}


def test_friendly_fire_earns_only_the_victim_anything():
    game = played("attack Bera Odo total=120 roll=50 crit=66 force=yes", "next round")
    assert (points(game), points(game, "Odo")) == ({}, {"hits": 14, "taken1-bera": 300})


def test_a_neutral_is_no_foe():
    assert points(played("set Orc side=neutral", C_ON_ORC, "wound Orc dead by=Bera")) == {}


def test_bleeding_counts_and_healing_takes_nothing_away():
    game = played("wound Bera 5h 3bl", *["next round"] * 3, "heal Bera all")
    assert game.show("Bera")["hits_taken"] == 0
    assert points(game) == {"hits": 11}
    game.do("void 1")
    assert points(game) == {}


def test_of_a_carried_wound_only_the_new_bleeding_counts(tmp_path):
    (path := tmp_path / "hurt.toml").write_text(
        '[[combatant]]\nname = "Ida"\nside = "party"\nplayer = true\nhits = 90\nwounds = "30h 2bl"'
    )
    game = Game(str(path.with_suffix("")))
    assert points(game, "Ida") == {}
    game.do("next round", "heal Ida 10h")
    assert points(game, "Ida") == {"hits": 2}


def test_a_volley_that_is_void_for_one_attacker_keeps_the_others_keys():
    game = played(
        "declare Orc,Goblin melee target=Bera", "next", "volley result=10BS/6AS crit=1/1 roll=50/50"
    )
    assert points(game) == {"hits": 16, "taken3-orc": 200, "taken3-goblin": 100}
    game.do("void 3 only=Orc")
    assert points(game) == {"hits": 6, "taken3-goblin": 100}


def test_a_ball_earns_the_spell_once_and_a_critical_for_each_foe():
    game = played(
        "weapon Bera ball table=book kind=elemental ob=50",
        "cast Bera Ball level=1 weapon=ball targets=Orc,Knight,Odo roll=50"
        " result=5AS/5BS/5AS effect=-/-/- crit=1/1/1",
    )
    assert points(game) == {"spell2": 100, "given2-orc": 5, "given2-knight": 10}


def test_several_criticals_of_one_blow_have_a_line_each():
    game = played("attack Bera Orc roll=50 result=20GS crit=10/10")
    assert points(game) == {"given1-orc": 25, "given1-orc+2": 10}


def test_a_failed_spell_earns_nothing_for_the_casting():
    assert "spell1" not in points(played("cast Bera Light level=1 fails=yes"))


def test_a_foe_left_helpless_counts_until_it_wakes():
    game = played("cast Bera Doze level=1 targets=Orc causes=sleep", "wound Knight 3dn by=Odo", "next round")
    assert ("Left Orc helpless, level 1", "200", 200) in told(game)
    assert points(game, "Odo") == {"kill-knight": 200}
    game.do("effect Orc sleep end=yes")
    assert "kill-orc" not in points(game)


def test_a_foe_killed_after_it_surrendered_counts_once():
    game = played("morale Orc roll=50 outcome=surrenders", "wound Orc dead by=Bera", "remove Orc")
    assert (points(game), points(game, "Odo")) == ({"kill-orc": 200}, {})


def test_an_award_for_a_side_can_be_edited_and_voided_for_one():
    game = played("end")
    assert (
        game.told("award party 50 the bridge") == "Experience for Bera, Odo, Ylva and Tam: 50 (the bridge)."
    )
    game.do("amend 2 points=60", "void 3 only=Odo")
    assert (points(game), points(game, "Odo")) == ({"award2": 60}, {})
    assert "Orc is not one" in game.refused("award Orc 5")


def test_an_overruled_line_survives_corrections_and_goes_with_its_deed():
    game = played(
        "wound Knight 1h", C_ON_ORC, "end", "award Bera 40 line=given2-orc", "void 1", "amend 2 total=135"
    )
    assert [(line.points, line.worked_out) for line in lines(game)] == [(40, 20)]
    game.do("fight experience=50")
    assert points(game) == {"given2-orc": 40, "scale": -20}
    game.do("void 6")
    assert points_of(lines(game)) == 0


def test_a_save_keeps_the_awards_and_an_unknown_line_is_refused(tmp_path):
    create(path := tmp_path / "fight.toml", opening())
    session = Session.open(path, LIBRARY)
    for command in (
        'set Odo rename="Odo the Bold"',
        "wound Bera 5h",
        "award Bera 9 line=hits",
        "fight experience=200",
    ):
        session.apply(command)
    session.apply("award Odo the Bold 4 for being bold")
    with pytest.raises(Invalid, match=r"no line of experience called “hit”.*hits"):
        session.apply("award Bera 9 line=hit")
    assert [points_of(each) for each in experience_lines(Save(path).history).values()] == [18, 8, 0, 0]


@pytest.mark.parametrize("ending", [(), ("end",)])
@pytest.mark.parametrize("seat", [TABLE, Seat("player", ("bera",))])
@pytest.mark.parametrize("file_format", ["md", "html", "json"])
def test_a_players_report_tells_neither_a_foes_level_nor_an_award(ending, seat, file_format):
    deeds = (C_ON_ORC, "wound Orc dead by=Bera", *ending)
    plain, secret = (
        played(*deeds),
        played("set Orc level=9", *deeds, "award Bera 77 spy", "fight experience=50"),
    )
    for reader, alike in ((seat, True), (GAME_MASTER, False)):
        first, second = (written_report(game.history, reader, file_format) for game in (plain, secret))
        assert (first == second) == alike


def test_every_format_of_the_tally_has_the_points():
    histories = [played(C_ON_ORC, "award Bera 30").history]
    score = json.loads(written_tally(histories, "json"))["tally"][0]
    assert score["experience"] == sum(score["experience_parts"].values()) == 45
    row = next(csv.DictReader(written_tally(histories, "csv").decode().splitlines()))
    assert (row["experience"], row["experience_critical_given"], row["experience_award"]) == (
        "45",
        "15",
        "30",
    )
    for file_format in ("md", "html"):
        assert "5 × 3 × 1" in written_tally(histories, file_format).decode()


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 1, 0), (0, 2, 1)])
def test_a_renamed_character_stays_one_over_several_fights(order):
    fights = [
        played("award Bera 1"),
        played("set Bera rename=Berta", "award Berta 10"),
        played(
            "remove Bera",
            "add Berta side=party player=yes hits=9",
            "set Berta rename=Bertha",
            "award Bertha 100",
        ),
    ]
    scores = tally(fights[index].history for index in order).scores
    found = [
        (score.name, score.fights, points_of(score.experience)) for score in scores if "Ber" in score.name
    ]
    assert found == [("Bertha", 3, 111)]


@pytest.mark.parametrize("name", ["ambush", "first-blood", "harn", "house", "krynn", "own-rules"])
def test_a_fight_of_the_first_release_gets_its_points(name):
    for score in tally([Save(RELEASE_1 / f"{name}.toml").history]).scores:
        parts = score.experience_parts
        taken = sum(100 * (1 + "ABCDE".index(severity)) for severity in score.taken.criticals.elements())
        assert parts["critical_taken"] == taken * score.player
        assert parts["hits_taken"] == (score.taken.hits + score.taken.bled) * score.player


@settings(max_examples=25)
@given(st.integers(0, 2**32))
def test_any_fight_has_distinct_keys_and_agrees_with_the_tally(seed):
    game, chance = Game("skirmish"), Random(seed)
    game.do(*PRELUDE)
    for _command in range(60):
        with suppress(Refusal):
            game.do(random_line(chance))
    for score in tally([game.history]).scores:
        assert len({line.key for line in score.experience}) == len(score.experience)
        assert all(describe(line) and (line_sum(line) or line.kind == "award") for line in score.experience)
        taken = [line.severity for line in score.experience if line.kind == "critical_taken"]
        assert not score.player or sorted(taken) == sorted(score.taken.criticals.elements())
