"""The `attack` and `volley` commands: whose blow it is, and what it leaves behind."""

from typing import NamedTuple

from attrs import evolve

from tracker.base.errors import Invalid
from tracker.base.language import _
from tracker.commands import options
from tracker.engine import wounds
from tracker.engine.attack import resolution, situation
from tracker.engine.attack.into_melee import shoot, shot_into_melee
from tracker.engine.attack.setup import AttackSetup, unrolled_result
from tracker.engine.dice import Question
from tracker.engine.draft import Draft, weapon_of
from tracker.engine.round import turns
from tracker.engine.round.turns import check_target
from tracker.engine.spell_costs import check_castable, pay_for
from tracker.fight import order, parries
from tracker.fight.changes import Set
from tracker.fight.events import Attacked, AttackResult
from tracker.fight.order import EXTRA, FREE, MAIN, Slot
from tracker.fight.sheet import Spell, Weapon
from tracker.fight.state import ActionTaken, AttackPosition, Combatant, Fight
from tracker.rules.spells import waits_for_rounds_end

_OVERRULING = (options.OB, options.DB, options.TOTAL, options.FUMBLE, options.WOUND)


class PlannedAttack(NamedTuple):
    """A stroke, and what the attacker will remember of it."""

    stroke: AttackSetup
    slot: str
    bearing: AttackPosition
    closing: int


def attack(draft: Draft) -> Attacked:
    return Attacked((_strike(draft, plan_attack(draft)),))


def plan_attack(draft: Draft) -> PlannedAttack:
    """The attack that the command means, up to its roll."""
    command = draft.command
    return _intend(
        draft,
        draft.find_combatant(command[options.NAME]).id,
        draft.id_of(options.TARGET),
        command.get(options.WEAPON),
    )


def volley(draft: Draft) -> Attacked:
    turns.open_round(draft)
    names = draft.command.get(options.NAME)
    chosen = {each.id for each in draft.find_all(names)} if names else None
    slots = [
        slot
        for slot in order.rollable(draft.fight, order.waiting(draft.fight))
        if chosen is None or slot.one.id in chosen
    ]
    if not slots:
        raise Invalid(_("No attack of the GM's waits in this step with a target and the tracker's dice."))
    struck = [
        _strike(draft, _intend(draft, slot.one.id, slot.target, None))
        for slot in slots
        for _blow in slot.left
        if not (slot.blows[0] and _reloading(draft.fight, slot))
    ]
    return Attacked(tuple(struck))


def _reloading(fight: Fight, slot: Slot) -> bool:
    one = fight[slot.one.id]
    return any(order.reloading(fight, one, weapon) for weapon in one.declared_weapons)


def _intend(draft: Draft, who: str, target_id: str, weapon_name: str | None) -> PlannedAttack:
    turns.check_able(draft, draft.fight[who])
    turns.open_round(draft)
    fight, one = draft.fight, draft.fight[who]
    slot = turns.slot_for(fight, one, attacking=True)
    if not target_id and not (slot and slot.step == fight.step):
        target_id = next((each.target for each in order.free_strikes(fight, one)), "")
    target = _target(draft, one, target_id or order.aimed_at(fight, one))
    free = next((each for each in one.turn.free_strikes if each.target == target.id), None)
    weapon = weapon_of(one, weapon_name) if weapon_name else _weapon(one, None if free else slot, bool(free))
    if order.reloading(fight, one, weapon):
        draft.forbid(order.hindered_because(one, "reloading"))
    if spell := _spell_of(one, weapon):
        check_castable(draft, one, spell)
    stroke = AttackSetup(one, target, weapon, free=free)
    name = FREE if free else slot.name if slot else EXTRA
    if not free:
        turns.remark_on(draft, slot)
        if slot and weapon.id not in slot.blows:
            draft.remark("other-weapon")
    if name in (MAIN, EXTRA) and weapon.kind == "melee":
        place = sum(deed.slot in (MAIN, EXTRA) and deed.weapon == weapon.id for deed in one.turn.deeds)
        stroke = evolve(stroke, attacks=one.declaration.attacks, place=place)
    draft.blows.append(unrolled_result(fight, stroke))
    closing = situation.closing_penalty(draft, stroke)
    if closing is None:
        closing = one.turn.closing_in if name == MAIN else 0
    bearing = situation.bearing_of(draft, stroke)
    stroke = situation.with_options(draft, stroke, bearing, closing)
    stroke = with_sums_given(
        draft, evolve(stroke, ob=draft.command.get(options.OB), db=draft.command.get(options.DB))
    )
    draft.blows[-1] = unrolled_result(fight, stroke)
    return PlannedAttack(stroke, name, bearing, closing)


def with_sums_given(draft: Draft, stroke: AttackSetup) -> AttackSetup:
    """The next of a volley's or a ball's strokes, with the OB and DB that the GM gives for it."""
    if options.OBS not in draft.command and options.DBS not in draft.command:
        return stroke
    place = draft.place("sums")
    return evolve(stroke, ob=draft.given(options.OBS, place), db=draft.given(options.DBS, place))


def _spell_of(one: Combatant, weapon: Weapon) -> Spell | None:
    """An attack with the declared spell's weapon casts that spell, so it takes the same time and power."""
    spell = one.sheet.spell(one.declaration.spell)
    return spell if spell and spell.weapon == weapon.id else None


def _target(draft: Draft, one: Combatant, target_id: str) -> Combatant:
    if not target_id:
        answer = draft.desk.text(Question(options.TARGET, _("Whom does {who} attack", who=one.name)))
        target_id = draft.find_combatant(answer).id
        draft.command = draft.command.but(target=draft.fight[target_id].name)
    check_target(draft, one, draft.fight[target_id])
    return draft.fight[target_id]


def _weapon(one: Combatant, slot: Slot | None, free: bool) -> Weapon:
    planned = one.sheet.weapon(slot.left[0]) if slot else None
    held = [*one.declared_weapons, *one.sheet.weapons]
    weapon = planned or next((each for each in held if free and each.kind == "melee"), one.weapon)
    if weapon is None:
        raise Invalid(_("{who} has no weapon. Give it one first.", who=one.name))
    return weapon


def _strike(draft: Draft, intent: PlannedAttack) -> AttackResult:
    stroke, one = intent.stroke, intent.stroke.attacker
    draft.offered = one.turn.offered
    if tumult := shot_into_melee(draft, stroke):
        stroke, _blow = shoot(draft, tumult)
    else:
        roll = resolution.attack_roll(draft, stroke)
        resolution.sum_up(draft, roll)
        if resolution.fumbles(draft, stroke, roll):
            resolution.fumble(draft, stroke)
        else:
            resolution.read_table(draft, stroke, roll)
            resolution.land(draft, stroke)
    spell_kind = "power-word" if one.declaration.action == "power-word" else one.declaration.kind
    blow = resolution.note(
        draft,
        wound=draft.command.value(options.WOUND, draft.blows[-1].wound),
        overruled=tuple(key.name for key in _OVERRULING if key in draft.command),
        deferred=stroke.weapon.kind == "elemental"
        and waits_for_rounds_end(draft.fight.rules.spells, spell_kind),
    )
    _spend(draft, intent)
    apply_result(draft, stroke, blow)
    if intent.stroke.surprises:  # even if the shot strayed to a partner
        draft.set_turn(intent.stroke.target.id, surprised=True)
    return blow


def _spend(draft: Draft, intent: PlannedAttack) -> None:
    stroke, one = intent.stroke, intent.stroke.attacker
    draft.set_turn(
        one.id,
        deeds=(*one.turn.deeds, ActionTaken(intent.slot, stroke.target.id, stroke.weapon.id)),
        free_strikes=tuple(each for each in one.turn.free_strikes if each is not stroke.free),
        closing_in=intent.closing if intent.slot == MAIN else one.turn.closing_in,
        offered={},
    )
    if spell := _spell_of(one, stroke.weapon):
        pay_for(draft, one, spell)
    if stroke.weapon.reload:
        ready = draft.fight.round + stroke.weapon.reload + 1
        draft.apply(Set(one.id, loaded_in=one.loaded_in | {stroke.weapon.id: ready}))
    if not stroke.free:
        remember_position(draft, one.id, intent.bearing)


def remember_position(draft: Draft, who: str, bearing: AttackPosition) -> None:
    one = draft.fight[who]
    if bearing != one.bearing(bearing.target):
        others = tuple(each for each in one.bearings if each.target != bearing.target)
        draft.apply(
            Set(who, bearings=others if bearing == AttackPosition(bearing.target) else (*others, bearing))
        )


def apply_result(draft: Draft, stroke: AttackSetup, blow: AttackResult, *, burst: bool = False) -> None:
    """The wound, the attacker's bonus, and what the blow settles. A `burst` is one attack on several."""
    attacker, target = draft.fight[blow.attacker], draft.fight[blow.target]
    bonus = max(each.wound.bonus for each in (draft.blows if burst else [blow]))
    if attacker.bonus != bonus:
        draft.apply(Set(attacker.id, bonus=bonus))
    if blow.kind == "melee" and any(not parries.foe_of(target, each) for each in target.parries):
        draft.set_turn(target.id, parry_foe=attacker.id)
    entries = (each.entry for each in blow.criticals if each.entry)
    location = next((entry.location for entry in entries if entry.location), "")
    if blow.outcome == "fumble":
        wounds.inflict(draft, attacker.id, blow.wound, when="step")
    else:
        when: wounds.When = "round" if blow.deferred else "step"
        wounds.inflict(draft, target.id, blow.wound, when=when, by=attacker.id, location=location)
    if stroke.surprises:
        draft.set_turn(target.id, surprised=True)
