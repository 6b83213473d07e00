"""Whole fights in which the GM only presses on, and the players are asked for all that is theirs."""

import pytest

from tests.support.fights import Game
from tracker import start_fight
from tracker.core.commands import verbs
from tracker.core.fight.seats import Seat
from tracker.core.fight.sides import is_decided
from tracker.core.session.resolver.resolver import Resolver
from tracker.core.session.session import Session
from tracker.core.session.turns import AimSpell, Apply, Resolve, next_thing
from tracker.features.guests.characters import Characters, details_of
from tracker.features.guests.needs import rolled_by_tracker, standing_foes
from tracker.features.guests.requests import request

ROUNDS = 3


def play_own_part(player):
    """Answer each request in the first way that the screen offers."""
    while True:
        characters = Characters(player)
        assert request(player, characters, None).headline
        if characters.declaring:
            aimless = list(filter(characters.must_name_target, characters.able))
        else:
            aimless = [
                need.character for need in characters.needs if need.asks_for_target and not need.obstacle
            ]
        need = characters.need(None)
        if aimless:
            foe = standing_foes(player.overview(), aimless[0])[0]
            player.apply(verbs.DECLARE(name=aimless[0].name, target=foe.name))
        elif need and need.obstacle:
            player.apply(verbs.PASS(name=need.character.name))
        elif need and need.is_awaited:
            player.apply(rolled_by_tracker(player, need.character, need.die))
        else:
            return


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("name", ["ambush-at-the-ford", "the-barrow-wyrm"])
def test_the_gm_is_asked_for_no_target_and_no_roll_of_a_players_action(name, seed):
    gm = start_fight(name, seed=seed)
    heroes = [combatant for combatant in gm.fight.combatants if combatant.sheet.player]
    gm.apply(verbs.FIGHT(auto=",".join(set(gm.fight.sides) - {heroes[0].sheet.side})))
    gm.apply(verbs.AUTO())
    player = Session(gm.save, gm.library, Seat("player", tuple(hero.id for hero in heroes)))
    asked = 0
    while gm.fight.round <= ROUNDS and not is_decided(gm.fight):
        play_own_part(player)
        thing = next_thing(gm.fight, player.seat.characters)
        if isinstance(thing, Apply):
            gm.apply(thing.command)
            continue
        resolver = Resolver(gm, thing.command, rolling=getattr(thing, "rolling", False))
        while question := resolver.question:
            assert question.key.name != "target"
            assert question.who not in player.seat.characters or question.key.name not in (
                "roll",
                "move_roll",
            )
            resolver.answer("")
        asked += any(slot.combatant.turn.offered for slot in gm.overview().waiting)
        resolver.apply()
    assert asked >= ROUNDS


@pytest.mark.parametrize("name", ["ambush-at-the-ford", "the-barrow-wyrm"])
def test_a_players_details_list_a_bolt_once_as_its_spell(name):
    caster = next(one for one in start_fight(name).fight.combatants if one.sheet.arms != [*one.sheet.weapons])
    bolt = next(spell for spell in caster.sheet.spells if spell.weapon)
    labels = [label for label, _text in details_of(caster)]
    assert bolt.name in labels
    assert caster.sheet.weapon(bolt.weapon).name not in labels


@pytest.mark.parametrize(
    ("spell", "declared", "cast"),
    [
        ("heal=5h", "target=Ylva", "targets=Ylva"),
        ("effect=Sleep", "targets=Orc,Mage", "targets=Orc,Mage"),
        ("weapon=ball", "targets=Mage,Orc", "targets=Mage,Orc centre=Mage"),
        ("level=1", "", ""),
    ],
)
def test_the_gm_confirms_a_spells_targets_only_for_a_player_who_is_away(spell, declared, cast):
    game = Game("skirmish")
    game.do("weapon Bera ball table=fire-ball ob=20", f"spell Bera Rune {spell}", "declare * hold")
    game.do(f"declare Bera spell spell=Rune {declared}", "next")
    assert isinstance(next_thing(game.fight), AimSpell)
    thing = next_thing(game.fight, {"bera"})
    assert isinstance(thing, Resolve)
    assert thing.command.texts == verbs.parse_command(f"cast Bera Rune {cast}").texts
