"""An edit that changes nothing leaves the fight as it is, and so do an edit and its reverse."""

from contextlib import suppress
from random import Random

import attrs
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.commands import LIKELY, PRELUDE, random_line
from tests.support.fights import RULESETS, Game
from tracker.core.base.errors import Refusal
from tracker.core.commands.verbs import parse_command

DICE = ("roll", "move_roll", "dice", "crit", "resist", "pick", "second", "divert", "result", "effect")
SPELLS = ["cast Mage Fire targets=Bera", "cast Mage Sleep targets=Orc", "cast Mage Cure targets=Bera"]


def played(seed, rules):
    game, chance = Game("skirmish", rules, seed), Random(seed)
    game.do(*PRELUDE)
    for _ in range(50):
        with suppress(Refusal):
            line = (
                chance.choice([*SPELLS, *["next round"] * 3])
                if chance.random() < 0.2
                else random_line(chance)
            )
            if line.split()[0] != "end":
                game.do(line)
    return game


def editable(game):
    return [each for each in game.history.in_force if each.command and each.n not in game.history.voided()]


def state(game):
    """All of the fight but for the numbers of records, and the ids that are made from them."""

    def counts(field, _value):
        return field.name not in ("record", "id")

    return {each.name: attrs.asdict(each, filter=counts) for each in game.fight.combatants}


@settings(max_examples=25)
@given(st.integers(0, 2**32), st.sampled_from(RULESETS))
def test_an_edit_that_changes_nothing(seed, rules):
    game = played(seed, rules)
    before = state(game)
    for record in editable(game):
        game.do(f"amend {record.n} {record.command}")
        assert state(game) == before, record.command


@settings(max_examples=25)
@given(st.integers(0, 2**32), st.sampled_from(RULESETS))
def test_an_edit_and_its_reverse(seed, rules):
    game, chance = played(seed, rules), Random(seed)
    before = state(game)
    for record in editable(game):
        command = parse_command(record.command)
        key = chance.choice(
            [key for key in (*command.verb.arguments, *command.verb.options) if key.name not in DICE]
        )
        try:
            edit = game.do(f"amend {record.n} {command.but(**{key.name: chance.choice(LIKELY[key])})}")
        except Refusal:
            continue
        game.do("note Another look at it.", f"amend {edit['n']} {record.command}")
        assert state(game) == before, (record.command, edit["text"])


def test_an_edited_wound_is_aged_among_the_others():
    game = Game()
    game.do("wound Orc 2dn", "wound Orc 3st", "next round", "amend 2 shorthand=4st")
    assert (game.show("Orc")["down"], game.show("Orc")["stunned"]) == (1, 4)


def test_a_hit_that_was_edited_into_a_miss_gets_its_critical_back():
    game = Game("skirmish")
    game.do("attack Bera Orc roll=50 crit=90", "next round", "next round")
    before = state(game)
    game.do(f"amend {game.do('amend 1 roll=5')['n']} roll=50")
    assert state(game) == before
