"""Inflicting and healing wounds, rolling their dice, and whether a combatant stays conscious."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Literal

from attrs import evolve

from tracker.core.base.errors import Invalid
from tracker.core.base.language import _
from tracker.core.commands import options
from tracker.core.engine import in_hand
from tracker.core.engine.dice import AutoDice, Question
from tracker.core.engine.draft import Draft
from tracker.core.fight import order
from tracker.core.fight.changes import Drop, Put, Set
from tracker.core.fight.events import Cure, amounts_of
from tracker.core.fight.sheet import Weapon
from tracker.core.fight.state import SHOCK, Combatant, DelayedSpell, Fight, Injury, health_with
from tracker.core.rules.healing import taken_off, without
from tracker.core.rules.ruleset import Ruleset
from tracker.core.rules.wound_dice import (
    AmountRoll,
    Dice,
    as_they_fell,
    asking_for,
    dice_in,
    with_amounts_rolled,
    wound_or_all,
)
from tracker.core.rules.wounds import Wound

# When a wound takes hold: at once, or at the end of the step or of the round.
When = Literal["now", "step", "round"]


def after_immunities(combatant: Combatant, wound: Wound) -> Wound:
    """Return the wound without the attacker's bonus and the parts that the combatant is immune to."""
    if wound.bonus or combatant.sheet.immune_bleed:
        wound = evolve(wound, bonus=0, bleed=0 if combatant.sheet.immune_bleed else wound.bleed)
    return evolve(wound, stunned=0, no_parry=0) if combatant.sheet.immune_stun else wound


def inflict(
    draft: Draft,
    who: str,
    wound: Wound,
    *,
    when: When,
    by: str = "",
    location: str = "",
    fumbled: Weapon | None = None,
) -> None:
    """Give a combatant a new injury, less whatever it is immune to."""
    if wound.drops or wound.breaks:  # that is the weapon's state, and no part of the injury
        in_hand.disarm(draft, who, wound, at_once=when == "now" or fumbled is not None, fumbled=fumbled)
        wound = evolve(wound, drops=False, breaks=False)
    victim = draft.fight[who]
    suffered = after_immunities(victim, wound)
    if suffered is not wound and suffered != evolve(wound, bonus=0):
        draft.remark("immune")
    if not suffered:
        return
    injury = Injury(
        draft.new_id(),
        suffered,
        record=draft.n,
        round=draft.fight.round,
        spares_round=when == "round" or _keeps_action(draft.fight, victim, when),
        pending=when == "step",
        by=by,
        location=location,
    )
    if when == "round":
        draft.apply(Put(who, delivery=DelayedSpell(injury.id, draft.n, by, injury)))
    else:
        add_injury(draft, who, injury)


def add_injury(draft: Draft, who: str, injury: Injury) -> None:
    restarts = injury.wound.hits and any(
        old.id == SHOCK and not old.wound for old in draft.fight[who].injuries
    )
    if restarts:
        draft.apply(Drop(who, injury=SHOCK))  # new hits restart a death count that was healed
    draft.apply(Put(who, injury=injury))
    if not injury.pending or restarts:
        update_health(draft, who)


def _keeps_action(fight: Fight, victim: Combatant, when: When) -> bool:
    """Return whether a new wound comes too late to cost the victim its action in this round."""
    if victim.turn.passed or any(action.slot != order.FREE for action in victim.turn.actions):
        return True
    # If an earlier wound came too late then so does this one, even if that wound now hinders the victim.
    if any(old.spares_round and old.round == fight.round and not old.pending for old in victim.injuries):
        return True
    last_step = fight.step if when == "step" else fight.step - 1
    first_step = order.first_step(fight, victim)
    if first_step is None or first_step > last_step:
        return False
    return order.action_hindrance(fight, victim) in (None, "reloading", "preparing", "unarmed")


def take_hold(draft: Draft) -> None:
    """Let the injuries and effects that waited for the end of the step take hold."""
    for combatant in draft.fight.combatants:
        if combatant.turn.losing:
            draft.set_turn(combatant.id, losing="")
        if combatant.effects and (effects := [effect for effect in combatant.effects if effect.pending]):
            draft.apply(*(Put(combatant.id, effect=evolve(effect, pending=False)) for effect in effects))
        if injuries := [injury for injury in combatant.injuries if injury.pending]:
            draft.apply(*(Put(combatant.id, injury=evolve(injury, pending=False)) for injury in injuries))
            update_health(draft, combatant.id)


def update_health(draft: Draft, who: str, *, revive: bool = False) -> None:
    """Bring a combatant's health, and its death count for too many hits, in line with its wounds.

    A death by too many hits is final unless `revive` is set, which only a correction does.
    """
    combatant, rules = draft.fight[who], draft.fight.rules
    dying = _too_many_hits(combatant, rules)
    shock = next((injury for injury in combatant.injuries if injury.id == SHOCK), None)
    if dying and not shock and not combatant.held.dead:
        by = next(
            (injury.by for injury in reversed(combatant.injuries) if injury.by and injury.wound.hits), ""
        )
        draft.apply(Put(who, injury=_shock(rules, draft.fight.round, by)))
    elif shock and not dying and (revive or not shock.wound.dead):
        draft.apply(Drop(who, injury=SHOCK))
    if (health := health_with(combatant, draft.fight[who].held)) != combatant.health:
        draft.apply(Set(who, health=health))


def with_health_updated(combatant: Combatant, rules: Ruleset) -> Combatant:
    """Return a combatant who starts the fight wounded, with a death count if it has too many hits."""
    injuries = tuple(injury for injury in combatant.injuries if injury.id != SHOCK)
    if not _too_many_hits(combatant, rules) or combatant.held.dead:
        return evolve(combatant, injuries=injuries)
    is_stabilised = injuries != combatant.injuries
    return combatant if is_stabilised else evolve(combatant, injuries=(*injuries, _shock(rules, 1)))


def _too_many_hits(combatant: Combatant, rules: Ruleset) -> bool:
    constitution = (
        rules.wounds.constitution if combatant.sheet.constitution is None else combatant.sheet.constitution
    )
    return combatant.held.hits > combatant.sheet.hits + constitution


def _shock(rules: Ruleset, round_: int, by: str = "") -> Injury:
    return Injury(SHOCK, Wound(dies_in=rules.wounds.dies_after), round=round_, by=by)


def check_healable(draft: Draft, injuries: Iterable[Injury], shorthand: str) -> None:
    """Forbid a healing that finds nothing to heal. A script, which nobody rolls for, and an edit go on."""
    if isinstance(draft.dice, AutoDice) or draft.versions:
        return
    amount = wound_or_all(shorthand)
    if not any(amount is None or taken_off(injury.wound, amount, amount)[0] for injury in injuries):
        draft.forbid(_("There is nothing of that kind to heal."))


def heal(draft: Draft, who: str, amount: Wound | None, only: str = "") -> tuple[list[Cure], bool]:
    """Heal an amount, or everything if it is None, oldest injury first or `only` the injury with that id.

    Return the cures, and whether some of the healing was left over.
    """
    result = heal_injuries(draft, who, amount, only)
    update_health(draft, who)
    return result


def heal_injuries(draft: Draft, who: str, amount: Wound | None, only: str = "") -> tuple[list[Cure], bool]:
    """Like `heal`, but leave it to the caller to update the combatant's health."""
    injuries = [injury for injury in draft.fight[who].open_injuries if only in ("", injury.id)]
    if amount and amount.penalties:  # the GM most likely means the injury with just that penalty
        size, passing = amount.penalties, bool(amount.passing)
        injuries.sort(
            key=lambda injury: (injury.wound.penalties != size, bool(injury.wound.passing) != passing)
        )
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


def roll_shorthand(
    draft: Draft, shorthand: str, roller: Combatant, purpose: str
) -> tuple[str, tuple[AmountRoll, ...]]:
    """Return the shorthand with numbers in the place of its dice, and the rolls that gave them."""
    rolls = tuple(_roll(draft, dice, roller, purpose) for dice in dice_in(shorthand))
    return with_amounts_rolled(shorthand, rolls), rolls


def _roll(draft: Draft, dice: Dice, roller: Combatant, purpose: str) -> AmountRoll:
    """Take the dice from the command, or else from the amended event, or else from the dice source."""
    place, among_alike = draft.place(options.DICE.name), draft.place(str(dice.thrown))
    if (typed := draft.given(options.DICE, place)) is not None:
        return AmountRoll(dice, as_they_fell(dice, typed))
    for event in draft.versions:
        alike = [roll for roll in amounts_of(event) if roll.dice.thrown == dice.thrown]
        if among_alike < len(alike):
            return AmountRoll(dice, alike[among_alike].shown, alike[among_alike].auto)
    if (sent := draft.sent(options.DICE, place)).dice:
        with suppress(Invalid):  # a player may have rolled them for another spell
            return AmountRoll(dice, as_they_fell(dice, sent.dice), bool(sent.auto))
    question = Question(
        options.DICE,
        f"{purpose}, {asking_for(dice)}",
        place,
        subject=str(dice.thrown),
        may_roll=not draft.fight.rolls_own_dice(roller),
        forced=draft.command.value(options.FORCE, False),
        dice=dice,
        who=roller.id,
    )
    die = draft.dice.die(question, draft.n, draft.fight.setup.seed)
    return AmountRoll(dice, as_they_fell(dice, die.each or (die.face,)), die.auto)
