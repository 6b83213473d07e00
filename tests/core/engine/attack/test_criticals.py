"""Overrolls, aim, ambush, size, pushing back and subduing, alone and together."""

import pytest

from tests.support.fights import RULESETS, Game, criticals
from tracker.core.base.errors import Illegal


@pytest.mark.parametrize(
    ("rules", "attack", "hits", "expected"),
    [
        # 450 and 300
        ("house", "Dummy roll=100,100,100,50 crit=40", 75, "E slash 20, D slash 20, C slash 20"),
        ("harn", "Dummy roll=100,100,100,50 crit=40", 25, "E slash 15"),
        ("krynn", "Dummy roll=100,100,100,50 crit=40/30/20", 75, "E slash 40, E slash 30, E slash 20"),
        ("house", "Dummy roll=50 mod=150 crit=40", 25, "E slash 20"),
        ("house", "Dummy roll=96,14 crit=40", 28, "E slash 20"),
        ("house", "Dummy roll=100,100,50 aim=50 crit=40", 50, "E slash 30, D slash 30"),
        ("house", "Dummy roll=50 aim=9 crit=40", 18, "D slash 21"),
        ("house", "Dummy roll=50 aim=50 crit=66", 10, "B slash 66"),
        ("house", "Dummy roll=20 ambush=-10 crit=40", 14, "C slash 10"),
        ("house", "Dummy roll=20 ambush=6 crit=80", 14, "C slash 67"),
        (
            "krynn",
            "Dummy roll=100,100,100,50 ambush=0 crit=40/30/20",
            75,
            "E slash 50, E slash 40, E slash 30",
        ),
        # Against larger foes
        ("house", "Giant roll=100,100,100,50 crit=97,10", 75, "E large 107, D large 107, C large 107"),
        ("house", "Dragon roll=100,100,100,50 crit=40", 75, "E super-large 40, D super-large 40"),
        ("house", "Giant roll=96,34 crit=40", 31, "E large 40"),
        ("krynn", "Giant roll=96,54 crit=40/30", 35, "E large 40, B large 30"),
        ("harn", "Giant roll=4 crit=100,5", 10, "B large 105"),
        ("house", "Giant roll=50 aim=30 crit=60", 14, "C large 67"),
        ("house", "Giant roll=4 push=free", 10, ""),
        ("house", "Dummy roll=50 aim=20 subdue=yes crit=40", 10, "B slash 24"),
    ],
)
def test_beras_hits_and_criticals(rules, attack, hits, expected):
    result = Game(rules=rules).do(f"attack Bera {attack}")
    assert (result["hits"], ", ".join(criticals(result))) == (hits, expected)


@pytest.mark.parametrize(
    ("change", "target", "expected"),
    [
        ("effect Bera enlargement", "Giant", ["E slash 20"]),
        ("effect Bera enlargement", "Dragon", ["E large 40"]),
        ("set Bera size=shrunk", "Dummy", ["E large 40"]),
        ("set Bera size=shrunk", "Dragon", []),
        ("set Dummy size=shrunk", "Dummy", ["E slash 20"]),
    ],
)
def test_only_the_difference_in_size_counts(change, target, expected):
    assert criticals(Game().do(change, f"attack Bera {target} roll=50 crit=40")) == expected


def test_the_large_table_is_read_by_the_weapons_quality():
    assert (
        "holy" in Game().told("weapon Bera sword quality=holy", "attack Bera Giant roll=50 crit=40").lower()
    )


@pytest.mark.parametrize(
    ("keys", "pushed"), [("resist=69", True), ("resist=70", False), ("resist=5,10 insight=70", True)]
)
def test_a_push_is_resisted_on_ob_less_db_and_costs_either_way(keys, pushed):
    result = Game().do(f"attack Bera Orc roll=80 crit=40 push=resisted {keys}")
    assert (result["pushed"], result["hits"], criticals(result)) == (pushed, 25, ["D slash 20"])


def test_no_push_without_a_critical():
    result = Game().do("attack Bera Orc roll=5 push=free")
    assert (result["hits"], result["pushed"]) == (3, False)


@pytest.mark.parametrize("rules", RULESETS)
def test_subduing_costs_twenty_after_dividing(rules):
    assert Game(rules=rules).do("declare Bera attacks=2", "attack Bera Orc roll=4 subdue=yes")["ob"] == 30


@pytest.mark.parametrize(
    ("keys", "wound"),
    [
        ("crit=99 ambush=5", "+18h out"),
        ("crit=95", "+18h 3bl"),
        ("crit=95 line=40", "+18h 2st"),
        ("crit=66 severity=A line=10", "+18h"),
        ("crit=100", "+18h dead"),
    ],
)
def test_what_subduing_leaves_of_a_critical(keys, wound):
    assert Game().do(f"attack Bera Dummy roll=50 subdue=yes {keys}")["wound"] == wound


def test_subduing_softens_every_critical_of_an_overroll():
    assert Game().do("attack Bera Dummy roll=100,100,20 subdue=yes crit=66")["wound"] == "+50h out"


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        ("Dummy crit=40 line=21", "only lower"),
        ("Dummy crit=40 severity=E", "only lower"),
        ("Dummy crit=95 line=66", "line 66"),
        ("Dummy crit=100 line=10", "full effect"),
        ("Giant crit=100,20 line=10", "full effect"),
    ],
)
def test_what_subduing_cannot_choose(keys, reason):
    assert reason in Game().refused(f"attack Bera {keys} roll=50 subdue=yes", Illegal)
