import pytest

from tracker.core.fight import parries
from tracker.core.odds.slider import slider_odds

DUEL = ("declare Bera melee target=Orc", "declare Orc melee target=Bera")


def along(arena, name, positions, slider=0):
    fight = arena.fight
    combatant = next(combatant for combatant in fight.combatants if combatant.name == name)
    parry = parries.sliders(fight, combatant)[slider]
    return slider_odds(fight, arena.library.tables(fight.setup), combatant, parry, positions)


def test_parrying_trades_one_chance_for_the_other(arena):
    # A critical takes a total of 80. Bera adds 70 and the orc 60, each less her parry.
    assert along(arena("house", *DUEL), "Bera", [0, 20, 50]) == [(0.91, 0.81), (0.71, 0.61), (0.41, 0.31)]


@pytest.mark.parametrize("rules", ["house", "harn", "krynn"])
def test_each_position_agrees_with_the_attack_itself(arena, rules):
    fight = arena(rules, *DUEL, "declare Bera melee weapon=mace", "set Orc size=large", "wound Bera (-10)")
    positions = [0, 45, 100]
    for points, chances in zip(positions, along(fight, "Bera", positions), strict=True):
        fight.run(f"parry Bera {points}")
        assert chances == pytest.approx((fight.odds("Bera").critical, fight.odds("Orc").critical), abs=1e-11)


@pytest.mark.parametrize("feet", [20, 60, 90])
def test_a_run_counts_with_its_real_chance(arena, feet):
    fight = arena("house", f"set Orc away={feet}", *DUEL)
    for points, chances in zip([0, 10], along(fight, "Bera", [0, 10]), strict=True):
        fight.run(f"parry Bera {points}")
        assert chances == pytest.approx((fight.odds("Bera").critical, fight.odds("Orc").critical), abs=1e-9)


def test_several_attacks_and_haste_all_count(arena):
    fight = arena("house", *DUEL, "declare Bera melee attacks=2", "set Bera haste=2")
    assert along(fight, "Bera", [0])[0][0] == pytest.approx(1 - 0.59 * 0.59 * 0.09)
    fight.run("attack Bera roll=10")
    assert along(fight, "Bera", [0])[0][0] == pytest.approx(1 - 0.59 * 0.09)


def test_a_second_slider_meets_its_own_foe(arena):
    fight = arena(
        "house", *DUEL, "declare Bera melee target=Dummy", "parry Bera 30", "parry Bera 5 against=Orc"
    )
    assert along(fight, "Bera", [20], slider=1) == [(0.71, 0.61)]


def test_a_shot_is_at_the_range_of_the_last(arena):
    shot = "attack Ylva range=-40 roll=10"
    fight = arena("house", "declare Ylva missile target=Dummy", shot, "next round")
    assert along(fight, "Ylva", [0]) == [(0.71, None)]


@pytest.mark.parametrize(
    ("command", "chances"),
    [
        ("declare Bera melee target=-", (None, 0.81)),
        ("wound Bera 1p", (None, 0.81)),
        ("declare Orc melee target=Ylva", (0.91, None)),
        ("declare Orc melee target=-", (0.91, 0.81)),
        ("weapon Orc sword table=book", (0.91, None)),
        ("fight book=yes", (None, None)),
    ],
)
def test_without_an_attack_or_its_table_there_is_no_chance(arena, command, chances):
    assert along(arena("house", *DUEL, command), "Bera", [0]) == [chances]
