"""Wounds going on and coming off, and what they mean for staying conscious."""

from typing import Literal

from attrs import evolve

from tracker.engine.draft import Draft
from tracker.fight import order
from tracker.fight.changes import Drop, Put, Set
from tracker.fight.events import Cure
from tracker.fight.state import SHOCK, Combatant, DelayedSpell, Fight, Injury, health_with
from tracker.rules.healing import taken_off, without
from tracker.rules.ruleset import Ruleset
from tracker.rules.wounds import Wound

# When a wound takes hold: at once, or at the end of the step or of the round.
When = Literal["now", "step", "round"]


def after_immunities(one: Combatant, wound: Wound) -> Wound:
    """What of a wound can touch this combatant."""
    wound = evolve(wound, bonus=0, bleed=0 if one.sheet.immune_bleed else wound.bleed)
    return evolve(wound, stunned=0, no_parry=0) if one.sheet.immune_stun else wound


def inflict(draft: Draft, who: str, wound: Wound, *, when: When, by: str = "", location: str = "") -> None:
    one = draft.fight[who]
    if after_immunities(one, wound) != evolve(wound, bonus=0):
        draft.remark("immune")
    if not (wound := after_immunities(one, wound)):
        return
    spared = when == "round" or _costs_nothing(draft.fight, one, when)
    injury = Injury(
        draft.new_id(), wound, draft.n, draft.fight.round, spared, when == "step", 0, by, location
    )
    if when == "round":
        draft.apply(Put(who, delivery=DelayedSpell(injury.id, draft.n, by, injury)))
    else:
        add_injury(draft, who, injury)


def add_injury(draft: Draft, who: str, injury: Injury) -> None:
    if injury.wound.hits and any(each.id == SHOCK and not each.wound for each in draft.fight[who].injuries):
        draft.apply(Drop(who, injury=SHOCK))  # new hits undo the healing of that death count
    draft.apply(Put(who, injury=injury))
    update_health(draft, who)


def _costs_nothing(fight: Fight, one: Combatant, when: When) -> bool:
    """Whether the victim has acted in this round, or will act all the same."""
    last = fight.step if when == "step" else fight.step - 1
    acted = one.turn.passed or any(deed.slot != order.FREE for deed in one.turn.deeds)
    # An earlier wound that came too late may hinder it by now, and this one comes later still.
    spared = any(
        each.spares_round and each.round == fight.round and not each.pending for each in one.injuries
    )
    busy = (None, "reloading", "preparing")
    return bool(acted or spared) or any(
        slot.step <= last and slot.hindrance in busy for slot in order.slots_of(fight, one)
    )


def take_hold(draft: Draft) -> None:
    for one in list(draft.fight.combatants):
        if effects := [each for each in one.effects if each.pending]:
            draft.apply(*(Put(one.id, effect=evolve(each, pending=False)) for each in effects))
        if pending := [each for each in one.injuries if each.pending]:
            draft.apply(*(Put(one.id, injury=evolve(each, pending=False)) for each in pending))
            update_health(draft, one.id)


def update_health(draft: Draft, who: str, *, revive: bool = False) -> None:
    """Record what the wounds that hold now mean. Only a correction can `revive`."""
    one, rules = draft.fight[who], draft.fight.rules
    beyond = _too_many_hits(one, rules)
    shock = next((each for each in one.injuries if each.id == SHOCK), None)
    if beyond and not shock and not one.held.dead:
        by = next((each.by for each in reversed(one.injuries) if each.by and each.wound.hits), "")
        draft.apply(Put(who, injury=_shock(rules, draft.fight.round, by)))
    elif shock and not beyond and (revive or not shock.wound.dead):
        draft.apply(Drop(who, injury=SHOCK))
    if (health := health_with(one, draft.fight[who].held)) != one.health:
        draft.apply(Set(who, health=health))


def with_health_updated(one: Combatant, rules: Ruleset) -> Combatant:
    """As `settle`, for one who brings wounds to the opening, where there is no record yet."""
    if _too_many_hits(one, rules) and not one.held.dead:
        return evolve(one, injuries=(*one.injuries, _shock(rules, 1)))
    return one


def _too_many_hits(one: Combatant, rules: Ruleset) -> bool:
    constitution = rules.wounds.constitution if one.sheet.constitution is None else one.sheet.constitution
    return one.held.hits > one.sheet.hits + constitution


def _shock(rules: Ruleset, round_: int, by: str = "") -> Injury:
    return Injury(SHOCK, Wound(dies_in=rules.wounds.dies_after), round=round_, by=by)


def heal(draft: Draft, who: str, amount: Wound | None, only: str = "") -> tuple[list[Cure], bool]:
    """Take that much off, the oldest wounds first; None is all. Also says if some of it found no wound."""
    result = cure(draft, who, amount, only)
    update_health(draft, who)
    return result


def cure(draft: Draft, who: str, amount: Wound | None, only: str = "") -> tuple[list[Cure], bool]:
    """As `heal`, for a caller that has more to change before it settles."""
    injuries = [each for each in draft.fight[who].injuries if each.wound and only in ("", each.id)]
    if amount and amount.penalties:  # “that one penalty”
        size, passing = amount.penalties, bool(amount.passing)
        injuries.sort(key=lambda each: (each.wound.penalties != size, bool(each.wound.passing) != passing))
    cures, left = [], amount
    for injury in injuries:
        cured = injury.wound
        if amount is not None and left is not None:
            cured, left = taken_off(injury.wound, left, amount)
        if cured:
            healed = evolve(injury, wound=without(injury.wound, cured), healed=injury.healed + cured.hits)
            draft.apply(Put(who, injury=healed))
            cures.append(Cure(who, injury.id, cured))
    return cures, bool(left) or not cures
