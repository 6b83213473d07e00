"""Ending a step, a round with its upkeep, or the fight."""

from attrs import evolve

from tracker.core.commands import options, verbs
from tracker.core.engine import wounds
from tracker.core.engine.draft import Draft, handles
from tracker.core.engine.opponents import clear_departed_targets
from tracker.core.engine.round.declarations import first_declaration
from tracker.core.fight import order
from tracker.core.fight.changes import Clock, Drop, Put, Set
from tracker.core.fight.events import Advanced, Cure, Ended, UpkeepResult
from tracker.core.fight.melee import last_opponent, struck_this_round
from tracker.core.fight.state import NO_INTENT, Combatant, Effect, Injury, Intent
from tracker.core.fight.targeting import HANDLING
from tracker.core.fight.upkeep import aged_by_upkeep
from tracker.core.rules.steps import DECLARATION
from tracker.core.rules.wound_dice import wound_or_all
from tracker.core.rules.wounds import Wound


@handles(verbs.NEXT)
def advance(draft: Draft) -> Advanced:
    """Go on to the next step in which someone acts, or else to the next round."""
    wounds.take_hold(draft)
    step = None if options.UNTIL in draft.command else order.next_step(draft.fight)
    if step is not None:
        draft.apply(Clock(draft.fight.round, step))
        return Advanced(draft.fight.round, step)
    return _end_round(draft)


def _end_round(draft: Draft) -> Advanced:
    before = draft.fight.combatants
    results, cures = _apply_delayed_spells(draft)
    for combatant in before:
        results += _upkeep(draft, combatant.id, combatant.effects)
    _remember_melees(draft)
    _resume_declarations(draft)
    last_targets = {
        combatant.id: order.current_target(draft.fight, combatant) for combatant in draft.fight.combatants
    }
    intents = {
        combatant.id: _lasting_intent(combatant)
        for combatant in draft.fight.combatants
        if combatant.turn.intent is not NO_INTENT
    }
    draft.apply(Clock(draft.fight.round + 1, DECLARATION))
    for who, intent in intents.items():
        draft.set_turn(who, intent=intent)
    results += clear_departed_targets(draft, last_targets)
    results += [
        UpkeepResult(combatant.id, "arrived")
        for combatant in draft.fight.combatants
        if combatant.sheet.arrives == draft.fight.round
    ]
    return Advanced(draft.fight.round, DECLARATION, tuple(results), tuple(cures))


def _lasting_intent(combatant: Combatant) -> Intent:
    """Return what must not lapse: an order to spare a foe, and the targets of a spell in preparation."""
    intent, spell = combatant.turn.intent, combatant.declared_spell
    waits = spell is not None and spell.prepare and not combatant.turn.actions
    return Intent(intent.targets if waits else (), subdue=intent.subdue)


def _resume_declarations(draft: Draft) -> None:
    """Let those who were to use an item or pick up a weapon go back to what they had declared before."""
    for combatant in draft.fight.combatants:
        if combatant.declaration.action in HANDLING:
            draft.apply(
                Set(combatant.id, declaration=combatant.turn.resumes or first_declaration(combatant.sheet))
            )


def _remember_melees(draft: Draft) -> None:
    """Keep who has struck whom. One whose tactics are to withdraw gets away once nobody strikes it."""
    fighting = [combatant for combatant in draft.fight.combatants if combatant.fighting]
    struck = [last_opponent(combatant) for combatant in fighting]
    changes = [
        Set(combatant.id, opponent=opponent)
        for combatant, opponent in zip(fighting, struck, strict=True)
        if opponent != combatant.opponent
    ]
    changes += [
        Set(combatant.id, struck=targets)
        for combatant in draft.fight.combatants
        if (targets := struck_this_round(combatant)) != combatant.struck
    ]
    changes += [
        Set(combatant.id, morale=evolve(combatant.morale, standing="fled"))
        for combatant in fighting
        if combatant.reason == "withdraws" and combatant.id not in struck and not combatant.helpless
    ]
    draft.apply(*changes)


@handles(verbs.END)
def end(draft: Draft) -> Ended:
    wounds.take_hold(draft)
    _results, cures = _apply_delayed_spells(draft)
    draft.apply(Clock(draft.fight.round, draft.fight.step, ended=True))
    return Ended(tuple(cures))


def _apply_delayed_spells(draft: Draft) -> tuple[list[UpkeepResult], list[Cure]]:
    """Let the spells that waited for the end of the round take effect."""
    results, cures = [], []
    for combatant in draft.fight.combatants:
        for spell in combatant.deliveries:
            draft.apply(Drop(combatant.id, delivery=spell.id))
            if spell.effect:
                draft.apply(Put(combatant.id, effect=spell.effect))
            if spell.injury:
                wounds.add_injury(draft, combatant.id, spell.injury)
            if spell.heal:
                healed, _surplus = wounds.heal(draft, combatant.id, wound_or_all(spell.heal))
                cures += [evolve(cure, by=spell.by, record=spell.record) for cure in healed]
        if combatant.deliveries:
            results.append(UpkeepResult(combatant.id, "delivered"))
    return results, cures


def _upkeep(draft: Draft, who: str, running: tuple[Effect, ...]) -> list[UpkeepResult]:
    """Do one combatant's upkeep. Only the `running` effects count: one just delivered starts next round."""
    combatant, results = draft.fight[who], []
    if combatant.health != "dead" and (combatant.injuries or combatant.effects):
        results += _age_wounds(draft, combatant)
        for effect in combatant.effects:
            if effect in running:
                results += _run_effect(draft, who, effect)
        if draft.fight[who] is not combatant:
            wounds.update_health(draft, who)
    if combatant.morale.standing == "fleeing" and draft.fight[who].health == "conscious":
        draft.apply(Set(who, morale=evolve(combatant.morale, standing="fled")))
    if combatant.declaration.spell:
        _prepare_spell(draft, combatant)
    return results


def _age_wounds(draft: Draft, combatant: Combatant) -> list[UpkeepResult]:
    if not (aged := aged_by_upkeep(combatant.injuries, draft.fight.round)):
        return []
    draft.apply(*[Put(combatant.id, injury=injury) for injury in aged.values()])
    bled = draft.fight[combatant.id].wounds.hits - combatant.wounds.hits
    return [UpkeepResult(combatant.id, "bled", bled)] if bled else []


def _run_effect(draft: Draft, who: str, effect: Effect) -> list[UpkeepResult]:
    """Apply the hits that an effect gives or costs each round, and end it if its time is up."""
    results, hits = [], effect.influence.hits
    if hits > 0 and not draft.fight[who].held.dead:
        cures, _surplus = wounds.heal(draft, who, Wound(hits=hits))
        regained = sum(cure.wound.hits for cure in cures)
        if regained:
            results.append(UpkeepResult(who, "regained", regained, effect.label))
    elif hits < 0:
        fresh = Injury(effect.toll, Wound(), effect.record, draft.fight.round)
        injury = next((old for old in draft.fight[who].injuries if old.id == fresh.id), fresh)
        wounds.add_injury(draft, who, evolve(injury, wound=injury.wound + Wound(hits=-hits)))
        results.append(UpkeepResult(who, "lost", -hits, effect.label))
    if effect.until is not None and effect.until <= draft.fight.round:
        draft.apply(Drop(who, effect=effect.id))
        results.append(UpkeepResult(who, "expired", label=effect.label))
    return results


def _prepare_spell(draft: Draft, combatant: Combatant) -> None:
    """Count this round toward preparing the declared spell. A hindered caster has to start again."""
    if combatant.turn.actions or combatant.turn.newcomer or not draft.fight.arrived(combatant):
        return
    prepared = combatant.prepared
    if order.hindrance(draft.fight, combatant):
        prepared = 0
    elif order.preparing(combatant):
        prepared += 1
    if prepared != combatant.prepared:
        draft.apply(Set(combatant.id, prepared=prepared))
