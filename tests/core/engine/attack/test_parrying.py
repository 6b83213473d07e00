import pytest

from tests.support.fights import RULESETS, Game
from tracker.core.base.errors import Illegal


def parried(game, attack):
    parts = game.do(f"attack {attack} roll=5 crit=10")["db_parts"]
    return sum(part["value"] for part in parts if part["key"] == "parry")


@pytest.mark.parametrize(
    ("who", "foe", "points", "dbs"),
    [
        ("Bera", "Cutpurse", 70, [70, 70, 70]),
        ("Bera", "Giant", 70, [52, 70, 52]),
        ("Odo", "Knight", 70, [70, 70, 70]),
        ("Odo", "Orc", 70, [52, 40, 60]),
        ("Odo", "Orc", 30, [22, 30, 30]),
        ("Odo", "Scorpion", 70, [52, 40, 60]),
        ("Odo", "Cutpurse", 70, [35, 40, 60]),
        ("Odo", "Giant", 70, [52, 40, 45]),
        ("Tam", "Archer", 45, [22, 22, 22]),
        ("Tam", "Mage", 45, [11, 11, 11]),
        ("Bera", "Mage", 45, [0, 0, 0]),
    ],
)
def test_what_a_parry_buys_in_house_harn_and_krynn(who, foe, points, dbs):
    for rules, db in zip(RULESETS, dbs, strict=True):
        game = Game(rules=rules)
        game.do(f"parry {who} {points} against={foe}")
        assert parried(game, f"{foe} {who}") == db, rules


@pytest.mark.parametrize(
    ("foe", "keys", "db"),
    [("Giant", "share=100", 40), ("Archer", "unseen=yes", 0), ("Archer", "surprise=yes", 0)],
)
def test_the_gms_word_on_a_parry(foe, keys, db):
    game = Game()
    game.do(f"parry Tam 40 against={foe}")
    assert parried(game, f"{foe} Tam {keys}") == db


def test_each_foe_needs_its_own_parry_and_all_cost_ob():
    game = Game()
    game.do("parry Bera 30 against=Orc", "parry Bera 20 against=Goblin")
    assert [parried(game, f"{foe} Bera") for foe in ("Orc", "Goblin", "Knight")] == [30, 20, 0]
    assert game.do("attack Bera Dummy roll=4")["ob"] == 50


def test_an_unnamed_parry_meets_the_target():
    game = Game()
    game.do("parry Bera 30", "declare Bera target=Orc")
    assert [parried(game, f"{foe} Bera") for foe in ("Goblin", "Orc")] == [0, 30]


def test_without_a_target_it_meets_the_first_foe_in_melee():
    game = Game()
    game.do("parry Tam 30")
    assert [parried(game, f"{foe} Tam") for foe in ("Archer", "Goblin", "Orc", "Goblin")] == [0, 30, 0, 30]


def test_an_unnamed_weapon_is_the_foes_first_declared():
    game = Game()
    game.do("declare Scorpion weapon=sting,claw", "parry Bera 30 against=Scorpion")
    assert [parried(game, f"Scorpion Bera weapon={weapon}") for weapon in ("claw", "sting")] == [0, 30]


def test_one_parry_meets_a_hasted_foes_every_blow():
    game = Game()
    game.do("set Orc haste=2", "parry Bera 30 against=Orc", "attack Orc Bera roll=5", "next")
    assert parried(game, "Orc Bera") == 30


@pytest.mark.parametrize(
    ("wound", "most"), [("1p", 100), ("(-15)", 85), ("+30h (-15)", 75), ("1st (-15)", 42)]
)
def test_the_limit_of_a_parry(wound, most):
    game = Game()
    game.do(f"wound Bera {wound}", "parry Bera 10 against=Goblin")
    assert f"at most {most - 10}" in game.refused(f"parry Bera {most - 9} against=Orc", Illegal)
    game.do(f"parry Bera {most - 10} against=Orc")


@pytest.mark.parametrize(("wound", "dbs"), [("1st", [30, 20]), ("1np", [0, 0])])
def test_a_stun_cuts_the_parries_already_declared(wound, dbs):
    game = Game()
    game.do("parry Bera 60 against=Orc", "parry Bera 40 against=Goblin", f"wound Bera {wound}")
    assert [parried(game, f"{foe} Bera") for foe in ("Orc", "Goblin")] == dbs
