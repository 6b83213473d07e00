"""What each position of a parry slider does to the chances of dealing a critical and of taking one."""

from collections.abc import Iterator, Sequence
from math import prod

from attrs import evolve

from tracker.core.engine.attack.sequence import remaining_attacks
from tracker.core.engine.attack.setup import AttackSetup
from tracker.core.engine.column import TableGap, column_of
from tracker.core.fight import order, parries, places
from tracker.core.fight.melee import melee_foes
from tracker.core.fight.state import Combatant, Fight, Parry
from tracker.core.odds.attack import PLACES, arrivals, arriving_with, net_bonus
from tracker.core.tables.table_set import TableSet


def slider_odds(
    fight: Fight, tables: TableSet, combatant: Combatant, parry: Parry, positions: Sequence[int]
) -> list[tuple[float | None, float | None]]:
    """Return, for each number of points, the chances to deal and to take a critical in the rest of the round.

    A chance is None if there is no such attack, or if its table is only in the printed book.
    """
    target_id, foe = order.current_target(fight, combatant), _attacking_foe(fight, combatant, parry)
    own_attacks = list(remaining_attacks(fight, combatant, fight[target_id])) if target_id else []
    foe_attacks = list(remaining_attacks(fight, foe, combatant)) if foe else []
    others = tuple(
        other for other in combatant.parries if not parries.same_parry(fight, combatant, other, parry)
    )
    moved = [
        evolve(combatant, parries=(*others, evolve(parry, points=points)) if points else others)
        for points in positions
    ]
    deals = _any_critical(
        fight, tables, [[evolve(blow, attacker=one) for one in moved] for blow in own_attacks]
    )
    takes = _any_critical(
        fight, tables, [[evolve(blow, target=one) for one in moved] for blow in foe_attacks]
    )
    unknown = [None] * len(positions)
    return list(zip(deals or unknown, takes or unknown, strict=True))


def _attacking_foe(fight: Fight, combatant: Combatant, parry: Parry) -> Combatant | None:
    """Return the foe that the parry meets, unless it attacks another. One with no target strikes back."""
    foe_id = parries.parried_foe(fight, combatant, parry)
    foe = fight[foe_id] if foe_id else next(iter(melee_foes(fight, combatant)), None)
    return foe if foe and order.current_target(fight, foe) in ("", combatant.id) else None


def _any_critical(fight: Fight, tables: TableSet, attacks: list[list[AttackSetup]]) -> list[float]:
    """Return for each position the chance that one of the attacks gives a critical, or [] if it is unknown.

    Each attack has a version for each position. These share a column, as a parry changes only OB and DB.
    """
    if not attacks:
        return []
    try:
        columns = [column_of(fight, tables, versions[0]) for versions in attacks]
        bonuses = [_net_bonuses(fight, versions, is_next=not place) for place, versions in enumerate(attacks)]
        chances = [0.0] * len(attacks[0])
        for shifts, share in _courses(fight, [versions[0] for versions in attacks]):
            for position in range(len(chances)):
                made = zip(columns, bonuses, shifts, strict=False)
                none = prod(
                    1 - column.critical_chance(nets[position] + shift) for column, nets, shift in made
                )
                chances[position] += share * (1 - none)
    except TableGap:
        return []
    return [round(chance, PLACES) for chance in chances]


def _net_bonuses(fight: Fight, versions: list[AttackSetup], *, is_next: bool) -> list[int]:
    if not is_next:  # the bonus from a critical is for the next attack only
        versions = [evolve(attack, attacker=evolve(attack.attacker, bonus=0)) for attack in versions]
    return [net_bonus(fight, attack) for attack in versions]


def _courses(fight: Fight, attacks: list[AttackSetup]) -> Iterator[tuple[list[int], float]]:
    """Yield each way that a run can end: what it adds to each attack that is then made, and its chance."""
    for place, first in enumerate(attacks):
        if first.feet_to_close and (way := places.closing(fight, first.attacker, first.target)).is_run:
            chances = arrivals(fight, first.attacker, way)
            for penalty, chance in chances.items():
                yield [_shift(fight, attack, penalty) for attack in attacks], chance
            yield [0] * place, max(0.0, 1 - sum(chances.values()))  # it falls short
            return
    yield [0] * len(attacks), 1.0


def _shift(fight: Fight, attack: AttackSetup, penalty: int) -> int:
    """Return what this penalty changes in an attack that has the one for a full manoeuvre."""
    if not any(part.key == "closing" for part in attack.ob_parts):
        return 0
    return net_bonus(fight, arriving_with(attack, penalty)) - net_bonus(fight, attack)
