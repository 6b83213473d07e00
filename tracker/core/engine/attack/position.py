"""How an attacker stands to its target: position, cover and range, which last from attack to attack."""

from attrs import evolve

from tracker.core.engine.attack.setup import AttackSetup
from tracker.core.fight.sheet import Weapon
from tracker.core.fight.state import AttackPosition
from tracker.core.rules.sums import Part, Sum, nonzero


def remembered_position(attack: AttackSetup) -> AttackPosition:
    """Return the position of the last attack on this target. A free strike has a direction of its own."""
    position = attack.attacker.bearing(attack.target.id)
    if attack.free_strike:
        return evolve(position, position="rear" if attack.free_strike.rear else "front")
    return position


def in_position(
    attack: AttackSetup, position: AttackPosition, closing_in: Sum, *, range_given: bool = False
) -> AttackSetup:
    """Return the attack as made from this position. In melee, a range counts only if the GM has given it."""
    ranged = range_given or attack.weapon.kind != "melee"
    modifier = _range_modifier(attack.weapon, position) if ranged else 0
    stays = position.position == attack.position and position.cover == attack.cover
    if stays and not (modifier or closing_in):
        return attack
    ob_parts = attack.ob_parts + nonzero([Part("range", modifier, basis=position.feet)]) + closing_in
    return evolve(attack, position=position.position, cover=position.cover, ob_parts=ob_parts)


def out_of_range(weapon: Weapon, position: AttackPosition) -> bool:
    return bool(position.feet and weapon.ranges) and all(position.feet > band.feet for band in weapon.ranges)


def _range_modifier(weapon: Weapon, position: AttackPosition) -> int:
    """Beyond the weapon's range, where the GM may allow a shot, the last band holds."""
    if not position.feet:
        return position.range
    if not weapon.ranges:
        return 0
    bands = sorted(weapon.ranges, key=lambda band: band.feet)
    return next((band for band in bands if position.feet <= band.feet), bands[-1]).modifier
