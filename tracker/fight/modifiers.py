"""The modifiers that a combatant's condition puts on its OB."""

from tracker.fight.state import Combatant, Fight
from tracker.rules.sums import Part, Sum, hits_lost_penalty, nonzero


def condition_modifiers(fight: Fight, combatant: Combatant) -> Sum:
    """Return what the combatant's lost hits, wounds and timed effects add to its OB."""
    wounds = combatant.held
    return nonzero(
        [
            Part("hits-lost", hits_lost_penalty(fight.rules.attack, wounds.hits, combatant.sheet.hits)),
            Part("wounds", wounds.penalties),
            *(Part("effect", effect.influence.ob, effect.label) for effect in combatant.effects),
        ]
    )
