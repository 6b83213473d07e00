"""Targets, parries and positions when combatants change sides, turn round, heal or fall."""

import pytest

from tests.support.fights import Game
from tracker.core.base.errors import Illegal, Invalid

MEND = "spell Bera Mend heal=10h"


def played(*lines):
    game = Game()
    game.do(*lines)
    return game


def test_a_change_of_side_in_mid_round_ends_all_fighting_between_the_new_friends():
    game = played(
        "declare Orc,Knight melee target=Bera",
        "declare Bera melee target=Orc",
        "parry Bera 20",
        "parry Bera 30 against=Knight",
        "attack Bera Orc roll=10",
        "flee Bera run=yes",
        "set Orc side=party",
    )
    orc, bera = game.one("Orc"), game.one("Bera")
    assert (orc.declaration.target, orc.turn.free_strikes, bera.declaration.target) == ("", (), "")
    assert [parry.points for parry in bera.parries] == [30]
    assert game.one("Knight").turn.free_strikes
    game.do("next round")
    assert [game.show(name)["target"] for name in ("Bera", "Orc", "Knight")] == [None, None, "Bera"]


@pytest.mark.parametrize(
    ("change", "target"), [("Orc side=neutral", None), ("Orc side=bandits", "Bera"), ("Bera side=foes", None)]
)
def test_a_target_is_kept_only_while_it_is_a_foe(change, target):
    assert played("declare Orc melee target=Bera", f"set {change}").show("Orc")["target"] == target


def test_a_patient_who_changes_sides_is_no_longer_healed():
    game = played(MEND, "declare Bera spell spell=Mend target=Odo", "set Odo side=foes")
    assert game.show("Bera")["target"] is None


@pytest.mark.parametrize(
    ("lines", "position"),
    [
        (["attack Bera Orc roll=10"], "front"),
        (["parry Bera 10 against=Orc"], "front"),
        (["declare Bera melee target=Orc", "parry Bera 10"], "front"),
        (["parry Bera 10", "declare Bera melee target=Orc"], "front"),
        (["declare Bera melee target=Orc"], "front"),
        (["declare Bera hold target=Orc"], "flank"),
        (["set Bera auto=yes tactics=brute"], "front"),
        (["parry Bera 0 against=Orc"], "flank"),
        (["parry Bera 10 against=Knight", "attack Bera Knight roll=10"], "flank"),
    ],
)
def test_a_flank_lapses_when_the_target_turns_on_that_foe(lines, position):
    game = played("attack Orc Bera roll=5 position=flank cover=20", "next round", *lines)
    last = game.one("Orc").position_against(game.one("Bera").id)
    assert (last.position, last.cover) == (position, 20)


@pytest.mark.parametrize(
    ("spell", "target"),
    [
        ("heal=10h", None),
        ("effect=bless", None),
        ("kind=defence", None),
        ("effect=sleep", "Orc"),
        ("wound=2st", "Orc"),
    ],
)
def test_a_spell_for_friends_does_not_take_over_the_old_foe(spell, target):
    game = played(
        f"spell Bera Charm {spell}", "declare Bera melee target=Orc", "declare Bera spell spell=Charm"
    )
    assert game.show("Bera")["target"] == target


def test_a_healing_that_was_not_declared_asks_for_its_patient():
    assert "targets" in played(MEND, "declare Bera melee target=Orc").refused("cast Bera Mend", Invalid)


@pytest.mark.parametrize("change", ["melee", "spell spell=Hurt"])
def test_a_healer_who_takes_up_arms_does_not_attack_the_patient(change):
    game = played(
        MEND,
        "spell Bera Hurt wound=2st",
        "declare Bera spell spell=Mend target=Odo",
        f"declare Bera {change}",
    )
    assert game.show("Bera")["target"] is None


def test_a_patient_stays_the_target_for_as_long_as_it_lives():
    game = played(
        MEND, "wound Odo +105h", "declare Bera spell spell=Mend target=Odo", "parry Bera 20", "next round"
    )
    assert (game.show("Bera")["target"], len(game.one("Bera").parries)) == ("Odo", 1)
    game.do("cast Bera")
    assert game.show("Odo")["status"] == "active"
    game.do("next round", "wound Odo out", "wound Odo dead")
    assert game.show("Bera")["target"] is None


@pytest.mark.parametrize("leaving", ["flee Goblin run=yes", "morale Goblin outcome=flees"])
@pytest.mark.parametrize("wound", ["2st", "1p", "1dn"])
def test_a_foe_who_cannot_attack_gets_no_free_strike(leaving, wound):
    game = played("declare Bera,Odo melee target=Goblin", f"wound Bera {wound}")
    assert "A free strike from the rear for Odo." in game.told(leaving)
    assert not game.one("Bera").turn.free_strikes


@pytest.mark.parametrize(
    "command",
    [
        "move Bera skill=40 roll=70",
        "flee Bera from=Orc skill=40 roll=70",
        "conflict Bera Orc skill=40/0 roll=70/50",
    ],
)
def test_skill_rolls_count_wounds_hits_lost_and_stun(command):
    event = played('wound Bera "+30h 1st (-5)"', "effect Bera bless").decide(command).event
    attempt = event.attempts[0] if command.startswith("conflict") else event.attempt
    assert attempt.total == 70 + 40 - 10 - 5 - 50


def test_a_spell_attacks_only_with_an_elemental_weapon():
    game = played("spell Mage Spark weapon=bolt")
    assert "elemental" in game.refused("spell Bera Spark weapon=sword", Illegal)
    assert "elemental" in game.refused("weapon Mage bolt kind=melee", Illegal)
    game.do("spell Bera Spark weapon=sword force=yes", "set Bera db=25")
    assert "elemental" in game.refused("cast Bera Spark targets=Orc", Illegal)
