"""What needs the GM's attention at this moment, for the status line."""

from typing import NamedTuple

from tracker.core.fight.order import volley_slots
from tracker.core.fight.sides import is_decided
from tracker.core.rules.steps import DECLARATION
from tracker.core.session.overview import Overview
from tracker.core.text.status import waiting_names
from tracker.ui.board.models.declarations import misses_its_target


class Reminders(NamedTuple):
    """What the GM should know. `morale_due` has names of sides, the other lists those of combatants."""

    sent_dice: list[str]
    decided: bool
    morale_due: list[str]
    without_target: list[str]
    declared: list[str]  # the player characters who have declared in this round


def reminders(overview: Overview) -> Reminders:
    """Return what the GM should know now. Nothing is left to do in a fight that has ended."""
    fight = overview.fight
    if fight.ended:
        return Reminders([], False, [], [], [])
    declaring = fight.combatants if fight.step == DECLARATION else ()
    without_target, declared = [], []
    for combatant in declaring:
        if misses_its_target(combatant) and combatant.fighting:
            without_target.append(combatant.name)
        if combatant.sheet.player and combatant.turn.declared:
            declared.append(combatant.name)
    return Reminders(
        sent_dice=waiting_names([slot for slot in overview.waiting if slot.combatant.turn.offered]),
        decided=is_decided(fight),
        morale_due=[morale.side for morale in overview.morale.values() if morale.due],
        without_target=without_target,
        declared=declared,
    )


def has_volley(overview: Overview) -> bool:
    """Tell whether this step has attacks of the GM's that the tracker can roll together."""
    return overview.fight.step != DECLARATION and any(volley_slots(overview.fight, overview.waiting))


def yet_to_act(overview: Overview) -> list[str]:
    """Return the names of those who can still act in this round."""
    step = overview.fight.step
    return waiting_names([slot for slot in overview.order if slot.step >= step and slot.open])
