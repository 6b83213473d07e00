import pytest

from tracker.core.fight.state import NO_INTENT, Declaration, Intent
from tracker.core.library.combatants.entries import read_entry
from tracker.core.text.descriptions import carried, plan_in_words, traits, weapon_details


def entry(**values):
    return read_entry({"name": "Bera", "side": "party", "hits": 90} | values, None)


def test_what_is_carried():
    fresh, worn = entry().extras, entry(wounds="12h", power_spent=4).extras
    assert carried(fresh.wounds, fresh.power_spent) == ""
    assert carried(worn.wounds, worn.power_spent) == "Wounds: 12 hits, 4 PP spent"


def test_a_weapons_details_do_not_repeat_its_name():
    weapons = entry(weapons="dagger 30, Orcrist:broadsword:95, Yew:long-bow:80").sheet.weapons
    assert list(map(weapon_details, weapons)) == ["", "broadsword, one-handed", "long bow, missile"]


def test_a_value_of_zero_is_a_trait_where_it_replaces_another():
    assert traits(entry(leader=True, db_missile=0).sheet) == ["Leader", "Move 50", "DB against missiles 0"]


@pytest.mark.parametrize(
    ("plan", "intent", "words"),
    [
        (
            Declaration(action="melee", weapons=("mace",), target="orc"),
            Intent(aim=10),
            "melee (mace) against Orc, aiming with 10",
        ),
        (Declaration(action="spell", spell="Mend", target="ylva"), NO_INTENT, "Mend on Ylva"),
        (
            Declaration(action="spell", spell="Mend", target="ylva"),
            Intent(targets=("ylva", "odo")),
            "Mend on Ylva and Odo",
        ),
        (Declaration(action="spell", stars=2), NO_INTENT, "spell**"),
        (Declaration(action="move", target="orc"), NO_INTENT, "a move towards Orc"),
        (Declaration(action="move", target="orc"), Intent(flee=True), "a move, to leave the melee"),
        (Declaration(action="hold", target="orc"), NO_INTENT, "hold"),
    ],
)
def test_a_declaration_reads_as_a_player_would_say_it(plan, intent, words):
    assert plan_in_words(plan, entry(weapons="mace 60").sheet, str.title, intent) == words
