"""Whether a fight is decided, and which side is the party."""

from collections import Counter

from tracker.core.fight.order import free_strikes
from tracker.core.fight.sheet import NEUTRAL
from tracker.core.fight.state import Fight


def fighting_sides(fight: Fight) -> set[str]:
    """Return the sides that can still fight, counting those who have yet to arrive."""
    return {combatant.sheet.side for combatant in fight.roster.values() if combatant.fighting} - {NEUTRAL}


def is_decided(fight: Fight) -> bool:
    """Tell whether at most one of several sides fights on, and nobody is left to strike at those who flee."""
    if len(fighting_sides(fight)) > 1 or len(set(fight.sides) - {NEUTRAL}) < 2:
        return False
    return not any(slot.open for combatant in fight.combatants for slot in free_strikes(fight, combatant))


def party_side(fight: Fight) -> str:
    """Return the side with the most player characters, or else the first. All other sides fight it."""
    players = Counter(one.sheet.side for one in fight.combatants if one.sheet.player)
    return max((side for side in fight.sides if side != NEUTRAL), key=players.__getitem__, default=NEUTRAL)


def party_sides(fight: Fight) -> set[str]:
    """Return the party's side, and any other that has a player character."""
    return {one.sheet.side for one in fight.combatants if one.sheet.player} or {party_side(fight)}


def is_party_beaten(fight: Fight) -> bool:
    return not fighting_sides(fight) & party_sides(fight)
