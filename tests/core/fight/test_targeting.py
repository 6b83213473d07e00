"""Who is offered first as a target."""

import pytest

from tests.support.fights import CASES
from tracker import start_fight
from tracker.core.commands import options
from tracker.core.fight.targeting import possible_targets
from tracker.core.library.suggestions import Suggestions
from tracker.core.session.turns import cast_spell


@pytest.fixture
def session():
    session = start_fight(CASES / "skirmish.toml")
    for command in (
        "spell Bera Cure heal=10h",
        "spell Bera Sleep effect=sleep",
        "declare Mage target=Bera",
        "declare Bera target=Orc",
        "wound Ylva 20h",
        "wound Orc 50h",
    ):
        session.apply(command)
    return session


@pytest.mark.parametrize(
    ("purpose", "names"),
    [
        ("attack", ["Mage", "Orc", "Ylva"]),
        ("spell", ["Mage", "Orc", "Bera", "Ylva"]),
        ("heal", ["Ylva", "Bera", "Orc", "Mage"]),
    ],
)
def test_foes_come_first_for_an_attack_and_wounded_friends_for_a_healing(session, purpose, names):
    assert [
        target.name for target in possible_targets(session.fight, session.fight["bera"], purpose)
    ] == names


def test_the_dead_come_last_for_a_healing(session):
    session.apply("wound Ylva dead")
    assert possible_targets(session.fight, session.fight["bera"], "heal")[-1].name == "Ylva"


@pytest.mark.parametrize(
    ("spell", "first", "filled_in"), [("Cure", "Ylva", "Ylva"), ("Sleep", "Mage", "Orc")]
)
def test_the_targets_field_follows_the_spell(session, spell, first, filled_in):
    suggestions = Suggestions(session.fight, session.library, "Bera", spell)
    assert next(iter(suggestions.values(options.TARGETS))) == first
    assert cast_spell(session.fight, session.fight["bera"], spell).command.texts.get("targets") == filled_in


def test_a_hidden_foe_is_offered_after_those_in_sight(session):
    session.apply("set Mage hidden=yes")
    offered = possible_targets(session.fight, session.fight["bera"])
    assert [combatant.name for combatant in offered] == ["Orc", "Mage", "Ylva"]
