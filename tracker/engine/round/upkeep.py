"""Ending a step, a round with its upkeep, or the fight."""

from attrs import evolve

from tracker.commands import options
from tracker.engine import wounds
from tracker.engine.draft import Draft
from tracker.fight import order
from tracker.fight import parries as guard
from tracker.fight.changes import Clock, Drop, Put, Set
from tracker.fight.events import Advanced, Cure, Ended, UpkeepResult
from tracker.fight.state import Combatant, Effect, Injury
from tracker.rules.steps import DECLARATION
from tracker.rules.upkeep import after_a_round, worst_condition
from tracker.rules.wounds import Wound, parse_wound


def advance(draft: Draft) -> Advanced:
    wounds.take_hold(draft)
    step = None if options.UNTIL in draft.command else order.next_step(draft.fight)
    if step is not None:
        draft.apply(Clock(draft.fight.round, step))
        return Advanced(draft.fight.round, step)
    before = list(draft.fight.combatants)
    ticks, cures = _deliver(draft)
    for one in before:
        ticks += _upkeep(draft, one.id, one.effects)
    aims = {one.id: order.aimed_at(draft.fight, one) for one in draft.fight.combatants}
    draft.apply(Clock(draft.fight.round + 1, DECLARATION))
    ticks += clear_departed(draft, aims)
    ticks += [
        UpkeepResult(one.id, "arrived")
        for one in draft.fight.combatants
        if one.sheet.arrives == draft.fight.round
    ]
    return Advanced(draft.fight.round, DECLARATION, tuple(ticks), tuple(cures))


def end(draft: Draft) -> Ended:
    wounds.take_hold(draft)
    _ticks, cures = _deliver(draft)
    draft.apply(Clock(draft.fight.round, draft.fight.step, ended=True))
    return Ended(tuple(cures))


def _deliver(draft: Draft) -> tuple[list[UpkeepResult], list[Cure]]:
    """Spells that waited for the round's end take effect."""
    ticks, cures = [], []
    for one in list(draft.fight.combatants):
        for delivery in one.deliveries:
            draft.apply(Drop(one.id, delivery=delivery.id))
            if delivery.effect:
                draft.apply(Put(one.id, effect=delivery.effect))
            if delivery.injury:
                wounds.add_injury(draft, one.id, delivery.injury)
            if delivery.heal:
                amount = None if delivery.heal == "all" else parse_wound(delivery.heal)
                healed, _surplus = wounds.heal(draft, one.id, amount)
                cures += [evolve(each, by=delivery.by, record=delivery.record) for each in healed]
        ticks += [UpkeepResult(one.id, "delivered")] * bool(one.deliveries)
    return ticks, cures


def _upkeep(draft: Draft, who: str, running: tuple[Effect, ...]) -> list[UpkeepResult]:
    """An effect that was only just delivered is not among those `running`: it begins next round."""
    one, ticks = draft.fight[who], []
    if one.health != "dead" and (one.injuries or one.effects):
        ticks += _wounds_run(draft, one)
        for effect in one.effects:
            ticks += _effect_runs(draft, who, effect) if effect in running else []
        wounds.update_health(draft, who)
    if one.nerve.standing == "fleeing" and draft.fight[who].health == "conscious":
        draft.apply(Set(who, nerve=evolve(one.nerve, standing="fled")))
    if one.declaration.spell:
        _prepare(draft, one)
    return ticks


def _wounds_run(draft: Draft, one: Combatant) -> list[UpkeepResult]:
    now = draft.fight.round
    counting = [each for each in one.injuries if each.round < now or not each.spares_round]
    wearing, condition = worst_condition([each.wound for each in counting])
    for place, injury in enumerate(counting):
        wound = after_a_round(injury.wound, condition if place == wearing else "", fresh=injury.round == now)
        if wound != injury.wound:
            draft.apply(Put(one.id, injury=evolve(injury, wound=wound)))
    bled = draft.fight[one.id].wounds.hits - one.wounds.hits
    return [UpkeepResult(one.id, "bled", bled)] if bled else []


def _effect_runs(draft: Draft, who: str, effect: Effect) -> list[UpkeepResult]:
    ticks, hits = [], effect.influence.hits
    if hits > 0 and not draft.fight[who].held.dead:
        cures, _surplus = wounds.heal(draft, who, Wound(hits=hits))
        regained = sum(each.wound.hits for each in cures)
        ticks += [UpkeepResult(who, "regained", regained, effect.label)] if regained else []
    elif hits < 0:
        fresh = Injury(effect.toll, Wound(), effect.record, draft.fight.round)
        injury = next((each for each in draft.fight[who].injuries if each.id == fresh.id), fresh)
        wounds.add_injury(draft, who, evolve(injury, wound=injury.wound + Wound(hits=-hits)))
        ticks.append(UpkeepResult(who, "lost", -hits, effect.label))
    if effect.until is not None and effect.until <= draft.fight.round:
        draft.apply(Drop(who, effect=effect.id))
        ticks.append(UpkeepResult(who, "expired", label=effect.label))
    return ticks


def _prepare(draft: Draft, one: Combatant) -> None:
    """A round spent on a spell counts toward it; being hindered spoils all of them."""
    if one.turn.deeds or one.turn.newcomer or not draft.fight.arrived(one):
        return
    prepared = 0 if order.hindrance(draft.fight, one) else one.prepared + order.preparing(one)
    if prepared != one.prepared:
        draft.apply(Set(one.id, prepared=prepared))


def clear_departed(draft: Draft, aims: dict[str, str] | None = None) -> list[UpkeepResult]:
    """Clear each target that has left the fight, and the parry against it.

    One who had no target, or has lost it, keeps to the foe that `aims` says it last struck at.
    """
    fight, ticks = draft.fight, []
    for one in fight.combatants:
        declared = one.declaration.target
        gone = bool(declared) and not fight[declared].fighting
        target = declared if declared and not gone else (aims or {}).get(one.id, "")
        if target != declared:
            draft.apply(Set(one.id, declaration=evolve(one.declaration, target=target)))
        parries = tuple(
            each for each in one.parries if not (foe := guard.foe_of(one, each)) or fight[foe].fighting
        )
        if parries != one.parries:
            draft.apply(Set(one.id, parries=parries))
        if gone and not target and one.fighting:
            draft.set_turn(one.id, lost_target=True)
            ticks.append(UpkeepResult(one.id, "lost-target"))
    return ticks
