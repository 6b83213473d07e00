"""Whom an action or a spell can be aimed at, and who is likeliest to be meant."""

from typing import Literal

from tracker.core.fight.effect_names import influence_of
from tracker.core.fight.sheet import Spell
from tracker.core.fight.state import Combatant, Fight, health_with
from tracker.core.rules.ruleset import Influence, Ruleset
from tracker.core.rules.terms import Action, Kind

CASTING = ("spell", "power-word")
HANDLING = ("use", "pickup")  # these are declared for one round only
ON_FRIENDS = (*CASTING, "use")  # these can be aimed at a friend, or at oneself
ACTION_FOR: dict[Kind, Action] = {
    "melee": "melee",
    "thrown": "missile",
    "missile": "missile",
    "elemental": "spell",
}


def friends(first: Combatant, second: Combatant) -> bool:
    return first.sheet.side == second.sheet.side


def within_reach(combatant: Combatant) -> bool:
    """Tell whether a spell can work on the combatant, as it can on the unconscious and on prisoners."""
    return not combatant.removed and combatant.status not in ("dead", "fled")


def stays_target(combatant: Combatant, action: str, target: Combatant) -> bool:
    """Tell whether the target can be kept: a foe while it fights, and a spell's friend while it lives."""
    return target.fighting or (action in ON_FRIENDS and friends(combatant, target) and within_reach(target))


def helps(rules: Ruleset, spell: Spell) -> bool:
    """Tell whether the spell is plainly one for friends: it heals, defends or only strengthens."""
    if spell.weapon or spell.wound:
        return False
    if spell.heal or spell.resistible:
        return bool(spell.heal)
    influence = influence_of(rules, spell)
    return spell.kind == "defence" or _strengthens(influence)


def _strengthens(influence: Influence) -> bool:
    gains = (influence.ob, influence.db, influence.size, influence.haste - 1, influence.hits)
    return any(gains) and min(gains) >= 0 and not influence.helpless


def suits(fight: Fight, caster: Combatant, spell: Spell | None, target: Combatant) -> bool:
    """Tell whether a target that was chosen for something else will do for this spell."""
    if spell is None:
        return True
    if helps(fight.rules, spell):
        return friends(caster, target)
    return not (friends(caster, target) and (spell.weapon or spell.wound or spell.resistible))


Purpose = Literal["attack", "heal", "spell"]


def purpose_of(spell: Spell | None) -> Purpose:
    return "heal" if spell and spell.heal else "spell"


def declared_purpose(fight: Fight, actor: Combatant) -> Purpose:
    """Return what the actor's target is for. Any spell that helps is ranked as a healing is."""
    if actor.declaration.action not in ON_FRIENDS:
        return "attack"
    spell = actor.declared_spell
    return "heal" if spell and helps(fight.rules, spell) else "spell"


def rank_targets(fight: Fight, actor: Combatant | None, purpose: Purpose = "attack") -> list[Combatant]:
    """Return everyone, the likeliest first.

    For a healing those are the actor's living friends, the worst hurt ahead. Otherwise they are the foes who
    are in sight and still stand, and of them those who attack the actor.
    """
    if actor is None:
        return list(fight.combatants)

    def as_patient(other: Combatant) -> tuple[float, ...]:
        gone = other.health == "dead" or not fight.arrived(other)
        foe = other.sheet.side != actor.sheet.side
        return gone, foe, not other.wounds, -other.wounds.hits / other.sheet.hits

    def as_foe(other: Combatant) -> tuple[float, ...]:
        gone = not (fight.engaged(other) or other.status == "fleeing")
        friend = other.sheet.side == actor.sheet.side
        falling = health_with(other, other.wounds) != "conscious"
        attacks = other.declaration.target == actor.id
        in_melee = attacks and other.declaration.action == "melee"
        return gone, friend, other.sheet.hidden, falling or not other.fighting, not in_melee, not attacks

    return sorted(fight.combatants, key=as_patient if purpose == "heal" else as_foe)


def possible_targets(fight: Fight, actor: Combatant, purpose: Purpose = "attack") -> list[Combatant]:
    """Return those who have arrived, the likeliest first. Only an attack cannot be aimed at oneself."""
    return [
        other
        for other in rank_targets(fight, actor, purpose)
        if fight.arrived(other) and (purpose != "attack" or other.id != actor.id)
    ]


def offered_target(fight: Fight, caster: Combatant, spell: Spell) -> Combatant | None:
    """Return the likeliest target of a spell: a foe who attacks the caster, or the worst hurt friend."""
    ranked = possible_targets(fight, caster, "heal" if helps(fight.rules, spell) else "spell")
    return next(
        (other for other in ranked if within_reach(other) and suits(fight, caster, spell, other)), None
    )
