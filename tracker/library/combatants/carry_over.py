"""What a player character takes from one fight into the next."""

from attrs import evolve

from tracker.fight.state import SHOCK, Combatant
from tracker.library.combatants.entries import CombatantEntry, EntryExtras
from tracker.rules.wounds import Wound, summed


def after_the_fight(one: Combatant) -> CombatantEntry:
    extras = EntryExtras(wounds=_lasting_wounds(one), power_spent=one.power_spent)
    return CombatantEntry(evolve(one.sheet, arrives=1, hidden=False), extras)


def _lasting_wounds(one: Combatant) -> Wound:
    """What passes by itself is gone. What needs a healer stays, so that nobody is cured unnoticed.

    The death count that comes of too many hits follows from those hits, and would outlive their healing.
    """
    wounds = summed([each.wound for each in one.injuries if each.id != SHOCK])
    if one.health == "dead" or wounds.dead:
        return Wound(hits=wounds.hits, penalty=wounds.penalty, dead=True)
    return Wound(hits=wounds.hits, bleed=wounds.bleed, penalty=wounds.penalty, dies_in=wounds.dies_in)
