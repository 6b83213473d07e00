"""What each position of a parry slider does to the chances of dealing a critical and of taking one."""

from collections.abc import Iterator, Sequence
from typing import cast

from attrs import evolve

from tracker.analysis.odds.attack import PLACES, edge_of
from tracker.analysis.odds.cache import TableGap
from tracker.analysis.odds.column import column_of
from tracker.base.errors import Illegal
from tracker.commands.verbs import ATTACK
from tracker.engine.attack import situation
from tracker.engine.attack.setup import AttackSetup
from tracker.engine.dice import AutoDice
from tracker.engine.draft import Draft
from tracker.engine.sources import Sources
from tracker.fight import order, parries
from tracker.fight.history import History
from tracker.fight.state import Combatant, Fight, Parry
from tracker.tables.table_set import TableSet


def slider_odds(
    fight: Fight, shelf: TableSet, one: Combatant, parry: Parry, positions: Sequence[int]
) -> list[tuple[float | None, float | None]]:
    """For so many points on this parry, the chances to deal and to take a critical in the rest of the round.

    Either is None where there is no such attack, or its table is printed.
    """
    target = order.aimed_at(fight, one)
    dealt = list(_strokes(fight, one, fight[target])) if target else []
    foe = _foe(fight, one, parry)
    taken = list(_strokes(fight, foe, one)) if foe else []
    others = [each for each in one.parries if not parries.same_parry(fight, one, each, parry)]
    odds = []
    for points in positions:
        moved = evolve(one, parries=(*others, evolve(parry, points=points)) if points else tuple(others))
        deals = [evolve(each, attacker=moved) for each in dealt]
        takes = [evolve(each, target=moved) for each in taken]
        odds.append((_any_critical(fight, shelf, deals), _any_critical(fight, shelf, takes)))
    return odds


def _foe(fight: Fight, one: Combatant, parry: Parry) -> Combatant | None:
    """One who has yet to choose a target is taken to strike back."""
    met = parries.foe_of(one, parry)
    foe = fight[met] if met else next(iter(parries.melee_foes(fight, one)), None)
    return foe if foe and order.aimed_at(fight, foe) in ("", one.id) else None


def _strokes(fight: Fight, one: Combatant, target: Combatant) -> Iterator[AttackSetup]:
    """The blows that it has left this round, as a bare `attack` would strike each."""
    # Reading a command's options looks nothing up, so this draft needs no sources.
    draft = Draft(History(fight), ATTACK(name=one.name), AutoDice(), cast(Sources, None))
    struck = [deed.weapon for deed in one.turn.deeds if deed.slot in (order.MAIN, order.EXTRA)]
    unloaded = {each.id for each in one.sheet.weapons if order.reloading(fight, one, each)}
    for slot in order.slots_of(fight, one):
        main = slot.name == order.MAIN
        for weapon in map(one.sheet.weapon, slot.left if slot.open and slot.group else ()):
            if weapon is None or weapon.id in unloaded or slot.step < fight.step:
                continue
            if weapon.reload:
                unloaded.add(weapon.id)
            stroke = AttackSetup(one, target, weapon)
            if main and weapon.kind == "melee":
                stroke = evolve(stroke, attacks=one.declaration.attacks, place=struck.count(weapon.id))
                struck.append(weapon.id)
            try:
                yield situation.with_options(
                    draft, stroke, one.bearing(target.id), one.turn.closing_in * main
                )
            except Illegal:  # out of range
                continue


def _any_critical(fight: Fight, shelf: TableSet, strokes: list[AttackSetup]) -> float | None:
    none = 1.0
    for place, stroke in enumerate(strokes):
        if place and stroke.attacker.bonus:  # that is for its next attack only
            stroke = evolve(stroke, attacker=evolve(stroke.attacker, bonus=0))
        try:
            none *= 1 - column_of(fight, shelf, stroke).critical_chance(stroke, edge_of(fight, stroke))
        except TableGap:
            return None
    return round(1 - none, PLACES) if strokes else None
