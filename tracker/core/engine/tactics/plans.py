"""One combatant's plan for a round: its action, its target and its parry."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from attrs import evolve

from tracker.core.engine.round.declarations import spell_declaration
from tracker.core.engine.tactics import spells
from tracker.core.engine.tactics.field import Field
from tracker.core.engine.tactics.kinds import melee_weapons, ranged_weapons, reaches
from tracker.core.fight import order, parries
from tracker.core.fight.sheet import Weapon
from tracker.core.fight.state import Combatant, Declaration, Parry, Reason
from tracker.core.fight.targeting import ACTION_FOR
from tracker.core.rules.tactics import Tactics, attacks_for, parry_share
from tracker.core.rules.terms import Action

_PARRY_STEP = 5


class Plan(NamedTuple):
    declaration: Declaration
    reason: Reason


def plan_for(field: Field, combatant: Combatant, tactics: Tactics) -> Plan:
    """Return the first plan of those that the tactics prefer which can be carried out."""
    if combatant.held.prone and not order.hindrance(field.fight, combatant, moving=True):
        return Plan(evolve(_defence(field, combatant, "prone").declaration, action="move"), "prone")
    if combatant.status == "withdrawing":
        return _defence(field, combatant, "withdraws")
    if order.hindrance(field.fight, combatant):
        if spell := spells.stun_relief(field, combatant):
            return Plan(spell_declaration(spell, combatant.id), "patient")
        return _defence(field, combatant, "unable")
    in_melee = bool(field.attackers(combatant) or field.opponent(combatant))
    ways = (_strike, _shoot) if tactics.prefers == "melee" or in_melee else (_shoot, _strike)
    for way in (_cast, *ways) if tactics.prefers == "spells" else (*ways, _cast):
        if plan := way(field, combatant, tactics):
            return plan
    return _defence(
        field,
        combatant,
        "no-room" if field.foes(combatant.sheet.side) and melee_weapons(combatant.sheet) else "idle",
    )


def _defence(field: Field, combatant: Combatant, reason: Reason) -> Plan:
    """Make no attack, and face one's foe with the best weapon to parry with."""
    foe = field.opponent(combatant) or next(iter(field.attackers(combatant)), None)
    weapon = next(iter(melee_weapons(combatant.sheet)), None)
    # One who is freed of a stun in mid-round can then strike, and the order shows what it loses.
    strikes = reason == "unable" and foe and weapon and field.has_room(foe)
    if foe and strikes:
        field.close_with(foe)
    declaration = Declaration(
        "melee" if strikes else "hold", foe.id if foe else "", (weapon.id,) if weapon else ()
    )
    return Plan(declaration, reason)


@lru_cache(maxsize=1024)
def _attack(action: Action, target: str, weapon: str) -> Declaration:
    """Most declarations are those of the round before."""
    return Declaration(action, target, (weapon,))


def _strike(field: Field, combatant: Combatant, tactics: Tactics) -> Plan | None:
    weapon = _first_loaded(field, combatant, melee_weapons(combatant.sheet))
    if not (weapon and (chosen := field.target_for(combatant, tactics.chooses, melee=True))):
        return None
    foe, reason = chosen
    field.close_with(foe)
    return Plan(_attack("melee", foe.id, weapon.id), reason)


def _shoot(field: Field, combatant: Combatant, tactics: Tactics) -> Plan | None:
    """Choose the best weapon that is loaded, or else go on reloading."""
    weapons = ranged_weapons(combatant.sheet)
    if not (weapons and (chosen := field.target_for(combatant, tactics.chooses, melee=False))):
        return None
    foe, reason = chosen
    if not (in_range := [weapon for weapon in weapons if reaches(combatant, weapon, foe)]):
        return None
    weapon = _first_loaded(field, combatant, in_range) or in_range[0]
    return Plan(_attack(ACTION_FOR[weapon.kind], foe.id, weapon.id), reason)


def _first_loaded(field: Field, combatant: Combatant, weapons: Iterable[Weapon]) -> Weapon | None:
    for weapon in weapons:
        if not order.reloading(field.fight, combatant, weapon):
            return weapon
    return None


def _cast(field: Field, combatant: Combatant, tactics: Tactics) -> Plan | None:
    if not combatant.sheet.spells:
        return None
    if cure := spells.healing(field, combatant):
        spell, patient = cure
        field.patients.add(patient.id)
        return Plan(spell_declaration(spell, patient.id), "patient")
    if chosen := field.target_for(combatant, tactics.chooses, melee=False):
        foe, reason = chosen
        if attack := spells.best_attack(field, combatant, foe):
            return Plan(spell_declaration(attack, foe.id), reason)
    return None


def parries_for(field: Field, combatant: Combatant, tactics: Tactics) -> tuple[Parry, ...]:
    """Return the parry that goes with the combatant's declaration. One that the GM has set stands."""
    if combatant.turn.keeps_parry or (combatant.parries and not combatant.auto_parry):
        return combatant.parries
    fight, attackers = field.fight, field.attackers(combatant)
    if not parries.can_parry(combatant):
        return ()
    action = combatant.declaration.action
    if (
        action == "hold"
        or (action == "move" and combatant.held.prone)
        or order.action_hindrance(fight, combatant)
    ):
        share = 100
    else:
        share = parry_share(
            fight.rules.auto, tactics, len(attackers), combatant.held.hits, combatant.sheet.hits
        )
    if not share:
        return ()
    points = parries.parry_limit(fight, combatant) * share // 100
    points -= points % _PARRY_STEP if share < 100 else 0
    target = combatant.declaration.target
    against = attackers[0].id if attackers and all(foe.id != target for foe in attackers) else ""
    return (Parry(points, against),) if points else ()


def with_attacks(field: Field, combatant: Combatant, chosen: tuple[Parry, ...]) -> Declaration:
    """Return the declaration with as many attacks as the OB is worth that the `chosen` parries leave."""
    declaration, rules = combatant.declaration, field.fight.rules
    if declaration.action != "melee" or (weapon := combatant.weapon) is None:
        return declaration
    ob = weapon.ob - parries.declared_points(chosen)
    attacks = attacks_for(rules.auto, ob, rules.several_attacks.most)
    return declaration if attacks == declaration.attacks else evolve(declaration, attacks=attacks)
