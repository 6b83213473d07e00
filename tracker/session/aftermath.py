"""Who needs treating when a fight is over."""

from tracker.analysis.simulation.scenario import party_sides
from tracker.fight.state import Combatant, Fight
from tracker.rules.rest import needs_treatment
from tracker.rules.wounds import Wound


def patients(fight: Fight) -> list[Combatant]:
    """Return those on the party's sides who are dying, the soonest first, and then those who bleed."""
    sides = party_sides(fight)
    hurt = [one for one in fight.combatants if one.sheet.side in sides and needs_treatment(one.wounds)]
    return sorted(hurt, key=lambda one: (not one.wounds.dies_in, one.wounds.dies_in, -one.wounds.bleed))


def treatment(*hurt: Combatant) -> Wound:
    """Return the healing that stops the bleeding and the dying of each of these."""
    return Wound(bleed=max(one.wounds.bleed for one in hurt), dies_in=max(one.wounds.dies_in for one in hurt))
