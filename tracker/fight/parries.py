"""A combatant's parries: their limit, whom they meet, and the DB that they buy."""

from tracker.fight.sheet import Weapon
from tracker.fight.state import Combatant, Fight, Parry
from tracker.rules import parrying
from tracker.rules.sums import Part, Sum, hits_lost_penalty, nonzero


def condition_modifiers(fight: Fight, one: Combatant) -> Sum:
    """What its wounds and timed effects do to its OB."""
    return nonzero(
        [
            Part("hits-lost", hits_lost_penalty(fight.rules.attack, one.held.hits, one.sheet.hits)),
            Part("wounds", one.held.penalties),
            *(Part("effect", each.influence.ob, each.label) for each in one.effects),
        ]
    )


def parry_limit(fight: Fight, one: Combatant) -> int:
    """How many points it can parry with in all."""
    if (weapon := one.weapon) is None:
        return 0
    penalties = sum(min(0, part.value) for part in condition_modifiers(fight, one))
    stunned = bool(one.held.stunned or one.held.no_parry)
    return parrying.parry_limit(fight.rules.parry, weapon.ob, penalties, stunned)


def room_for(fight: Fight, one: Combatant, parry: Parry) -> int:
    """The most that this parry can have beside the others."""
    return max(0, parry_limit(fight, one) - sum(each.points for each in one.parries) + parry.points)


def can_parry(one: Combatant) -> bool:
    return one.fighting and not (one.helpless or one.held.no_parry or one.turn.running)


def points_of(fight: Fight, one: Combatant, parry: Parry) -> int:
    """Its points, cut in proportion if wounds have since lowered the limit."""
    declared, most = sum(each.points for each in one.parries), parry_limit(fight, one)
    if declared <= most or any(each.forced for each in one.parries):
        return parry.points
    return parry.points * most // declared


def parry_points(fight: Fight, one: Combatant) -> int:
    return sum(points_of(fight, one, parry) for parry in one.parries)


def foe_of(one: Combatant, parry: Parry) -> str:
    """Empty while it waits for the first foe who strikes in melee."""
    return parry.against or one.turn.parry_foe or one.declaration.target


def weapon_met(fight: Fight, foe: str, parry: Parry) -> Weapon | None:
    return (fight[foe].sheet.weapon(parry.weapon) or fight[foe].weapon) if foe else None


def same_parry(fight: Fight, one: Combatant, first: Parry, second: Parry) -> bool:
    foe = foe_of(one, first)
    return foe == foe_of(one, second) and weapon_met(fight, foe, first) == weapon_met(fight, foe, second)


def points_against(fight: Fight, one: Combatant, foe: Combatant, weapon: Weapon) -> int:
    """Of the parry meant for this blow, or else of the best that also covers it."""
    exact, covering = 0, 0
    for parry in one.parries:
        if (foe_of(one, parry) or (foe.id if weapon.kind == "melee" else "")) != foe.id:
            continue
        met = weapon_met(fight, foe.id, parry) or weapon
        if met.id == weapon.id:
            exact += points_of(fight, one, parry)
        elif parrying.one_parry_covers(met.direction, weapon.direction, foe.size > one.size):
            covering = max(covering, points_of(fight, one, parry))
    return exact or covering


def db_bought(
    fight: Fight,
    one: Combatant,
    points: int,
    foe: Combatant,
    weapon: Weapon,
    cover: int,
    share: int | None = None,
) -> int:
    """The DB that so many points give against this weapon. `share` is the GM's word on their worth."""
    if (own := one.weapon) is None or not can_parry(one):
        return 0
    rules = fight.rules.parry
    if share is None:
        sheltered = cover > 0 or one.sheet.shield != "none"
        larger = foe.size > one.size
        share = parrying.worth(
            rules, own.grip, weapon.kind, weapon.grip, foe_larger=larger, sheltered=sheltered
        )
    return parrying.usable_points(rules, points, own.ob, own.grip, weapon.kind, weapon.grip) * share // 100


def parry_db(fight: Fight, one: Combatant, parry: Parry) -> int:
    """What this parry buys against the foe that it meets, as a card shows it."""
    foe, points = foe_of(one, parry), points_of(fight, one, parry)
    if weapon := weapon_met(fight, foe, parry):
        return db_bought(fight, one, points, fight[foe], weapon, fight[foe].bearing(one.id).cover)
    return points if can_parry(one) else 0


def sliders(fight: Fight, one: Combatant) -> list[Parry]:
    """Its parries, and an empty one for its target if it has none there."""
    main = Parry(0)
    if any(same_parry(fight, one, each, main) for each in one.parries):
        return sorted(one.parries, key=lambda each: not same_parry(fight, one, each, main))
    return [main, *one.parries]


def melee_foes(fight: Fight, one: Combatant) -> list[Combatant]:
    """Those in melee with it: whom it attacks, and who attacks it."""
    return melees(fight).get(one.id, [])


def melees(fight: Fight) -> dict[str, list[Combatant]]:
    """Everyone's `melee_foes`, in one pass."""
    met: dict[str, set[str]] = {}
    for one in fight.combatants:
        if one.declaration.action == "melee":
            for target in filter(None, (one.declaration.target, *(deed.target for deed in one.turn.deeds))):
                if fight[target].sheet.side != one.sheet.side:
                    met.setdefault(one.id, set()).add(target)
                    met.setdefault(target, set()).add(one.id)
    foes: dict[str, list[Combatant]] = {}
    for foe in filter(fight.engaged, fight.combatants):
        for who in met.get(foe.id, ()):
            foes.setdefault(who, []).append(foe)
    return foes
