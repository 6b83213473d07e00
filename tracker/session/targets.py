"""Ranking the combatants by how likely each is to be meant as a target."""

from tracker.fight.state import Combatant, Fight, health_with


def rank_targets(fight: Fight, attacker: Combatant | None) -> list[Combatant]:
    """Return everyone, the likeliest first: foes who still stand, and of them those who attack it."""
    if attacker is None:
        return list(fight.combatants)

    def rank(other: Combatant) -> tuple[bool, ...]:
        gone = not (fight.engaged(other) or other.status == "fleeing")
        friend = other.sheet.side == attacker.sheet.side
        falling = health_with(other, other.wounds) != "conscious"
        return gone, friend, falling or not other.fighting, other.declaration.target != attacker.id

    return sorted(fight.combatants, key=rank)
