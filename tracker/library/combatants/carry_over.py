"""What a player character takes from one fight into the next."""

from attrs import evolve

from tracker.fight.state import SHOCK, Combatant
from tracker.library.combatants.entries import CombatantEntry, EntryExtras
from tracker.rules.wounds import Wound, summed


def after_the_fight(one: Combatant) -> CombatantEntry:
    """Return the library's entry for a combatant, with its lasting wounds and spent power points."""
    extras = EntryExtras(wounds=_lasting_wounds(one), power_spent=one.power_spent)
    return CombatantEntry(evolve(one.sheet, arrives=1, hidden=False, auto=False), extras)


def _lasting_wounds(combatant: Combatant) -> Wound:
    """Return the wounds that need a healer, so that nobody is cured unnoticed. The rest pass by themselves.

    The countdown to death from too many hits is left out: it follows from the hits, and must end with them.
    """
    wounds = summed([injury.wound for injury in combatant.injuries if injury.id != SHOCK])
    if combatant.health == "dead" or wounds.dead:
        return Wound(hits=wounds.hits, penalty=wounds.penalty, dead=True)
    return Wound(hits=wounds.hits, bleed=wounds.bleed, penalty=wounds.penalty, dies_in=wounds.dies_in)
