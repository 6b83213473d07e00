"""What each position of a parry slider does to the chances of dealing a critical and of taking one."""

from collections.abc import Sequence

from attrs import evolve

from tracker.core.engine.attack.sequence import remaining_attacks
from tracker.core.engine.attack.setup import AttackSetup
from tracker.core.fight import order, parries
from tracker.core.fight.melee import melee_foes
from tracker.core.fight.state import Combatant, Fight, Parry
from tracker.core.odds.attack import PLACES, net_bonus
from tracker.core.odds.cache import TableGap
from tracker.core.odds.column import column_of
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
    odds = []
    for points in positions:
        moved = evolve(combatant, parries=(*others, evolve(parry, points=points)) if points else others)
        deals = _any_critical(fight, tables, [evolve(attack, attacker=moved) for attack in own_attacks])
        takes = _any_critical(fight, tables, [evolve(attack, target=moved) for attack in foe_attacks])
        odds.append((deals, takes))
    return odds


def _attacking_foe(fight: Fight, combatant: Combatant, parry: Parry) -> Combatant | None:
    """Return the foe that the parry meets, unless it attacks another. One with no target strikes back."""
    foe_id = parries.parried_foe(fight, combatant, parry)
    foe = fight[foe_id] if foe_id else next(iter(melee_foes(fight, combatant)), None)
    return foe if foe and order.current_target(fight, foe) in ("", combatant.id) else None


def _any_critical(fight: Fight, tables: TableSet, attacks: list[AttackSetup]) -> float | None:
    """Return the chance that at least one of these attacks gives a critical."""
    if not attacks:
        return None
    no_critical = 1.0
    for place, attack in enumerate(attacks):
        if place and attack.attacker.bonus:  # a bonus is for the next attack only
            attack = evolve(attack, attacker=evolve(attack.attacker, bonus=0))
        try:
            no_critical *= 1 - column_of(fight, tables, attack).critical_chance(
                attack, net_bonus(fight, attack)
            )
        except TableGap:
            return None
    return round(1 - no_critical, PLACES)
