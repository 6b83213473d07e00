"""How a combatant divides its OB: into parries against its foes, and into attacks with the rest."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from attrs import evolve

from tracker.core.engine.tactics import weapons
from tracker.core.engine.tactics.field import PARRY_STEP, Field
from tracker.core.engine.tactics.figures import Angle, Prospect, Strike
from tracker.core.fight import parries, places
from tracker.core.fight.state import Combatant, Declaration, Parry
from tracker.core.fight.targeting import CASTING
from tracker.core.rules.tactics import caution, is_hurt

# A full parry costs this share of the attack's worth besides, or two careful foes would never come to blows.
_IMPATIENCE = 0.5
_ATTACKING = ("melee", "missile", *CASTING)
_PATIENT_ROUNDS = 8  # after these, impatience grows with each round
_WHILE_CASTING = 50  # the most that is parried beside an action that needs no OB, in percent


class _Threat(NamedTuple):
    """A foe who is likely to strike the combatant in melee this round."""

    foe: str
    strike: Strike
    modifier: int
    hits: int
    actions: int

    def harm(self, parry: int) -> float:
        return self.actions * self.strike.prospect(self.modifier, parry, self.hits).harm


def parries_for(field: Field, combatant: Combatant, declaration: Declaration) -> tuple[Parry, ...]:
    """Return the parries that go with this declaration. Those that the GM has set stand."""
    if combatant.turn.keeps_parry or (combatant.parries and not combatant.auto_parry):
        return combatant.parries
    if not parries.can_parry(combatant):
        return ()
    fight, stance, action = field.fight, field.stances[combatant.id], declaration.action
    tactics = stance.figure.tactics
    idle = action == "hold" or (combatant.held.prone if action == "move" else not stance.able)
    threats = (
        _threats(field, combatant, declaration) if idle or tactics.parry or tactics.parry_pressed else []
    )
    if not (idle or threats):
        return ()
    if declaration.weapons != combatant.declaration.weapons:
        combatant = evolve(combatant, declaration=declaration)
    limit = parries.parry_limit(fight, combatant)
    if not idle and (offence := _offence(field, combatant, declaration)):
        pressed = len(threats) > 1 or is_hurt(fight.rules.auto, combatant.held.hits, combatant.sheet.hits)
        at_stake = field.worth(fight[declaration.target]) * stance.figure.actions
        weight = caution(tactics, pressed=pressed) * stance.figure.worth / at_stake
        impatience = _IMPATIENCE * max(1.0, fight.round / _PATIENT_ROUNDS) ** 2
        points = _best_points(threats, limit, weight, impatience, offence)
    else:
        points = _all_points(threats, limit if idle else limit * _WHILE_CASTING // 100, declaration.target)
    return tuple(
        [Parry(some, "" if foe == declaration.target else foe) for foe, some in points.items() if some]
    )


def attacks_for(
    field: Field, combatant: Combatant, declaration: Declaration, chosen: tuple[Parry, ...]
) -> int:
    """Return the number of attacks in melee that does most with the OB which the `chosen` parries leave."""
    offence = _offence(field, combatant, declaration)
    return offence(parries.declared_points(chosen)).attacks if offence else 1


def _offence(
    field: Field, combatant: Combatant, declaration: Declaration
) -> Callable[[int], Prospect] | None:
    """Return what the declared attack does for each parry, or None if there is none that can be made."""
    if declaration.action not in _ATTACKING or not (declaration.weapons and declaration.target):
        return None
    stance, foe, modifier = field.stances[combatant.id], field.fight[declaration.target], 0
    if not (stance.able and (weapon := stance.figure.sheet.weapon(declaration.weapons[0]))):
        return None
    if combatant.positions or combatant.away != foe.away:
        modifier = places.cost(field.fight, combatant, foe, weapon) or 0
    strike = weapons.strike_with(field, combatant, foe, weapon, declaration.weapons)
    attacks = 0 if combatant.id in field.declaring else declaration.attacks  # the GM's number stands
    return field.prospects(combatant, foe, strike, modifier, attacks)


def _threats(field: Field, combatant: Combatant, declaration: Declaration) -> list[_Threat]:
    """Those who have struck it will do so again, and so will a free foe whom it is the first to attack."""
    foes = field.attackers(combatant)
    if declaration.action == "melee" and declaration.target:
        target = field.fight[declaration.target]
        if field.crowd(target) <= 1 and not field.opponent(target):
            foes = [*foes, target]
    threats = []
    for foe in foes:
        angle = Angle(parried_with=next(iter(declaration.weapons), ""))
        stance = field.stances[foe.id]
        if stance.able and (arms := weapons.arms_against(field, foe, combatant)):
            strike, modifier = field.strike(foe, combatant, arms, angle), stance.modifier - stance.parry
            threats.append(_Threat(foe.id, strike, modifier, combatant.sheet.hits, stance.figure.actions))
    return threats


def _steps(threats: list[_Threat], limit: int) -> Iterator[tuple[str, float]]:
    """Yield for each step of parry the foe against whom it saves most, and the harm that it saves."""
    # For each threat, its points so far, the harm with those, and the harm with a step more.
    states = [(0, threat.harm(0), threat.harm(PARRY_STEP)) for threat in threats]
    savings = [now - then for _points, now, then in states]
    for _step in range(limit // PARRY_STEP if threats else 0):
        best = savings.index(max(savings))
        yield threats[best].foe, savings[best]
        points, now = states[best][0] + PARRY_STEP, states[best][2]
        then = threats[best].harm(points + PARRY_STEP)
        states[best], savings[best] = (points, now, then), now - then


def _best_points(
    threats: list[_Threat], limit: int, weight: float, impatience: float, offence: Callable[[int], Prospect]
) -> dict[str, int]:
    """Return the points against each foe at which the harm saved outweighs the harm forgone by most."""
    points: dict[str, int] = {}
    best, saved, parry = dict(points), 0.0, 0
    at_risk = weight * sum([threat.harm(0) for threat in threats])
    highest = all_out = offence(0).harm
    for foe, saving in _steps(threats, limit):
        points[foe] = points.get(foe, 0) + PARRY_STEP
        saved, parry = saved + saving, parry + PARRY_STEP
        left = offence(parry).harm - impatience * all_out * (parry / limit) ** 2
        if left + at_risk < highest:  # not even being untouchable would make up for it
            break
        value = left + weight * saved
        if value > highest and parry > PARRY_STEP:  # a single step is not worth the GM's reading
            best, highest = dict(points), value
    return best


def _all_points(threats: list[_Threat], limit: int, target: str) -> dict[str, int]:
    """Divide the whole limit among the threats. Without any, it goes against the target."""
    points = Counter[str]()
    for foe, _saving in _steps(threats, limit):
        points[foe] += PARRY_STEP
    first = next(iter(points), threats[0].foe if threats else target)
    points[first] += limit - points.total()
    return points
