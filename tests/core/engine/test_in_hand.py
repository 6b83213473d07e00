"""Items, shots, dropped and broken weapons, named resistances and reduced criticals."""

import pytest

import tracker
from tests.support.fights import CASES, Game
from tracker.core.fight import order
from tracker.core.rules.wounds import parse_typed_wound, parse_wound
from tracker.core.session.turns import next_thing

DRAUGHT = "item Bera draught count=2 heal=2d10"
DAGGER = "weapon Bera dagger ob=30"


@pytest.fixture
def game():
    return Game()


def count(game, name="Bera"):
    return game.one(name).sheet.items[0].count


def first_weapon(game, name="Bera"):
    return game.one(name).sheet.weapons[0]


def test_the_log_tells_a_use_with_its_dice_and_what_is_left(game):
    told = game.told(DRAUGHT, "wound Odo +25h", "use Bera dr target=Odo dice=12")
    assert told.startswith("Bera uses draught on Odo.")
    assert "Bera heals Odo: 12 hits." in told
    assert "Bera's draught: 1 left." in told


def test_an_item_works_at_once_where_spells_wait():
    game = Game(rules="harn")
    game.do("item Bera tonic effect=haste rounds=2", "use Bera")
    assert game.one("Bera").haste == 2


def test_a_declared_item_is_used_in_group_4_and_the_old_declaration_comes_back(game):
    game.do(DRAUGHT, "wound Odo +25h", "declare * hold", "declare Bera melee target=Orc")
    before = game.one("Bera").declaration
    game.do("declare Bera item=draught target=Odo", "next")
    assert [slot.group for slot in order.waiting(game.fight)] == [4]
    game.do(f"{next_thing(game.fight).command} dice=10", "next")
    assert (game.show("Odo")["hits_taken"], count(game), game.fight.round) == (15, 1, 2)
    assert game.one("Bera").declaration == before


def test_haste_does_not_empty_the_pouch(game):
    game.do(DRAUGHT, "set Bera haste=3", "declare Bera use")
    assert len(order.slots_of(game.fight, game.one("Bera"))) == 1


def test_an_unconscious_friend_stays_the_target_of_an_item(game):
    game.do(DRAUGHT, "declare Bera use target=Odo", "wound Odo out")
    assert game.do("use Bera")["text"][0].startswith("Bera uses draught on Odo.")


def test_the_stunned_can_take_only_what_helps_against_stun(game):
    game.do(DRAUGHT, "item Bera salts heal=3st", "wound Bera 2st")
    assert game.refused("use Bera draught") == "Bera is stunned."
    game.do("use Bera salts")
    assert not game.one("Bera").held.stunned


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("use Odo", "Odo has no items."),
        ("use Bera", "Name the item"),
        ("use Bera rope", "no item called “rope”"),
        ("use Bera empty", "Bera has no empty left."),
        ("declare Bera item=empty", "Bera has no empty left."),
        ("declare Bera melee item=draught", "goes with the action “use”"),
        ("use Bera draught target=Orc", "is for a friend"),
        ("use Bera draught target=Ylva", "30' away"),
        ("use Bera acid", "Name the one on whom"),
        ("pickup Bera", "has dropped no weapon"),
        ("item Bera herb heal=nonsense", "is not a wound"),
        ("item Bera herb count=-1", "count"),
    ],
)
def test_what_cannot_be_done_is_refused(game, line, reason):
    game.do(DRAUGHT, "item Bera empty count=0", "item Bera acid wound=5h", "set Ylva away=30")
    assert reason in game.refused(line)


def test_voiding_an_earlier_use_gives_back_just_that_one(game):
    game.do("item Bera draught count=3 heal=5h", "wound Bera +20h")
    n = game.do("use Bera")["n"]
    game.do("next round", "use Bera", "item Bera herb", f"void {n}")
    assert [item.count for item in game.one("Bera").sheet.items] == [2, 1]
    assert game.show("Bera")["hits_taken"] == 15


def test_amending_a_use_spends_the_other_item_instead(game):
    game.do("item Bera draught count=3 heal=5h", "item Bera herb heal=9h", "wound Bera +20h")
    n = game.do("use Bera draught")["n"]
    game.do("next round", "use Bera draught", f"amend {n} item=herb")
    assert [item.count for item in game.one("Bera").sheet.items] == [2, 0]
    assert game.show("Bera")["hits_taken"] == 6


def test_shots_add_up_through_corrections(game):
    game.do("weapon Ylva bow shots=5")
    assert "4 shots left" in game.told("attack Ylva Orc roll=10")
    n = len(game.history)
    game.do("next round", "attack Ylva Orc roll=10", f"amend {n} roll=11")
    assert first_weapon(game, "Ylva").shots == 3
    game.do(f"void {len(game.history)}")
    assert first_weapon(game, "Ylva").shots == 4


def test_a_volley_stops_with_the_last_shot(game):
    game.do("weapon Orc dart table=dagger ob=20 shots=1", "declare * hold")
    game.do("declare Orc melee weapon=dart attacks=2 target=Bera", "next")
    assert len(game.do("volley roll=20")["blows"]) == 1


def test_casting_with_a_weapon_spends_its_shot_and_reloads_it(game):
    game.do("weapon Orc breath table=fire-ball ob=40 shots=2 reload=1")
    game.do("cast Orc breath weapon=breath targets=Bera,Odo roll=20", "next round")
    assert game.one("Orc").sheet.weapons[-1].shots == 1
    assert "reloading" in game.refused("cast Orc breath weapon=breath targets=Bera")


@pytest.mark.parametrize("text", ["+3h 1st drop", "break"])
def test_the_shorthand_says_it(text):
    assert str(parse_wound(text)) == text
    assert parse_typed_wound(text.upper()) == parse_wound(text)


@pytest.mark.parametrize(("line", "said"), [(35, "Bera drops the broadsword."), (77, "broadsword breaks.")])
def test_a_built_in_fumble_costs_the_weapon_until_it_is_voided(game, line, said):
    game.do("weapon Bera " + first_weapon(game).name + " table=broadsword rename=broadsword")
    assert said in game.told(f"attack Bera Orc roll=1 crit={line}")
    assert game.one("Bera").weapon is None
    game.do("next round", f"void {len(game.history)}")
    assert first_weapon(game).usable


def test_a_fumble_only_drops_a_magic_weapon_and_never_takes_a_claw(game):
    name = first_weapon(game).name
    game.do(f"weapon Bera {name} quality=magic", "attack Bera Orc roll=1 effect=break")
    assert (first_weapon(game).dropped, first_weapon(game).broken) == (True, False)
    game.do(f"weapon Bera {name} dropped=no grip=natural", "wound Bera drop")
    assert first_weapon(game).usable


def test_a_dropped_weapon_does_not_parry(game):
    unparried = game.decide("attack Orc Bera roll=10").event.blows[0].total
    game.do("parry Bera 30", "wound Bera drop")
    assert game.do("attack Orc Bera roll=10")["total"] == unparried
    assert not game.one("Bera").injuries


def test_one_who_is_disarmed_still_strikes_in_the_same_step(game):
    game.do("attack Orc Bera roll=90 wound=drop")
    assert game.do("attack Bera Orc roll=10")["weapon"] == first_weapon(game).name
    game.do("next round")
    assert "has dropped the" in game.refused("attack Bera Orc")
    assert order.action_hindrance(game.fight, game.one("Bera")) == "unarmed"


def test_a_spare_is_drawn_for_free_and_picking_up_brings_the_first_back(game):
    game.do(DAGGER, "wound Bera drop")
    assert game.do("attack Bera Orc roll=10")["weapon"] == "dagger"
    game.do("next round", "declare * hold", "declare Bera melee weapon=dagger", "declare Bera pickup", "next")
    assert "picks up" in game.told(str(next_thing(game.fight).command))
    assert not order.waiting(game.fight)
    assert first_weapon(game).usable


def test_drawing_another_in_mid_round_has_no_penalty(game):
    game.do(DAGGER, "weapon Bera mace ob=40", "next", "wound Bera drop", "declare Bera weapon=mace")
    assert game.do("attack Bera Orc roll=10")["ob"] == 40


def test_a_fumble_with_one_of_two_weapons_leaves_the_others_blow(game):
    game.do("declare Duellist melee weapon=left,right target=Bera", "attack Duellist roll=1 effect=drop")
    second = game.do("attack Duellist roll=10")
    assert (second["weapon"], list(second["remarks"])) == ("right", [])


def test_a_spell_and_an_item_name_the_resistance_that_counts(game):
    game.do(
        "set Orc resistance=5 resistances=Poison:30", "item Bera dart resistible=yes against=poison wound=5h"
    )
    assert "+30 Poison" in game.told("use Bera dart target=Orc resist=40")
    assert "+30 Poison" in game.told("cast Odo Fumes targets=Orc against=poison resist=40")
    assert "+5 resistance" in game.told("resist Orc level=3 against=fear roll=40")


def test_reduced_criticals_count_for_hazards_and_in_the_odds(tmp_path):
    session = tracker.start_fight(CASES / "arena.toml", save=str(tmp_path / "fight.toml"))
    before = session.odds("attack Bera Orc")
    session.apply("set Orc crit_reduction=2")
    after = session.odds("attack Bera Orc")
    assert (after.hit, after.critical < before.critical) == (before.hit, True)
    hazard = Game().do("set Orc crit_reduction=1", "hazard Orc critical=CK/AK crit=10")
    assert [critical["severity"] for critical in hazard["criticals"]] == ["B"]


def test_a_save_keeps_it_all(tmp_path):
    session = tracker.start_fight(CASES / "arena.toml", save=str(tmp_path / "fight.toml"))
    for line in (DRAUGHT, "wound Odo drop", "declare Bera use", "use Bera", "pickup Odo"):
        session.apply(line)
    assert tracker.open_fight(tmp_path / "fight.toml").fight == session.fight


@pytest.mark.parametrize(
    ("added", "edit", "field"),
    [
        (DAGGER, "weapon Bera mace ob=45", "weapons"),
        (DAGGER, "weapon Bera dagger ob=45", "weapons"),
        (DAGGER, "weapon Bera dagger rename=knife", "weapons"),
        ("spell Bera Light level=1", "spell Bera Dark level=2", "spells"),
        (DRAUGHT, "item Bera herb count=1", "items"),
    ],
)
def test_voiding_an_addition_removes_it_whatever_was_edited_later(game, added, edit, field):
    def names():
        return {entry.name for entry in getattr(game.one("Bera").sheet, field)}

    before = names()
    game.do(added, edit, "void 1")
    assert names() == before | ({edit.split()[2]} - {added.split()[2]})
