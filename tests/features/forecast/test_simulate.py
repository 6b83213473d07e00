import json

import pytest

FIRST_BLOOD = ("simulate", "--from", "first-blood", "--seed", "5")


def test_a_seed_gives_the_same_result_on_any_number_of_cores_and_writes_nothing(overroll, home):
    one, three = (json.loads(overroll(*FIRST_BLOOD, "--runs", "30", "--json", "--jobs", n)) for n in "13")
    assert one == three
    assert one["runs"] == 30
    assert sum(side["wins"] for side in one["sides"]) + one["undecided"] == pytest.approx(1)
    assert all(side["low"] <= side["wins"] <= side["high"] for side in one["sides"])
    assert all(each["dead"] <= each["out"] for each in one["combatants"])
    assert not list(home.iterdir())


def test_a_saved_run_is_the_one_that_was_counted(overroll):
    data = json.loads(overroll(*FIRST_BLOOD, "--runs", "1", "--json", "--save", "only"))
    fight = json.loads(overroll("show", "only", "--json"))
    assert [(one["name"], one["hits_taken"]) for one in fight["combatants"]] == [
        (one["name"], one["mean_hits_taken"]) for one in data["combatants"]
    ]
    assert "First blood (run 1)" in overroll("report", "only")
    assert "exists already" in overroll(*FIRST_BLOOD, "--save", "only", status=2)


def test_from_a_moment_of_a_finished_fight(overroll):
    assert "has ended" in overroll("simulate", "example-first-blood", status=2)
    text = overroll("simulate", "example-first-blood", "--at", "20", "--runs", "5")
    assert text.startswith("The party wins")
    assert "There is no map" in text


def test_more_foes_are_harder(overroll):
    data = json.loads(overroll(*FIRST_BLOOD, "--vary", "robber", "--up-to", "19", "--runs", "4", "--json"))
    assert [each["count"] for each in data["counts"]] == list(range(1, 20, 2))
    assert data["counts"][0]["party_wins"] > data["counts"][-1]["party_wins"] == 0


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("", "Name either"),
        ("example-first-blood --from first-blood", "Name either"),
        ("--from first-blood --runs 0", "--runs: "),
        ("--from first-blood --runs 1000001", "--runs: "),
        ("--from first-blood --jobs 0", "--jobs: "),
        ("--from first-blood --at 3", "--at needs FIGHT"),
        ("example-first-blood --at 9999", "9999"),
        ("example-first-blood --at -1", "-1"),
        ("example-first-blood --vary robber", "--vary needs --from"),
        ("--from first-blood --vary hedda", "only one Hedda"),
        ("--from first-blood --vary dragon", "has no “dragon”"),
        ("--from first-blood --save x --which best", "typical, worst"),
    ],
)
def test_refusals(overroll, words, reason):
    assert reason in overroll("simulate", *words.split(), status=2)


def test_a_table_that_fails_in_a_worker_is_named(overroll, home):
    (folder := home / "tables" / "critical").mkdir(parents=True)
    for name in ("slash", "puncture", "crush"):
        (folder / f"{name}.csv").write_text("no table")
    assert ".csv" in overroll(*FIRST_BLOOD, status=2)
