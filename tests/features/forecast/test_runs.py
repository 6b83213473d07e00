"""Whole fights in memory, checked against odds that are known exactly."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tracker.api import open_fight, start_fight
from tracker.core.base.errors import Invalid
from tracker.core.library.encounters import encounter_from
from tracker.core.library.library import Library
from tracker.features.forecast.forecast import Forecast
from tracker.features.forecast.run import MOST_ROUNDS, Run
from tracker.features.forecast.totals import Course, Estimate, Totals, interval, play_runs, seed_of
from tracker.features.forecast.words import headline

DUELLIST = "hits=1 fearless=yes tactics=brute"


def forecast(*lines, encounter=""):
    session = start_fight(encounter, seed=1)
    for line in lines:
        session.apply(line)
        if "weapons=flat" in line:
            session.apply(f"weapon {line.split()[1]} flat fumble=0")
    return Forecast.of_fight(session)


def played(prepared, runs):
    return play_runs(prepared.scenario, prepared.library, 1, range(runs))


def one_run(*lines):
    prepared = forecast(*lines)
    return Run(prepared.scenario, prepared.library, 1).play()


def near(share, runs):
    """Within 3.5 standard deviations."""
    return pytest.approx(share, abs=3.5 * (share * (1 - share) / runs) ** 0.5)


@pytest.fixture
def flat_table(home):
    """A total of 51 or more gives 5 hits, whatever the armour."""
    (folder := Library().own_tables / "attack").mkdir(parents=True)
    rows = [["total", *range(1, 21)], ["1-50", *[0] * 20], ["51-150", *[5] * 20]]
    (folder / "flat.csv").write_text("\n".join(",".join(map(str, row)) for row in rows))


@pytest.mark.usefixtures("flat_table")
def test_a_duel_in_which_the_first_hit_decides():
    """Ann hits on 31 or more and Bob on 71 or more. They strike in the same step, so both can fall."""
    duel = forecast(
        f"add Ann side=red weapons=flat:20 {DUELLIST}", f"add Bob side=blue weapons=flat:-20 {DUELLIST}"
    )
    ann, bob, runs = 0.7, 0.3, 1500
    ends = 1 - (1 - ann) * (1 - bob)
    totals = played(duel, runs)
    assert totals.wins["red"] / runs == near(ann * (1 - bob) / ends, runs)
    assert totals.wins["blue"] / runs == near(bob * (1 - ann) / ends, runs)
    assert totals.wins[""] / runs == near(ann * bob / ends, runs)
    assert totals.rounds[1] / runs == near(ends, runs)
    assert totals.attacks == 2 * sum(rounds * count for rounds, count in totals.rounds.items())


def posts(hits, count=1):
    """A forecast from an encounter in which Ann, who hits on 51 or more, cuts down posts."""
    ann = {"name": "Ann", "side": "red", "hits": 9, "weapons": [{"name": "flat", "ob": 0, "fumble": 0}]}
    post = {"name": "Post", "side": "blue", "hits": hits, "count": count, "fearless": True}
    encounter = encounter_from({"combatant": [ann | {"tactics": "brute"}, post]}, None, Library())
    return Forecast.of_encounter(encounter, Library())


@pytest.mark.usefixtures("flat_table")
def test_a_range_of_hits_is_rolled_anew_in_each_run():
    """Half of the posts fall to one blow of 5 hits, and half of the first blows land."""
    runs = 400
    assert played(posts("1-8"), runs).rounds[1] / runs == near(1 / 4, runs)


@pytest.mark.usefixtures("flat_table")
def test_a_saved_run_has_the_hits_that_were_rolled_for_it():
    prepared = posts("1-40", count=3)
    counted = Run(prepared.scenario, prepared.library, seed_of(prepared.seed, 7)).play().end
    saved = open_fight(prepared.save_run(7)).history.fight
    hits = [one.sheet.hits for one in counted.combatants]
    assert [one.sheet.hits for one in saved.combatants] == hits
    assert len(set(hits[1:])) > 1


@pytest.mark.usefixtures("flat_table")
def test_one_critical_table_of_ones_own_does_not_pass_for_all():
    (folder := Library().own_tables / "critical").mkdir()
    (folder / "slash.csv").write_text("roll,A,B,C,D,E\n1-100,1h,2h,3h,4h,5h")
    assert "invented ones for any critical or fumble table that you lack" in posts(5).basis[0]


@pytest.mark.usefixtures("flat_table")
def test_wearing_down_a_foe_takes_a_negative_binomial_number_of_rounds():
    duel = forecast(f"add Ann side=red weapons=flat:0 {DUELLIST}", "add Post side=blue hits=14 fearless=yes")
    totals, runs = played(duel, 600), 600
    assert totals.rounds[3] / runs == near(1 / 8, runs)
    assert totals.rounds[4] / runs == near(3 / 16, runs)
    assert totals.hits_taken.total() == pytest.approx(15 * runs, rel=0.01)  # an overroll adds some


def test_a_mirror_match_is_even():
    mirror = forecast(*(f"add {side} side={side} count=2 hits=30 weapons=broadsword:70" for side in "AB"))
    wins = played(mirror, 400).wins
    assert wins["A"] / (decided := wins["A"] + wins["B"]) == near(0.5, decided)


@pytest.mark.usefixtures("flat_table")
def test_a_fight_that_nobody_can_win_is_undecided():
    outcome = one_run(
        f"add Ann side=red weapons=flat:0 {DUELLIST}", "add Post side=blue hits=9999 fearless=yes"
    )
    assert (outcome.winner, outcome.rounds) == ("", MOST_ROUNDS)


@pytest.mark.parametrize(
    ("side", "wound", "dies"),
    [
        ("red", "+20h 1bl", False),  # bandaged
        ("red", "+20h 60bl", True),  # bleeds to death before that
        ("red", "+20h 20die", True),
        ("blue", "+20h 1bl", True),  # nobody is left to help
        ("blue", "+20h", False),
    ],
)
def test_who_is_dead_after_the_fight(side, wound, dies):
    outcome = one_run(
        "add Ann side=red hits=500 weapons=broadsword:200 fearless=yes",
        "add Post side=blue hits=1 fearless=yes",
        f"add Hurt side={side} hits=10 constitution=90",
        f"wound Hurt {wound}",
    )
    *_others, hurt = outcome.end.roster
    assert (outcome.winner, hurt in outcome.out, hurt in outcome.dead) == ("red", True, dies)


def test_the_example_costs_power_points_and_names_the_harmful():
    prepared = forecast(encounter="ambush-at-the-ford")
    estimate = Estimate(prepared.scenario.fight, played(prepared, 8))
    assert estimate.totals.power_spent["mirel"] > 0
    assert estimate.foes[0].name in ("Chief", "Troll")
    assert estimate.totals.hits_taken["troll"] > 0  # he arrives late
    assert estimate.totals.dead <= estimate.totals.out


def test_batches_add_up_in_any_order():
    prepared = forecast(encounter="first-blood")
    late, early = (
        play_runs(prepared.scenario, prepared.library, 1, part) for part in (range(4, 9), range(4))
    )
    late.add(early)
    assert late == played(prepared, 9)


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        (["add Ann hits=9 weapons=broadsword:50"], "two sides"),
        (["add Ann hits=9 side=red", "add Bob side=blue hits=9"], "nobody has a weapon"),
        (
            ["add Ann hits=9 side=red weapons=zapper:book:50", "add Bob side=blue hits=9"],
            "Ann's zapper is read in print",
        ),
    ],
)
def test_what_cannot_be_forecast_is_refused_at_once(lines, reason):
    with pytest.raises(Invalid, match=reason):
        forecast(*lines)


def test_a_weapon_of_the_book_uses_the_table_of_its_name():
    prepared = forecast(
        "add Ann hits=9 side=red weapons=mace:book:90", "add Bob side=blue hits=9 fearless=yes"
    )
    assert prepared.basis[-1] == "The mace is read in print; here it uses the table “mace”."
    assert played(prepared, 3).wins == {"red": 3}


@pytest.mark.usefixtures("flat_table")
def test_it_says_whose_tables_it_uses():
    def whose(*weapons):
        lines = [
            f"add {side} side={side} hits=9 weapons={name}:50"
            for side, name in zip("AB", weapons, strict=True)
        ]
        return forecast(*lines).basis[0]

    assert "invented tables, not the published" in whose("mace", "mace")
    assert "your attack tables" in whose("flat", "flat")
    assert whose("flat", "mace").endswith("for mace and any critical or fumble table that you lack.")


@pytest.mark.parametrize(
    ("lost", "deaths", "difficulty"),
    [
        (5, 9, "easy"),
        (6, 0, "fair"),
        (0, 10, "fair"),
        (26, 0, "hard"),
        (0, 35, "hard"),
        (51, 0, "deadly"),
        (0, 60, "deadly"),
    ],
)
def test_difficulty(lost, deaths, difficulty):
    totals = Totals(runs=100)
    totals.courses.update(Course(run < deaths, run < lost, 1) for run in range(100))
    assert totals.difficulty == difficulty


@given(st.integers(1, 10**6), st.floats(0, 1))
def test_an_interval_holds_its_share_and_is_never_empty(runs, share):
    low, high = interval(count := round(share * runs), runs)
    assert 0 <= low <= count / runs <= high <= 1
    assert low < high


def test_the_interval_is_wilsons():
    assert interval(620, 1000) == pytest.approx((0.5895, 0.6496), abs=1e-4)


@pytest.mark.parametrize(("player", "deaths"), [("yes", 0), ("no", 3)])
def test_a_porters_death_counts_only_in_a_party_without_characters(player, deaths):
    prepared = forecast(
        f"add Bera side=party hits=500 weapons=broadsword:200 player={player}",
        "add Porter side=party hits=5",
        "add Rat side=foes hits=1",
        "wound Porter 1die",
    )
    totals = played(prepared, 3)
    _bera, porter, _rat = prepared.scenario.fight.combatants
    assert (totals.dead[porter.id], totals.with_a_death) == (3, deaths)
    assert totals.with_a_dead_henchman == 3 - deaths
    assert ("A henchman dies in 100%." in headline(Estimate(prepared.scenario.fight, totals))) == (not deaths)


def test_an_order_to_a_foe_lasts_while_it_can_be_carried_out():
    outcome = one_run(
        "add Bera side=party hits=500 weapons=broadsword:150 player=yes",
        "add Post side=party hits=9999 fearless=yes",
        "add Orc side=foes hits=200 weapons=broadsword:100 fearless=yes",
        "declare Orc melee target=Post",
    )
    bera, post, orc = outcome.end.combatants
    assert outcome.rounds > 1
    assert orc.id in {injury.by for injury in post.injuries} - {injury.by for injury in bera.injuries}


def test_a_player_who_moves_in_this_round_fights_in_the_next():
    outcome = one_run(
        "add Bera side=party hits=500 weapons=broadsword:200 player=yes",
        "add Post side=foes hits=1 fearless=yes",
        "declare Bera move",
    )
    assert (outcome.winner, outcome.rounds) == ("party", 2)


def test_a_run_keeps_to_the_distance():
    outcome = one_run(
        "add Bera side=party hits=500 weapons=broadsword:200 player=yes",
        "add Post side=foes hits=1 fearless=yes away=600",
    )
    bera, post = outcome.end.combatants
    assert (outcome.winner, bera.away) == ("party", post.away)
    assert outcome.rounds > 1


def test_a_caster_rolls_the_dice_of_its_spell():
    prepared = forecast(
        "add Witch side=party hits=1 fearless=yes",
        "spell Witch Pain kind=power-word wound=1d4",
        "add Orc side=foes hits=1 fearless=yes",
    )
    ends = (Run(prepared.scenario, prepared.library, seed).play().end for seed in range(40))
    assert {list(end.combatants)[-1].wounds.hits for end in ends} == {1, 2, 3, 4}
