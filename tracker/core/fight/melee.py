"""Who is in melee with whom."""

from collections import defaultdict

from tracker.core.fight.order import FREE
from tracker.core.fight.state import Combatant, Fight
from tracker.core.fight.targeting import friends


def melee_foes(fight: Fight, combatant: Combatant) -> list[Combatant]:
    """Return the foes still in the fight whom the combatant attacks in melee, or who attack it there."""
    own = _attacked_by(fight, combatant)
    return [
        other
        for other in fight.combatants
        if (other.id in own or (_may_attack(other, combatant) and combatant.id in _attacked_by(fight, other)))
        and fight.engaged(other)
    ]


def _may_attack(attacker: Combatant, target: Combatant) -> bool:
    """Rule out most of a crowd quickly."""
    return attacker.declaration.target == target.id or bool(attacker.turn.actions)


def _attacked_by(fight: Fight, attacker: Combatant) -> list[str]:
    """Return the ids of the foes in its own place whom it has declared or dealt a blow in melee."""
    if attacker.declaration.action != "melee":
        return []
    aimed_at = (attacker.declaration.target, *(action.target for action in attacker.turn.actions))
    targets = (fight[who] for who in aimed_at if who)
    return [target.id for target in targets if target.away == attacker.away and not friends(attacker, target)]


def melee_foes_by_id(fight: Fight) -> dict[str, list[Combatant]]:
    """Return the melee foes of every combatant that has any, by its id and in the roster's order."""
    opponents = defaultdict[str, set[str]](set)
    for attacker in fight.combatants:
        for target_id in _attacked_by(fight, attacker):
            opponents[attacker.id].add(target_id)
            opponents[target_id].add(attacker.id)
    foes: dict[str, list[Combatant]] = {}
    for foe in fight.combatants:
        if foe.id in opponents and fight.engaged(foe):
            for combatant_id in opponents[foe.id]:
                foes.setdefault(combatant_id, []).append(foe)
    return foes


def struck_this_round(combatant: Combatant) -> tuple[str, ...]:
    """Return the ids of all whom the combatant has attacked in melee in this round."""
    blows = ((action.target, combatant.sheet.weapon(action.weapon)) for action in combatant.turn.actions)
    return tuple({target: None for target, weapon in blows if target and weapon and weapon.kind == "melee"})


def friends_fighting(fight: Fight, shooter: Combatant, target: Combatant) -> tuple[Combatant, ...]:
    """Return the shooter's standing friends who struck the target, or it them, in this round or the last."""
    struck = (*target.struck, *struck_this_round(target))
    return tuple(
        other
        for other in fight.combatants
        if friends(shooter, other)
        and (other.id in struck or target.id in other.struck or target.id in struck_this_round(other))
        and other.away == target.away
        and other.id not in (shooter.id, target.id)
        and fight.engaged(other)
    )


def last_opponent(combatant: Combatant) -> str:
    """Return the id of whom the combatant's last action struck in melee, or "" if it did anything else."""
    for action in reversed(combatant.turn.actions):
        if action.slot != FREE:
            weapon = combatant.sheet.weapon(action.weapon)
            return action.target if weapon and weapon.kind == "melee" else ""
    return combatant.opponent
