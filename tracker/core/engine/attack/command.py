"""The `attack` and `volley` commands: planning each attack, resolving it, and applying its result."""

from collections.abc import Iterator
from typing import NamedTuple

from attrs import evolve

from tracker.core.base.errors import Invalid
from tracker.core.base.language import _
from tracker.core.commands import options, verbs
from tracker.core.engine import in_hand, moves, opponents, turns, wounds
from tracker.core.engine.attack import resolution, situation
from tracker.core.engine.attack.closing import Approach, approach
from tracker.core.engine.attack.into_melee import resolve_shot, shot_into_melee
from tracker.core.engine.attack.resolution import unrolled_result
from tracker.core.engine.attack.sequence import (
    NextAttack,
    as_declared,
    declared_options,
    next_attack,
    next_target,
)
from tracker.core.engine.attack.setup import AttackSetup, in_position, remembered_position
from tracker.core.engine.dice import Question
from tracker.core.engine.draft import Draft, find_weapon, handles
from tracker.core.engine.spell_costs import check_castable, pay_for, spell_using
from tracker.core.fight import order, parries, places
from tracker.core.fight.changes import Set
from tracker.core.fight.events import Attacked, AttackResult
from tracker.core.fight.order import MAIN, Slot
from tracker.core.fight.state import ActionTaken, AttackPosition, Combatant, Fight
from tracker.core.fight.targeting import ACTION_FOR
from tracker.core.rules.spells import waits_for_rounds_end
from tracker.core.rules.sums import total

# The log marks an attack that has any of these options as overruled.
_OVERRULING = (options.OB, options.DB, options.TOTAL, options.FUMBLE, options.WOUND)


class PlannedAttack(NamedTuple):
    """An attack that is ready to be rolled, with the slot that it uses and what the attacker remembers."""

    attack: AttackSetup
    slot_name: str
    position: AttackPosition
    closing_penalty: int
    approach: Approach | None = None


def plan_attack(draft: Draft, *, rolls: bool = False) -> PlannedAttack:
    """Work out the attack that an `attack` command means, up to its roll.

    Unless it `rolls` for a run to the target, that manoeuvre counts in full.
    """
    attacker, weapon = draft.find_combatant(draft.command[options.NAME]), draft.command.get(options.WEAPON)
    return _plan(draft, attacker.id, draft.id_of(options.TARGET), weapon, rolls=rolls)


def falls_short(draft: Draft, plan: PlannedAttack) -> bool:
    """Tell whether the run ends before the target. If so, carry it out as a move, in place of the attack."""
    if not (plan.approach and plan.approach.run and plan.approach.falls_short):
        return False
    draft.moves[-1] = moves.carry_out(draft, plan.approach.run, plan.attack.target.away)
    _reveal(draft, plan.attack.attacker.id)
    return True


@handles(verbs.VOLLEY)
def volley(draft: Draft) -> Attacked:
    """Make all the GM's attacks that wait in this step, or those of the named combatants."""
    turns.end_declaration(draft)
    slots = list(order.volley_slots(draft.fight, order.waiting(draft.fight)))
    if names := draft.command.get(options.NAME):
        chosen = {combatant.id for combatant in draft.find_all(names)}
        slots = [slot for slot in slots if slot.combatant.id in chosen]
    if not slots:
        raise Invalid(_("No attack of the GM's waits in this step with a target and the tracker's dice."))
    results: list[AttackResult] = []
    for slot in slots:
        results += _attacks_of(draft, slot)
    return Attacked(tuple(results), tuple(draft.moves))


def _attacks_of(draft: Draft, slot: Slot) -> Iterator[AttackResult]:
    """Make a slot's attacks in a volley. One whose weapons cannot reach the target runs towards it."""
    attacker, target = draft.fight[slot.combatant.id], draft.fight[slot.target]
    weapons = attacker.declared_weapons if slot.name != order.FREE and attacker.away != target.away else []
    if weapons and all(places.cost(draft.fight, attacker, target, weapon) is None for weapon in weapons):
        draft.moves.append(moves.run_towards(draft, attacker, target))
        return
    for _weapon_id in slot.left:
        if not _must_reload(draft.fight, slot) and _is_still_due(draft.fight, slot):
            plan = _plan(draft, attacker.id, target.id, None, rolls=True)
            if falls_short(draft, plan):
                return
            yield make_attack(draft, plan)


def _is_still_due(fight: Fight, slot: Slot) -> bool:
    """Tell whether the slot has a blow left, which a fumble of the same volley may have cost it."""
    attacker = fight[slot.combatant.id]
    if attacker.sheet is slot.combatant.sheet:
        return True
    if slot.name == order.FREE:
        return attacker.weapon is not None
    return any(now.name == slot.name and now.open for now in order.slots_of(fight, attacker))


def _must_reload(fight: Fight, slot: Slot) -> bool:
    """Tell whether the slot's weapons are unloaded, perhaps by an earlier shot of the same volley."""
    attacker = fight[slot.combatant.id]
    if slot.name == order.FREE or not attacker.loaded_in:
        return False
    return any(order.reloading(fight, attacker, weapon) for weapon in attacker.declared_weapons)


def _plan(
    draft: Draft, attacker_id: str, target_id: str, weapon_name: str | None, *, rolls: bool
) -> PlannedAttack:
    turns.check_able(draft, draft.fight[attacker_id])
    turns.end_declaration(draft)
    fight, attacker = draft.fight, draft.fight[attacker_id]
    target = fight[target_id or next_target(fight, attacker) or _ask_for_target(draft, attacker)]
    turns.check_target(draft, attacker, target)
    upcoming = next_attack(
        fight, attacker, target, find_weapon(attacker, weapon_name) if weapon_name else None
    )
    if upcoming is None:
        raise Invalid(_("{who} has no weapon. Give it one first.", who=attacker.name))
    attack, slot = upcoming
    in_hand.check_ready(draft, attacker, attack.weapon)
    if spell := spell_using(attacker, attack.weapon):
        check_castable(draft, attacker, spell)
    if not attack.free_strike:
        turns.remark_if_out_of_order(draft, slot)
        _remark_on_ranks(draft, attack)
        if slot and attack.weapon.id not in slot.blows:
            draft.remark("other-weapon")
        if turns.drop_parry_unless_declared(draft, attacker, ACTION_FOR[attack.weapon.kind]):
            fight = draft.fight
            attack = evolve(attack, attacker=fight[attacker_id])
            upcoming = NextAttack(attack, slot)
    if draft.command.verb is verbs.VOLLEY:  # which has no options for the situation
        return _plain_plan(draft, upcoming)
    # The resolver shows this much if an option is refused or needs an answer.
    draft.results.append(unrolled_result(fight, attack))
    position = situation.given_position(draft, attack)
    draft.results[-1] = unrolled_result(fight, in_position(attack, position, upcoming.closing(fight)))
    draft.offered = attacker.turn.offered
    coming = approach(draft, attack, rolls=rolls)
    if coming and coming.falls_short:
        return PlannedAttack(attack, upcoming.slot_name, position, 0, coming)
    closing = upcoming.closing(fight, coming.way if coming else None)
    attack = situation.with_options(draft, attack, position, closing)
    if verbs.follows_declaration(draft.command) or (
        attack.free_strike and options.AS_DECLARED not in draft.command
    ):
        draft.declared.update(declared_options(fight, attack))
        attack = as_declared(fight, attack, draft.command.texts)
    if draft.command.get(options.INSIGHT) and attack.push != "resisted":
        raise Invalid(_("Insight counts only for a foe who resists a push."))
    attack = evolve(attack, ob=draft.command.get(options.OB), db=draft.command.get(options.DB))
    draft.results[-1] = unrolled_result(fight, attack)
    return PlannedAttack(attack, upcoming.slot_name, position, total(closing), coming)


def _remark_on_ranks(draft: Draft, attack: AttackSetup) -> None:
    """Point out a blow past a front rank, or one for which the place is too narrow."""
    if attack.weapon.kind != "melee":
        return
    from_behind = draft.command.get(options.POSITION) == "rear"
    if not from_behind and places.is_held(draft.fight, attack.attacker, attack.target):
        draft.remark("past-front")
    if not places.has_room(draft.fight, attack.attacker):
        draft.remark("no-room")


def _plain_plan(draft: Draft, upcoming: NextAttack) -> PlannedAttack:
    position = remembered_position(upcoming.attack)
    situation.check_range(draft, upcoming.attack.weapon, position)
    coming = approach(draft, upcoming.attack, rolls=True) if upcoming.attack.feet_to_close else None
    if coming and coming.falls_short:
        return PlannedAttack(upcoming.attack, upcoming.slot_name, position, 0, coming)
    closing = upcoming.closing(draft.fight, coming.way if coming else None)
    attack = situation.with_listed_totals(draft, upcoming.made_from(draft.fight, position, closing))
    if attack.attacker.sheet.hidden and draft.command.get(options.FROM_HIDING):
        position = evolve(position, position="rear")
        attack = evolve(attack, surprise=True, position="rear")
    return PlannedAttack(attack, upcoming.slot_name, position, total(closing), coming)


def _ask_for_target(draft: Draft, attacker: Combatant) -> str:
    answer = draft.dice.text(Question(options.TARGET, _("Whom does {who} attack", who=attacker.name)))
    target = draft.find_combatant(answer)
    draft.command = verbs.edited(draft.command, target=target.name)
    return target.id


def make_attack(draft: Draft, plan: PlannedAttack) -> AttackResult:
    """Roll a planned attack, apply its result and use up what it takes."""
    attack, declaration = plan.attack, plan.attack.attacker.declaration
    draft.offered = attack.attacker.turn.offered
    with resolution.resolving(draft, attack) as rolled:
        if shot := shot_into_melee(draft, attack):
            resolve_shot(draft, rolled, shot)
        else:
            resolution.resolve(draft, rolled)
        if attack.weapon.kind == "elemental":
            spell_kind = "power-word" if declaration.action == "power-word" else declaration.kind
            spell = spell_using(attack.attacker, attack.weapon)
            rolled.deferred = waits_for_rounds_end(
                draft.fight.rules.spells, spell.kind if spell else spell_kind
            )
        if overruled := draft.command.given(_OVERRULING):
            rolled.wound = draft.command.value(options.WOUND, rolled.wound)
            rolled.overruled = tuple(option.name for option in overruled)
    result = draft.results[-1]
    _use_up(draft, plan)
    apply_result(draft, result, bonus=result.wound.bonus)
    if attack.surprises:  # the intended target is surprised even if the shot strayed to a partner
        draft.set_turn(attack.target.id, surprised=True)
    return result


def _use_up(draft: Draft, plan: PlannedAttack) -> None:
    """Record what the attack uses up: its slot, a player's dice, power points and a loaded weapon."""
    attack, attacker, weapon = plan.attack, plan.attack.attacker, plan.attack.weapon
    turn = attacker.turn
    draft.set_turn(
        attacker.id,
        actions=(*turn.actions, ActionTaken(plan.slot_name, attack.target.id, weapon.id)),
        free_strikes=tuple(strike for strike in turn.free_strikes if strike is not attack.free_strike),
        closing_in=plan.closing_penalty if plan.slot_name == MAIN else turn.closing_in,
        offered={},
    )
    if spell := spell_using(attacker, weapon):
        pay_for(draft, attacker, spell)
    in_hand.discharge(draft, attacker.id, weapon)
    if not attack.free_strike:
        opponents.remember_position(draft, attacker.id, plan.position)
    if attack.feet_to_close:
        moves.go_to(draft, attacker.id, attack.target.away)
    if weapon.kind == "melee":
        opponents.turn_on(draft, attacker.id, attack.target.id)


def _reveal(draft: Draft, who: str) -> None:
    """Bring an attacker out of hiding, if the command says so."""
    if draft.command.get(options.REVEAL) and (sheet := draft.fight[who].sheet).hidden:
        draft.apply(Set(who, sheet=evolve(sheet, hidden=False)))
        draft.remark("revealed")


def apply_result(draft: Draft, result: AttackResult, *, bonus: int) -> None:
    """Inflict the wound, set the attacker's `bonus` for its next attack, and bind a waiting parry to it."""
    attacker, target = draft.fight[result.attacker], draft.fight[result.target]
    _reveal(draft, attacker.id)
    if attacker.bonus != bonus:
        draft.apply(Set(attacker.id, bonus=bonus))
    if result.kind == "melee" and any(
        not parries.parried_foe(draft.fight, target, parry) for parry in target.parries
    ):
        draft.set_turn(target.id, parry_foe=attacker.id)
    if not result.wound:
        return
    if result.outcome == "fumble":
        wounds.inflict(
            draft, attacker.id, result.wound, when="step", fumbled=find_weapon(attacker, result.weapon)
        )
        return
    entries = (critical.entry for critical in result.criticals if critical.entry)
    location = next((entry.location for entry in entries if entry.location), "")
    when: wounds.When = "round" if result.deferred else "step"
    wounds.inflict(draft, target.id, result.wound, when=when, by=attacker.id, location=location)
