"""What a combatant can do with its weapons in a round, and what each choice is worth."""

from collections.abc import Iterator
from functools import lru_cache
from math import exp
from typing import NamedTuple

from attrs import evolve

from tracker.core.engine.tactics.field import Field, caught
from tracker.core.engine.tactics.figures import HEAD_ON, Angle, Strike, best_arms, figure_of, harm_per_round
from tracker.core.engine.tactics.harm import Gauge
from tracker.core.engine.tactics.kinds import Arms, covers_area, good_range
from tracker.core.fight import order, places
from tracker.core.fight.sheet import Weapon
from tracker.core.fight.state import Combatant, Declaration, Reason
from tracker.core.fight.targeting import ACTION_FOR
from tracker.core.rules.chances import ROUGHLY, closing_chances
from tracker.core.rules.movement import Closing
from tracker.core.rules.tactics import Tactics

_NOT_PREFERRED = 0.6  # what a way of fighting counts that the temperament does not prefer
_BEING_THERE = 0.5  # what it is worth to have reached a foe, as a share of a round's attacks on it
_THE_LAST = 0.3  # what an action loses of its worth if it spends all that is left
_WORTH_A_CHARGE = 0.2  # the least share of its harm that an attack must keep after closing in

_INTO_MELEE = Angle(into_melee=True)

# Most declarations are those of the round before.
declaration = lru_cache(maxsize=4096)(Declaration)


class Plan(NamedTuple):
    """A declaration and its reason. `value` is the worth that it takes from foes, or saves for friends."""

    declaration: Declaration
    reason: Reason
    value: float = 0.0


def liking(tactics: Tactics, way: str) -> float:
    return 1.0 if tactics.prefers == way else _NOT_PREFERRED


def thrift(cost: int, left: int | None) -> float:
    """Return what an action counts that spends so many of the shots, items or power points that are left."""
    return 1 - _THE_LAST * cost / left if left else 1.0


def melee_choices(field: Field, combatant: Combatant) -> tuple[Arms, ...]:
    """Return the sets of melee weapons, without the weapons that cannot be used now."""
    choices = field.stances[combatant.id].figure.melee
    if not combatant.loaded_in:
        return choices
    weapons = combatant.sheet.weapons
    ready = {weapon.id for weapon in weapons if not order.reloading(field.fight, combatant, weapon)}
    return tuple(filter(None, (tuple(filter(ready.__contains__, arms)) for arms in choices)))


def arms_against(field: Field, combatant: Combatant, foe: Combatant) -> Arms:
    """Return the melee weapons that do most against this foe, or none."""
    choices = melee_choices(field, combatant)
    return (
        best_arms(field.stances[combatant.id].figure, field.stances[foe.id].figure, choices)
        if choices
        else ()
    )


def melee_plan(field: Field, combatant: Combatant, *, weighed: bool) -> Plan | None:
    """Return the attack in melee, or the move towards a foe who is too far off for a good blow.

    Unless it is to be `weighed` against other plans, it may have no value.
    """
    figure, choices = field.stances[combatant.id].figure, melee_choices(field, combatant)
    if not (choices and (chosen := field.target_for(combatant, figure.tactics.chooses, melee=True))):
        return None
    foe, reason = chosen
    arms = best_arms(figure, field.stances[foe.id].figure, choices)
    attack, at_hand = declaration("melee", foe.id, arms), combatant.away == foe.away
    if at_hand and not weighed:
        return Plan(attack, reason)
    strike, weight = field.strike(combatant, foe, arms), liking(figure.tactics, "melee") * field.worth(foe)
    harm = field.harm(combatant, foe, strike)
    if at_hand:
        return Plan(attack, reason, weight * harm)
    way, later = places.closing(field.fight, combatant, foe), _BEING_THERE * harm
    if (way.is_run or not way.reaches) and _should_wait(field, combatant, foe):
        return Plan(declaration("hold", "", arms[:1]), "waits")
    penalties = {way.penalty: 1.0} if way.reaches else {}
    if way.reaches and way.pace and way.is_run:
        bonus = places.run_bonus(field.fight, combatant, way.pace.pace)
        penalties = _closing_chances(field.gauge, combatant.sheet.move, way, bonus)
    charge = sum(
        chance * field.harm(combatant, foe, strike, penalty) for penalty, chance in penalties.items()
    )
    if charge > _WORTH_A_CHARGE * harm or (way.reaches and not way.is_run):
        return Plan(attack, reason, weight * (charge + later))
    return Plan(declaration("move", foe.id, arms), "closes", weight * later)


@lru_cache(maxsize=1024)
def _closing_chances(gauge: Gauge, move: int, way: Closing, bonus: int) -> dict[int, float]:
    return closing_chances(gauge.rules, move, way, bonus, ROUGHLY)


def _should_wait(field: Field, combatant: Combatant, foe: Combatant) -> bool:
    """Tell whether to stay with friends who shoot, since the foe cannot shoot back and will have to come."""
    own, theirs = field.shooters(combatant.sheet.side), field.shooters(foe.sheet.side)
    return combatant.away in own and not theirs and not field.rival(foe)


def shots(field: Field, combatant: Combatant) -> Iterator[Plan]:
    """Yield a shot, throw or breath with each weapon. One who is in melee only shoots for want of a blade."""
    figure = field.stances[combatant.id].figure
    weapons, tactics = figure.ranged, figure.tactics
    if weapons and figure.melee and field.rival(combatant):
        weapons = tuple(weapon for weapon in weapons if weapon.kind == "elemental")
    if not (weapons and (chosen := field.target_for(combatant, tactics.chooses, melee=False))):
        return
    foe, reason = chosen
    for weapon in weapons:
        # A breath is used whenever it is better.
        weight = 1.0 if weapon.kind == "elemental" else liking(tactics, "missiles")
        if carried := combatant.sheet.weapon(weapon.id):  # the figure does not count its shots
            weight *= thrift(1, carried.shots)
        if order.reloading(field.fight, combatant, weapon):
            if tactics.prefers != "missiles" and figure.melee:
                continue
            weight /= 1 + weapon.reload
        if (modifier := places.cost(field.fight, combatant, foe, weapon)) is not None:
            value = weight * shot_value(field, combatant, foe, weapon, modifier)
            yield Plan(declaration(ACTION_FOR[weapon.kind], foe.id, (weapon.id,)), reason, value)
        if places.distance(combatant, foe) > good_range(weapon):
            value = weight * _BEING_THERE * shot_value(field, combatant, foe, weapon, 0)
            yield Plan(declaration("move", foe.id, (weapon.id,)), "closes", value)


def pick_ups(field: Field, combatant: Combatant) -> Iterator[Plan]:
    """Yield picking up each dropped weapon, for what it will do beyond the best that is left."""
    sheet = combatant.sheet
    for weapon in sheet.weapons:
        if weapon.dropped and (regained := evolve(weapon, dropped=False)).usable:
            gain = 0.0
            if chosen := field.target_for(combatant, "attacker", melee=False):
                armed = evolve(combatant, sheet=evolve(sheet, weapons=(regained,)))
                then, now = figure_of(field.gauge, armed), field.stances[combatant.id].figure
                foe = field.stances[chosen[0].id].figure
                gain = foe.worth * (exp(-harm_per_round(now, foe)) - exp(-harm_per_round(then, foe)))
            yield Plan(
                Declaration("pickup", weapons=(weapon.id,)), "unarmed", gain * field.rounds_ahead(sheet.side)
            )


def shot_value(field: Field, combatant: Combatant, foe: Combatant, weapon: Weapon, modifier: int) -> float:
    """Return what a shot or a bolt is worth with this range modifier, or a ball with all whom it catches."""

    def value(target: Combatant, bonus: int) -> float:
        strike = strike_with(field, combatant, target, weapon, (weapon.id,))
        return field.worth(target) * field.harm(combatant, target, strike, modifier + bonus)

    if not covers_area(weapon):
        return value(foe, 0)
    others = caught(field.fight, combatant.sheet.side, foe)[1:]
    return value(foe, field.fight.rules.spells.centre_bonus) + sum(value(other, 0) for other in others)


def strike_with(field: Field, combatant: Combatant, foe: Combatant, first: Weapon, arms: Arms) -> Strike:
    """Return the action with these weapons. A shot at one who is in melee with another is harder."""
    rival = field.rival(foe) if first.kind in ("missile", "thrown") else None
    return field.strike(combatant, foe, arms, _INTO_MELEE if rival and rival.id != combatant.id else HEAD_ON)
