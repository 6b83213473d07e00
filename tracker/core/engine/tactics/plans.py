"""One combatant's action for a round: the best of all that it can do."""

from operator import attrgetter

from tracker.core.engine.tactics import spells, weapons
from tracker.core.engine.tactics.field import Field
from tracker.core.engine.tactics.weapons import Plan, declaration
from tracker.core.fight import order
from tracker.core.fight.state import Combatant, Reason

_value = attrgetter("value")


def plan_for(field: Field, combatant: Combatant) -> Plan:
    """Return the combatant's plan, and let those who declare after it know."""
    plan = _best_plan(field, combatant)
    declared = plan.declaration
    if declared.action == "melee":
        field.close_with(combatant, field.fight[declared.target])
    elif declared.item or (declared.spell and not declared.weapons):
        field.spoken_for.add(declared.target)
    return plan


def _best_plan(field: Field, combatant: Combatant) -> Plan:
    if combatant.held.prone and not order.hindrance(field.fight, combatant, moving=True):
        return _defence(field, combatant, "prone")
    if combatant.status == "withdrawing":
        return _defence(field, combatant, "withdraws")
    if not (stance := field.stances[combatant.id]).able:
        return spells.stun_relief(field, combatant) or _defence(field, combatant, "unable")
    plans = [*weapons.shots(field, combatant)] if stance.figure.ranged else []
    if len(stance.figure.sheet.weapons) < len(combatant.sheet.weapons):
        plans += weapons.pick_ups(field, combatant)
    if combatant.sheet.spells or combatant.sheet.items:
        plans += spells.castings(field, combatant, stance.figure.tactics)
    if melee := weapons.melee_plan(field, combatant, weighed=bool(plans)):
        plans.insert(0, melee)  # the first wins a tie
    if plans:
        return max(plans, key=_value)
    crowded = field.foes(combatant.sheet.side) and combatant.armed_for_melee
    return _defence(field, combatant, "no-room" if crowded else "idle")


def _defence(field: Field, combatant: Combatant, reason: Reason) -> Plan:
    """Make no attack, and face one's foe with the best weapon to parry with."""
    foe, arms = field.rival(combatant), next(iter(weapons.melee_choices(field, combatant)), ())
    target = foe.id if foe and foe.away == combatant.away else ""
    # One who is freed of a stun in mid-round can then strike, and the order shows what it loses.
    if reason == "unable" and foe and target and arms and field.can_join(combatant, foe):
        return Plan(declaration("melee", target, arms), reason)
    return Plan(declaration("move" if reason == "prone" else "hold", target, arms[:1]), reason)
