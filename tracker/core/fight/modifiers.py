"""The modifiers that a combatant's condition puts on its OB and its skill rolls."""

from functools import lru_cache

from tracker.core.fight.state import Combatant, Fight
from tracker.core.rules.sums import Part, Sum, hits_lost_penalty, nonzero


def condition_modifiers(fight: Fight, combatant: Combatant) -> Sum:
    """Return what the combatant's lost hits, wounds and timed effects add to its OB."""
    parts = _wound_penalties(fight, combatant)
    for effect in combatant.effects:
        parts += nonzero([Part("effect", effect.influence.ob, effect.label)])
    return parts


def skill_modifiers(fight: Fight, combatant: Combatant) -> Sum:
    """Return what the combatant's lost hits, wounds and stun add to a skill roll."""
    stunned = combatant.held.stunned or combatant.held.no_parry
    stun = Part("own-stun", fight.rules.wounds.stunned_skill if stunned else 0)
    return nonzero([*_wound_penalties(fight, combatant), stun])


def _wound_penalties(fight: Fight, combatant: Combatant) -> Sum:
    if not combatant.injuries:
        return ()
    wounds = combatant.held
    return _penalties(
        hits_lost_penalty(fight.rules.attack, wounds.hits, combatant.sheet.hits), wounds.penalties
    )


@lru_cache
def _penalties(hits_lost: int, wounds: int) -> Sum:
    return nonzero([Part("hits-lost", hits_lost), Part("wounds", wounds)])
