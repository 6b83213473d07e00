"""Where everyone stands, and who can reach whom.

There is no map. Everyone is on one line, so many feet `away` from where the party began, and in the front or
the back rank of its side.
"""

from typing import Literal

from attrs import evolve

from tracker.core.fight.melee import struck_this_round
from tracker.core.fight.modifiers import skill_modifiers
from tracker.core.fight.parries import can_parry
from tracker.core.fight.sheet import Weapon
from tracker.core.fight.sides import party_side
from tracker.core.fight.state import AttackPosition, Combatant, Fight
from tracker.core.fight.targeting import friends
from tracker.core.rules import movement
from tracker.core.rules.sums import total
from tracker.core.rules.terms import Rank

# What keeps a melee attack from its target. The GM may attack past a front rank, or without room, anyway.
Obstacle = Literal["", "too-far", "held", "no-room"]


def rank(combatant: Combatant) -> Rank:
    """Return the sheet's rank. Without one, archers, casters of bolts and the unarmed are at the back."""
    sheet = combatant.sheet
    if sheet.rank:
        return sheet.rank
    shoots = sheet.weapons and sheet.weapons[0].kind in ("missile", "elemental")
    return "back" if shoots or not combatant.armed_for_melee else "front"


def distance(first: Combatant, second: Combatant) -> int:
    """Return the feet between two. A stand-in for an unknown foe has no id, and is always at hand."""
    apart = first.sheet.away != second.sheet.away and first.id and second.id
    return abs(first.away - second.away) if apart else 0


def has_distances(fight: Fight) -> bool:
    """Tell whether those who are there stand in more than one place."""
    return len({combatant.away for combatant in fight.combatants if fight.arrived(combatant)}) > 1


def standing_at(combatant: Combatant, away: int) -> Combatant:
    return evolve(combatant, sheet=evolve(combatant.sheet, away=away))


def placed(fight: Fight, newcomer: Combatant) -> Combatant:
    """Return a newcomer at the fight's opening distance, unless it is of the party or has its own place."""
    sheet = newcomer.sheet
    if not fight.setup.distance or sheet.away is not None or sheet.player or sheet.side == party_side(fight):
        return newcomer
    return standing_at(newcomer, fight.setup.distance)


# Closing in and range


def closing(fight: Fight, attacker: Combatant, target: Combatant) -> movement.Closing:
    """Return what closing in costs at the cheapest pace, if the manoeuvre succeeds in full."""
    return movement.closing(fight.rules.closing_in, attacker.sheet.move, distance(attacker, target))


def run_bonus(fight: Fight, runner: Combatant, pace: float) -> int:
    """Return what skill, wounds and the usual difficulty add to the roll for a run at this pace."""
    rules = fight.rules.manoeuvres
    difficulty = rules.modifiers.get(movement.difficulty_of(rules, pace), 0)
    return runner.sheet.skill(*rules.running) + total(skill_modifiers(fight, runner)) + difficulty


def position(attacker: Combatant, target: Combatant) -> AttackPosition:
    """Return the position of the last attack on the target. If they stand apart, that is the range."""
    last = attacker.position_against(target.id)
    return evolve(last, feet=feet, range=0) if (feet := distance(attacker, target)) else last


def out_of_range(weapon: Weapon, position: AttackPosition) -> bool:
    return bool(position.feet and weapon.ranges) and all(position.feet > band.feet for band in weapon.ranges)


def range_modifier(weapon: Weapon, position: AttackPosition) -> int:
    """Return the modifier for the range. The last band also holds beyond it, if the GM allows the shot."""
    if not position.feet:
        return position.range
    if not weapon.ranges:
        return 0
    bands = sorted(weapon.ranges, key=lambda band: band.feet)
    return next((band for band in bands if position.feet <= band.feet), bands[-1]).modifier


def cost(fight: Fight, attacker: Combatant, target: Combatant, weapon: Weapon) -> int | None:
    """Return what closing in or the range adds to the OB, or None if the weapon cannot reach the target."""
    if weapon.kind == "melee":
        way = closing(fight, attacker, target)
        return way.penalty if way.reaches else None
    shot = position(attacker, target)
    return None if out_of_range(weapon, shot) else range_modifier(weapon, shot)


# Ranks


def guards(fight: Fight, target: Combatant) -> list[Combatant]:
    """Return those of the front rank who stand before the target, and can hold foes off it."""
    if rank(target) == "front":
        return []
    return [
        other
        for other in fight.combatants
        if friends(other, target)
        and other.away == target.away
        and rank(other) == "front"
        and fight.arrived(other)
        and can_parry(other)
        and not other.held.prone
    ]


def slips_past(fight: Fight, attacker: Combatant, target: Combatant) -> bool:
    """Tell whether no front rank can hold the attacker: it is hidden, comes from behind, or is past it."""
    return (
        attacker.sheet.hidden
        or friends(attacker, target)
        or attacker.position_against(target.id).position == "rear"
        or target.id in (*attacker.struck, *struck_this_round(attacker))
        or (attacker.away < min(0, target.away) and target.sheet.side == party_side(fight))
    )


def is_held(fight: Fight, attacker: Combatant, target: Combatant) -> bool:
    """Tell whether the target's front rank keeps the attacker from it.

    It holds first those who attack it, and then those who make for the back rank, in the roster's order.
    """
    if not (front := {guard.id for guard in guards(fight, target)}) or slips_past(fight, attacker, target):
        return False
    if fight.setup.width:
        return True
    own_foe = _melee_target(fight, attacker)
    held, earlier = 0, not (own_foe and own_foe.id in front)
    for other in fight.combatants:
        if other.id == attacker.id:
            earlier = False
        elif foe := _melee_target(fight, other):
            behind = friends(foe, target) and foe.away == target.away and rank(foe) == "back"
            held += foe.id in front or (earlier and behind and not slips_past(fight, other, foe))
    return held < len(front) * fight.rules.ranks.holds


def has_room(fight: Fight, attacker: Combatant) -> bool:
    """Tell whether the fight's width lets the attacker into the melee. Those who are in it come first."""
    if not (width := fight.setup.width):
        return True
    rivals = [
        other
        for other in fight.combatants
        if other.id == attacker.id or (friends(other, attacker) and _melee_target(fight, other))
    ]
    rivals.sort(
        key=lambda other: (not struck_this_round(other), not other.struck, not _melee_target(fight, other))
    )
    return attacker.id in [other.id for other in rivals[:width]]


def obstacle(fight: Fight, attacker: Combatant, target: Combatant) -> Obstacle:
    """Return what keeps the attacker from striking the target in melee this round, or "" if nothing does."""
    if not closing(fight, attacker, target).reaches:
        return "too-far"
    if is_held(fight, attacker, target):
        return "held"
    return "" if has_room(fight, attacker) else "no-room"


def obstacle_for(fight: Fight, attacker: Combatant, target: Combatant, weapon: Weapon) -> Obstacle:
    """Return what keeps this weapon from the target. Only its range can stop a shot."""
    if weapon.kind == "melee":
        return obstacle(fight, attacker, target)
    return "too-far" if cost(fight, attacker, target, weapon) is None else ""


def _melee_target(fight: Fight, combatant: Combatant) -> Combatant | None:
    """Return the foe whom the combatant attacks in melee this round, if it still fights and gets there."""
    struck, declaration = struck_this_round(combatant), combatant.declaration
    target_id = struck[-1] if struck else declaration.target if declaration.action == "melee" else ""
    if not (target_id and fight.engaged(combatant)) or combatant.helpless:
        return None
    target = fight[target_id]
    return target if not friends(combatant, target) and closing(fight, combatant, target).reaches else None
