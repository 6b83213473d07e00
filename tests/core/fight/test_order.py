"""The actions that wait in a step."""

import tracker
from tracker.core.fight import order


def test_who_waits_follows_the_state_that_is_asked_about():
    session = tracker.start_fight("ambush-at-the-ford", seed=1)
    session.apply("next")
    before = session.view().fight
    first, *others = names = [slot.combatant.name for slot in order.waiting(before)]
    order.waiting(before).clear()
    assert [slot.combatant.name for slot in order.waiting(before)] == names
    session.apply(f'pass "{first}"')
    assert [slot.combatant.name for slot in order.waiting(session.view().fight)] == others
    assert [slot.combatant.name for slot in order.waiting(before)] == names
