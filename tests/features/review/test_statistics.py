from random import Random

import pytest

from tests.support.played import played
from tracker.core.fight.seats import GAME_MASTER
from tracker.features.review.dice_statistics import DiceStatistics, dice_statistics
from tracker.features.review.progress import fight_progress


def test_the_progress_has_the_start_and_each_rounds_end():
    history = played(
        'wound Orc "20h 5bl"',
        "next round",
        "wound Bera 9h",
        "undo",
        "add Wolf side=foes hits=40",
        "next round",
        "wound Mage dead",
    )
    progress = fight_progress(history, GAME_MASTER)
    left = {combatant.name: combatant.left for combatant in progress.combatants}
    assert (left["Orc"], left["Bera"], left["Wolf"]) == ([100, 80, 75, 75], [100] * 4, [None, None, 40, 40])
    party, foes = progress.sides
    assert (foes.fighting, foes.strength, party.morale) == ([2, 2, 3, 2], [100, 82, 83, 77], [None] * 4)
    assert foes.morale[-1] < foes.morale[-2]


def test_the_tables_dice_are_told_from_the_trackers_and_count_once():
    history = played("attack Bera Orc roll=50", "amend 1 mod=1", "attack Orc Bera roll=10", "undo")
    found = {(dice.name, dice.roller): dice.faces for dice in dice_statistics(history, GAME_MASTER)}
    assert set(found) == {(name, roller) for name in ("", "Bera") for roller in ("table", "tracker")}
    assert (found["Bera", "table"], len(found["Bera", "tracker"])) == ([50], 1)


def test_one_morale_roll_for_a_side_is_nobodys_own():
    found = dice_statistics(played("morale foes roll=7", "morale Orc roll=9"), GAME_MASTER)
    assert {dice.name: sorted(dice.faces) for dice in found} == {"": [7, 9], "Orc": [9]}


@pytest.mark.parametrize(
    ("faces", "verdict"),
    [
        ([100] * 9, "too-few"),
        ([90] * 10, "high"),
        ([9] * 10, "low"),
        ([1, 100] * 15, "uneven"),
        (range(1, 101), "ordinary"),
    ],
)
def test_verdicts(faces, verdict):
    assert DiceStatistics("Bera", "table", list(faces)).verdict == verdict


@pytest.mark.parametrize("count", [10, 25, 100])
def test_fair_dice_look_unusual_no_more_often_than_the_legend_says(count):
    chance = Random(count)
    verdicts = [
        DiceStatistics("", "table", chance.choices(range(1, 101), k=count)).verdict for _trial in range(4000)
    ]
    assert 0.975 < verdicts.count("ordinary") / len(verdicts) < 0.998
