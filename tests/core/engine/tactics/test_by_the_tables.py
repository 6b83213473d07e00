"""What tactics make of the tables, of the ground, and of what they carry."""

from collections import Counter

import pytest

from tests.support.fights import LIBRARY, Game
from tracker.core.engine.tactics.acting import next_command
from tracker.core.fight import order

MISS = "roll=20 mod=-200"


def scene(*lines):
    """A fight of only those whom the lines add, in which all play themselves."""
    game = Game("skirmish")
    game.do(*lines, "remove Bera,Ylva,Orc,Mage", "fight auto=*")
    return game


def hero(values="", name="Hero"):
    return f"add {name} side=party player=yes hits=120 at=17 db=50 weapons=broadsword:110 {values}"


def fighter(weapons, values=""):
    return f"add Foe side=foes hits=150 at=17 db=40 tactics=brute weapons={weapons} {values}"


def weapons(game, name):
    return [weapon.name for weapon in game.one(name).declared_weapons]


def targets(game, side):
    foes = [one for one in game.fight.combatants if one.sheet.side == side]
    return Counter(game.show(one.name)["target"] for one in foes if one.declaration.action == "melee")


def play_round(game):
    """Play the round by tactics, and return its commands."""
    this, commands = game.fight.round, []
    while game.fight.round == this:
        commands.append(str(next_command(game.fight, order.waiting(game.fight)) or "next"))
        game.do(commands[-1])
    return commands


@pytest.mark.parametrize(
    ("ob", "defence", "attacks"),
    [(159, "at=17 db=75", 1), (160, "at=17 db=75", 1), (200, "at=2 db=0", 2), (70, "at=2 db=0", 1)],
)
def test_the_ob_is_split_only_where_that_does_more(ob, defence, attacks):
    game = scene(f"add Hero side=party hits=400 {defence}", fighter(f"broadsword:{ob}"))
    assert min(2, game.one("Foe").declaration.attacks) == attacks


@pytest.mark.parametrize(("at", "weapon"), [(1, "rapier"), (20, "mace")])
def test_the_weapon_is_the_one_for_the_armour(at, weapon):
    game = scene(f"add Hero side=party hits=400 at={at}", fighter("rapier:70,mace:70"))
    assert weapons(game, "Foe") == [weapon]


@pytest.mark.parametrize("lines", [("fight book=yes",), ("weapon Foe club table=book",)])
def test_tables_that_are_only_in_print_are_not_asked_for(lines):
    assert weapons(scene(hero(), fighter("dagger:30,club:120"), *lines), "Foe") == ["club"]


def test_the_groups_own_table_counts_with_its_gaps_and_as_it_is_now(tmp_path):
    (tmp_path / "attack").mkdir()
    game = scene(hero(), fighter("dagger:100,broadsword:100"), f"fight tables={tmp_path}")
    assert weapons(game, "Foe") == ["broadsword"]
    for text, weapon in (("total,17\n60-150,90ES\n", "dagger"), ("no table at all", "broadsword")):
        (tmp_path / "attack" / "dagger.csv").write_text(text)
        LIBRARY.refresh_tables()
        game.do("auto anew=yes")
        assert weapons(game, "Foe") == [weapon]


def test_natural_weapons_strike_together_unless_the_sheet_says_which_do():
    game = scene(hero(), fighter("claw:90,bite:100,sting:20"))
    assert weapons(game, "Foe") == ["bite", "claw", "sting"]
    game.do("weapon Foe sting together=tail")
    assert weapons(game, "Foe") == ["bite", "claw"]
    game = scene(hero(), fighter("scimitar:90,dagger:80"))
    game.do("weapon Foe scimitar together=hands", "weapon Foe dagger together=hands")
    assert weapons(game, "Foe") == ["scimitar", "dagger"]


def test_the_dragon_breathes_on_a_crowd_and_then_uses_all_its_weapons():
    game = scene("add Guard count=3 side=party hits=300 morale=500", "add Dragon side=foes")
    assert weapons(game, "Dragon") == ["fiery breath"]
    (breath,) = [command for command in play_round(game) if "breath" in command]
    assert all(f"Guard {n}" in breath for n in (1, 2, 3))
    assert weapons(game, "Dragon") == ["bite", "claw", "tail"]


def test_the_strongest_get_the_places_even_if_they_come_late():
    boss = "add Boss side=foes level=8 hits=90 weapons=scimitar:90"
    band = (hero(), "add Grunt count=4 side=foes hits=40 weapons=scimitar:60")
    assert scene(*band, boss).show("Boss")["action"] == "melee"
    game = scene(*band, f"{boss} arrives=2")
    game.do(*(f'attack "Grunt {n}" {MISS}' for n in (1, 2, 3, 4)), "next round")
    assert (game.show("Boss")["action"], targets(game, "foes")) == ("melee", {"Hero": 4})


@pytest.mark.parametrize(
    ("width", "attacked"), [(0, {"Hero": 2, "Witch": 1}), (1, {"Hero": 1}), (3, {"Hero": 3})]
)
def test_one_fighter_keeps_two_goblins_from_the_mage(width, attacked):
    witch = 'add Witch side=party hits=35 at=2 weapons="fire bolt:60,dagger:20"'
    game = scene(hero(), witch, "add Goblin count=3 side=foes weapons=dagger:40", f"fight width={width}")
    assert targets(game, "foes") == attacked


@pytest.mark.parametrize(("feet", "action"), [(20, "melee"), (240, "move"), (600, "move")])
def test_it_strikes_as_it_closes_in_only_if_enough_is_left_of_the_blow(feet, action):
    game = scene("add Hero side=party hits=100 at=9 db=30", fighter("broadsword:90", f"away={feet}"))
    assert game.show("Foe")["action"] == action
    play_round(game)
    assert game.one("Foe").away < feet


def test_an_archer_who_is_out_of_range_comes_nearer_and_no_further_than_it_needs():
    game = scene("add Hero side=party hits=900", 'add Archer like="Orc archer" side=foes away=400')
    assert game.show("Archer")["reason"] == "closes"
    while game.show("Archer")["action"] == "move":
        assert game.fight.round < 12
        play_round(game)
    assert game.show("Archer")["action"] == "missile"
    assert game.one("Archer").away >= 80


def test_an_order_to_go_to_someone_ends_on_arrival():
    game = scene("add Hero side=party hits=100", fighter("broadsword:90", "away=40"))
    game.do("declare Foe move target=Hero")
    play_round(game)
    assert game.show("Foe")["action"] == "melee"


@pytest.mark.parametrize(("heal", "action"), [("2d10", "melee"), ("100h", "spell")])
def test_a_fighter_heals_only_when_that_does_more_than_its_sword(heal, action):
    lines = (hero(), f"spell Hero Mend heal={heal}", "wound Hero 100h", "add Knight side=foes at=5")
    assert scene(*lines).show("Hero")["action"] == action


def test_a_friend_is_hastened_once_and_only_while_there_is_a_fight_to_win():
    priest = ("add Priest side=party hits=50 weapons=mace:40", "spell Priest Hurry like=haste")
    game = scene(hero(), *priest, "add Knight count=2 side=foes")
    assert [game.show("Priest")[key] for key in ("spell", "target")] == ["Hurry", "Hero"]
    game.do("effect Hero haste")
    assert (game.show("Priest")["spell"], game.show("Priest")["target"]) != ("Hurry", "Hero")
    assert scene(hero(), *priest, 'add "Giant rat" side=foes').show("Priest")["action"] == "melee"


def test_a_potion_is_drunk_when_that_pays_and_is_then_gone():
    game = scene(hero(), "item Hero potion heal=100h", "add Knight side=foes")
    assert game.show("Hero")["action"] == "melee"
    game.do("wound Hero 100h", "declare Knight hold")
    assert game.show("Hero")["action"] == "use"
    play_round(game)
    assert (game.one("Hero").sheet.items[0].count, game.show("Hero")["action"]) == (0, "melee")


@pytest.mark.parametrize(
    ("spare", "wound", "action", "weapon"),
    [
        ("dagger:20", "drop", "pickup", "broadsword"),
        ("spare:broadsword:105", "drop", "melee", "spare"),
        ("dagger:20", "break", "melee", "dagger"),
    ],
)
def test_a_lost_weapon_is_picked_up_unless_the_next_is_nearly_as_good(spare, wound, action, weapon):
    game = scene(hero(), fighter(f"broadsword:110,{spare}"), f"wound Foe {wound}")
    assert (game.show("Foe")["action"], weapons(game, "Foe")) == (action, [weapon])


def test_an_archer_with_no_arrows_left_draws_its_dagger():
    game = scene(hero(), 'add Archer like="Orc archer" side=foes', "declare Hero hold")
    game.do('weapon Archer "short bow" shots=1')
    assert weapons(game, "Archer") == ["short bow"]
    play_round(game)
    assert weapons(game, "Archer") == ["dagger"]


def test_a_fighter_stays_with_the_archer_until_the_foe_shoots_back():
    archer = 'add Archer like="Orc archer" side=party'
    game = scene(hero(), archer, "add Wolf side=foes away=150")
    assert [game.show(name)["reason"] for name in ("Hero", "Wolf")] == ["waits", "closes"]
    game.do('add Sniper like="Orc archer" side=foes away=150')
    assert game.show("Hero")["reason"] == "closes"


def test_a_good_runner_charges_where_a_poor_one_only_moves():
    game = scene("add Hero side=party hits=100 at=9 db=10", fighter("broadsword:150", "away=120"))
    assert game.show("Foe")["action"] == "move"
    game.do("set Foe skills=running:70")
    assert game.show("Foe")["action"] == "melee"
