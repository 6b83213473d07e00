"""Applying changes to a fight."""

import attrs
import pytest

from tracker.api import start_fight
from tracker.core.fight.changes import SETTABLE, Clock, Drop, Put, Set, evolve
from tracker.core.fight.state import FRESH_TURN, Combatant, DelayedSpell, Effect, Injury, MoraleState, Turn
from tracker.core.rules.wounds import Wound

FIELDS = [field.name for field in attrs.fields(Combatant) if field.init]


@pytest.fixture
def fight():
    """Ann has a value of her own in each field, so that a lost or misplaced one shows."""
    items = {
        "injuries": (Injury("cut", Wound(hits=3)),),
        "effects": (Effect("bless", "Bless"),),
        "deliveries": (DelayedSpell("mend", 1, "bob"),),
    }
    ann = Combatant(**{name: f"old {name}" for name in FIELDS} | items)
    return attrs.evolve(start_fight().fight, roster={ann.id: ann})


@pytest.mark.parametrize("name", SETTABLE)
def test_set_changes_one_field_and_keeps_all_others(fight, name):
    (ann,) = fight.roster.values()
    value = MoraleState("fled") if name == "morale" else False
    assert evolve(fight, [Set(ann.id, **{name: value})])[ann.id] == attrs.evolve(ann, **{name: value})


def test_items_are_put_and_dropped_in_order(fight):
    (ann,) = fight.roster.values()
    worse, bruise = Injury("cut", Wound(hits=5)), Injury("bruise", Wound(hits=1))
    changes = [
        Put(ann.id, injury=bruise),
        Drop(ann.id, effect="bless", delivery="mend"),
        Set(ann.id, bonus=10),
        Put(ann.id, injury=worse, effect=Effect("bless", "Blessing")),
    ]
    after = evolve(fight, changes)[ann.id]
    assert after == attrs.evolve(
        ann, injuries=(worse, bruise), effects=(Effect("bless", "Blessing"),), deliveries=(), bonus=10
    )
    assert after.held == Wound(hits=6)


def test_a_new_round_clears_only_the_turn_that_was_set_before_it(fight):
    (who,) = fight.roster
    declared, new_round = Set(who, turn=Turn(declared=True)), Clock(fight.round + 1, 0)
    assert evolve(fight, [declared, new_round])[who].turn == FRESH_TURN
    assert evolve(fight, [new_round, declared])[who].turn.declared
