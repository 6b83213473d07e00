"""Who needs treating when a fight is over, or has gone into the next without it."""

from tracker.core.base.language import _
from tracker.core.fight.sides import party_side
from tracker.core.fight.state import Combatant, Fight
from tracker.core.rules.rest import needs_treatment
from tracker.core.rules.wounds import Wound
from tracker.core.text.words import conditions


def patients(fight: Fight) -> list[Combatant]:
    """Return the characters and their allies who are dying, the soonest first, and then those who bleed."""
    side = party_side(fight)
    ours = [
        combatant for combatant in fight.combatants if combatant.sheet.player or combatant.sheet.side == side
    ]
    hurt = [combatant for combatant in ours if needs_treatment(combatant.wounds)]
    return sorted(
        hurt, key=lambda patient: (not patient.wounds.dies_in, patient.wounds.dies_in, -patient.wounds.bleed)
    )


def danger(wounds: Wound) -> str:
    """Say whether these wounds have killed, will kill, or bleed."""
    return ", ".join(conditions(Wound(dead=wounds.dead, bleed=wounds.bleed, dies_in=wounds.dies_in)))


def unfit_warnings(fight: Fight) -> list[str]:
    """Name the characters who begin a fight dead, dying or bleeding."""
    return [
        _("{who} comes into the fight in this state: {state}.", who=combatant.name, state=state)
        for combatant in fight.combatants
        if combatant.sheet.player and (state := danger(combatant.wounds))
    ]


def treatment(*hurt: Combatant) -> Wound:
    """Return the healing that stops the bleeding and the dying of each of these."""
    return Wound(
        bleed=max(patient.wounds.bleed for patient in hurt),
        dies_in=max(patient.wounds.dies_in for patient in hurt),
    )
