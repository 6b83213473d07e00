"""What a combatant can do at this moment, which decides the keys that its menu lists."""

from tracker.core.fight import melee, order, parries
from tracker.core.fight.state import Combatant, Fight
from tracker.ui.board.models.declarations import is_declaring


def is_alive(_fight: Fight, combatant: Combatant) -> bool:
    return combatant.health != "dead"


def is_hurt(_fight: Fight, combatant: Combatant) -> bool:
    return bool(combatant.wounds)


def takes_part(fight: Fight, combatant: Combatant) -> bool:
    return not fight.ended and fight.engaged(combatant)


def can_declare(fight: Fight, combatant: Combatant) -> bool:
    return is_declaring(fight) and fight.engaged(combatant)


def can_parry(fight: Fight, combatant: Combatant) -> bool:
    return takes_part(fight, combatant) and parries.can_parry(combatant)


def can_move(fight: Fight, combatant: Combatant) -> bool:
    """Tell whether it can move. While everyone declares it cannot, since that would begin the round."""
    return not (fight.ended or is_declaring(fight) or order.hindrance(fight, combatant, moving=True))


def can_act(fight: Fight, combatant: Combatant) -> bool:
    return can_move(fight, combatant) and not order.hindrance(fight, combatant)


def can_flee(fight: Fight, combatant: Combatant) -> bool:
    return can_move(fight, combatant) and bool(melee.melee_foes(fight, combatant))


def has_action_left(fight: Fight, combatant: Combatant) -> bool:
    slots = (*order.free_strikes(fight, combatant), *order.slots_of(fight, combatant))
    return can_move(fight, combatant) and any(slot.open for slot in slots)
