"""Whom a declared action or a spell can be aimed at without the GM saying so."""

from tracker.core.fight.effect_names import preset_influence
from tracker.core.fight.sheet import Spell
from tracker.core.fight.state import Combatant, Fight
from tracker.core.rules.ruleset import Influence, Ruleset
from tracker.core.rules.terms import Action, Kind

CASTING = ("spell", "power-word")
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
    return target.fighting or (action in CASTING and friends(combatant, target) and within_reach(target))


def helps(rules: Ruleset, spell: Spell) -> bool:
    """Tell whether the spell is plainly one for friends: it heals, defends or only strengthens."""
    if spell.weapon or spell.wound:
        return False
    if spell.heal or spell.resistible:
        return bool(spell.heal)
    influence = spell.influence or preset_influence(rules, spell.effect)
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
