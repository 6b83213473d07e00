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
    ours = [one for one in fight.combatants if one.sheet.player or one.sheet.side == side]
    hurt = [one for one in ours if needs_treatment(one.wounds)]
    return sorted(hurt, key=lambda one: (not one.wounds.dies_in, one.wounds.dies_in, -one.wounds.bleed))


def danger(wounds: Wound) -> str:
    """Say whether these wounds have killed, will kill, or bleed."""
    return ", ".join(conditions(Wound(dead=wounds.dead, bleed=wounds.bleed, dies_in=wounds.dies_in)))


def unfit_warnings(fight: Fight) -> list[str]:
    """Name the characters who begin a fight dead, dying or bleeding."""
    return [
        _("{who} comes into the fight in this state: {state}.", who=one.name, state=state)
        for one in fight.combatants
        if one.sheet.player and (state := danger(one.wounds))
    ]


def treatment(*hurt: Combatant) -> Wound:
    """Return the healing that stops the bleeding and the dying of each of these."""
    return Wound(bleed=max(one.wounds.bleed for one in hurt), dies_in=max(one.wounds.dies_in for one in hurt))
