"""What a rule forbids is refused with its reason, and the GM can overrule it."""

import pytest

from tests.support.fights import Game
from tracker.core.base.errors import Illegal


@pytest.mark.parametrize(
    ("rules", "lines", "reason"),
    [
        ("house", "wound Bera 1p; attack Bera Orc", "must parry"),
        ("house", "wound Bera 1np; attack Bera Orc", "stunned"),
        ("house", "wound Bera 1dn; move Bera", "is down"),
        ("house", "wound Bera out; attack Bera Orc", "out of the fight"),
        ("house", "wound Orc dead; declare Bera target=Orc", "out of the fight"),
        ("house", "wound Mage 1st; cast Mage Light", "stunned"),
        ("house", "attack Odo Orc distance=251", "only 250 feet"),
        ("harn", "attack Odo Orc distance=51 pace=1", "only 50 feet"),
        ("house", "attack Ylva Orc distance=10", "for melee"),
        ("house", "weapon Ylva bow ranges=100:0; attack Ylva Orc range=101", "only 100 feet"),
        ("house", "declare Bera attacks=5", "more than 4"),
        ("house", "declare Ylva attacks=2", "melee only"),
        ("house", "declare Bera split=60,40", "evenly"),
        ("harn", "declare Bera split=61,39", "at least 40"),
        ("harn", "declare Bera split=60,50", "OB of 100"),
        ("harn", "declare Bera split=60,40; parry Bera 10", "at least 40"),
        ("house", "declare Bera attacks=2; attack Bera Orc aim=55", "only 50 OB"),
        ("krynn", "attack Bera Orc aim=5", "no aiming"),
        ("house", "attack Odo Orc ambush=1", "no ranks"),
        ("house", "attack Bera Orc ambush=-11", "at most 10"),
        ("harn", "attack Bera Orc push=free", "no pushing"),
        ("house", "attack Ylva Orc push=free", "in melee"),
        ("house", "attack Mage Bera subdue=yes", "cannot subdue"),
        ("house", "parry Bera 101", "at most 100"),
        ("house", "wound Bera 1np; parry Bera 10", "cannot parry"),
        ("house", "attack Bera Orc tumult=25 partners=Odo", "for a shot"),
        ("house", "declare Odo target=Orc; attack Bera Orc tumult=0", "for a shot"),
        ("house", "declare Odo target=Orc; attack Bera Orc partner_db=0", "for a shot"),
        ("house", "attack Ylva Orc stray=1 partners=Odo", "2 at least"),
        ("house", "attack Ylva Orc method=percent partners=Odo", "stray"),
        ("harn", "attack Ylva Orc stray=5 partners=Odo", "does not widen"),
        ("harn", "attack Ylva Orc method=position tumult=25 partners=Odo", "30, 20, 10"),
        ("house", "morale Bera", "player character"),
        ("house", "morale Dummy", "fearless"),
    ],
)
def test_a_refusal_gives_its_reason_and_yields_to_force(rules, lines, reason):
    game = Game(rules=rules)
    *before, line = lines.split("; ")
    for earlier in before:
        game.do(earlier)
    assert reason in game.refused(line, Illegal)
    assert game.do(f"{line} force=yes")["forced"]


def test_a_forced_parry_counts_in_full():
    assert Game().do("parry Tam 90 against=Orc force=yes", "attack Orc Tam roll=4")["db"] == 110


def test_force_marks_nothing_where_no_rule_objects():
    assert not Game().do("attack Bera Orc roll=4 force=yes")["forced"]
