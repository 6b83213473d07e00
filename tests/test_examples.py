"""The example encounters can be played under every ruleset."""

import re

import pytest

from tracker.cli.main import main
from tracker.core.base.bundled import EXAMPLES
from tracker.core.commands.verbs import ATTACK, parse_command
from tracker.core.engine.decide import decide
from tracker.core.fight import order
from tracker.core.library.library import DEMO, Library
from tracker.core.session.session import Session

ENCOUNTERS = sorted((EXAMPLES / "encounters").glob("*.toml"))


def begin(encounter, rules="house"):
    assert main(["new", "trial", "--from", encounter.stem, "--rules", rules, "--seed", "1"]) == 0
    library = Library()
    return Session.open(library.find_save("trial"), library)


def play(session, command):
    """In memory only, which spares a sync for every blow."""
    session.history.append(record := decide(session.draft(command)))
    return record


@pytest.mark.parametrize("rules", ["house", "harn", "krynn"])
@pytest.mark.parametrize("encounter", ENCOUNTERS, ids=lambda path: path.stem)
def test_both_sides_draw_blood_within_four_rounds(encounter, rules):
    session = begin(encounter, rules)
    while (fight := session.fight).round <= 4:
        there = [each for each in fight.combatants if fight.engaged(each)]
        for slot in order.waiting(fight):
            if foes := [each for each in there if each.sheet.side != slot.combatant.sheet.side]:
                play(
                    session,
                    ATTACK(name=slot.combatant.name, target=foes[len(session.history) % len(foes)].name),
                )
        play(session, parse_command("next"))
    assert {each.sheet.side for each in fight.combatants if each.wounds} == set(fight.sides)


@pytest.mark.parametrize("encounter", ENCOUNTERS, ids=lambda path: path.stem)
def test_every_stored_spell_can_be_cast(encounter):
    session = begin(encounter)
    first, *_others = combatants = list(session.fight.combatants)
    for one in combatants:
        for spell in one.sheet.spells:
            play(session, parse_command(f'declare "{one.name}" spell spell="{spell.name}"'))
            for _round in range(spell.prepare):
                play(session, parse_command("next round"))
            line = f'cast "{one.name}" targets="{first.name}" roll=10'
            assert play(session, parse_command(line)).event.points == spell.cost
            play(session, parse_command("next round"))
    spent = [each.power_spent for each in session.fight.combatants]
    assert spent == [sum(spell.cost for spell in each.sheet.spells) for each in combatants]


def test_the_troll_joins_the_demo_in_round_three():
    session, present = begin(DEMO), []
    for _round in range(3):
        present.append(sum(map(session.fight.engaged, session.fight.combatants)))
        play(session, parse_command("next round"))
    assert present == [14, 14, 15]


@pytest.mark.parametrize("english", sorted((EXAMPLES / "fights").glob("*.toml")), ids=lambda path: path.stem)
def test_a_finished_fight_is_the_same_in_german_but_for_its_names(english, capsys):
    assert main(["report", english.stem, "--lang", "de"]) == 0
    assert not re.search(r"\b(Robber|Orc|Archer|Chief|party|club|scimitar|the)\b", capsys.readouterr().out)
    library = Library()
    one, other = (Session.open(path, library) for path in (english, library.find_save(english.stem)))
    assert one.fight.setup.title != other.fight.setup.title
    for n in range(1, len(one.history) + 1):
        assert _standing(one.history.at(n)) == _standing(other.history.at(n))
    for record in other.history.in_force:
        if record.command and record.n not in other.history.voided():  # a branch of it can be corrected
            assert other.preview(parse_command(f"amend {record.n} {record.command}")).corrects == record.n


def _standing(fight):
    return [(one.id, one.injuries, one.status, one.turn) for one in fight.combatants]


def test_of_the_built_in_creatures_only_the_troll_and_the_undead_are_fearless(tmp_path):
    fearless = {sheet.name for sheet in Library(tmp_path).creatures() if sheet.fearless}
    assert fearless == {"Ghoul", "Skeleton", "Troll"}
