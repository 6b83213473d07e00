"""Declaring: the action, the parry and the initiative."""

from collections import Counter

from attrs import evolve

from tracker.base.errors import Invalid
from tracker.base.language import _
from tracker.commands import options
from tracker.commands.names import find_all
from tracker.engine.draft import Draft, weapon_of
from tracker.engine.round import turns
from tracker.engine.spell_costs import spell_named, too_costly
from tracker.fight import order
from tracker.fight import parries as guard
from tracker.fight.changes import Set
from tracker.fight.events import Declared, InitiativeSet, Parried
from tracker.fight.sheet import NEUTRAL, Sheet, Spell, Weapon
from tracker.fight.state import Combatant, Declaration, Parry
from tracker.rules.steps import DECLARATION
from tracker.rules.terms import Action, Kind

ACTION_FOR: dict[Kind, Action] = {
    "melee": "melee",
    "thrown": "missile",
    "missile": "missile",
    "elemental": "spell",
}
CASTING = ("spell", "power-word")


def first_declaration(sheet: Sheet) -> Declaration:
    """An attack with the first weapon; the weaponless hold."""
    if not sheet.weapons:
        return Declaration()
    return Declaration(ACTION_FOR[sheet.weapons[0].kind], weapons=(sheet.weapons[0].id,))


def weapons_for(sheet: Sheet, action: Action) -> list[Weapon]:
    wanted = "spell" if action in CASTING else action
    return [each for each in sheet.weapons if ACTION_FOR[each.kind] == wanted]


def declare(draft: Draft) -> Declared:
    declaring = draft.find_eligible(draft.command[options.NAME], lambda each: each.fighting)
    targets = _spread(draft, declaring) if draft.command.get(options.SPREAD) else {}
    for one in declaring:
        if not one.fighting:
            draft.forbid(order.hindered_because(one, "out"))
        plan = _declaration(draft, one)
        plan = evolve(plan, target=targets.get(one.id, plan.target))
        if evolve(plan, target="") != evolve(one.declaration, target=""):
            _note_change(draft, one)
        if plan.spell != one.declaration.spell and one.prepared:
            draft.apply(Set(one.id, prepared=0))
        draft.apply(Set(one.id, declaration=plan))
        draft.set_turn(
            one.id, declared=True, newcomer=False, lost_target=one.turn.lost_target and not plan.target
        )
        turns.keep_turn(draft, one)
    return Declared(tuple(one.id for one in declaring))


def _spread(draft: Draft, declaring: list[Combatant]) -> dict[str, str]:
    """A target for each. Every side goes round its own foes, from the first."""
    if draft.command.get(options.TARGET):
        raise Invalid(_("Give either a target or spread=yes."))
    fight, targets, shared_out = draft.fight, {}, Counter[str]()
    standing = [each for each in fight.combatants if fight.engaged(each) and each.sheet.side != NEUTRAL]
    for one in declaring:
        side = one.sheet.side
        foes = [
            each
            for each in standing
            if each.sheet.side != side and not (each.sheet.hidden and one.sheet.player)
        ]
        if not foes:
            raise Invalid(_("{who} has no foe left standing.", who=one.name))
        targets[one.id] = foes[shared_out[side] % len(foes)].id
        shared_out[side] += 1
    return targets


def _declaration(draft: Draft, one: Combatant) -> Declaration:
    """What the command leaves open carries over."""
    command, old = draft.command, one.declaration
    action = command.value(options.ACTION, old.action)
    plan = old if action == old.action else Declaration(action, old.target)
    if plan.target == one.id and action not in CASTING:
        plan = evolve(plan, target="")
    if options.TARGET in command:
        plan = evolve(plan, target=_target(draft, one))
    if action in CASTING:
        plan = _with_spell(draft, one, plan)
    elif any(key in command for key in (options.SPELL, options.STARS, options.SPELL_KIND)):
        raise Invalid(_("A spell and its stars go with the action “spell”."))
    plan = evolve(plan, weapons=_weapons(draft, one, plan))
    return _with_attacks(draft, one, plan)


def _target(draft: Draft, one: Combatant) -> str:
    name = draft.command[options.TARGET]
    if name in ("", "-"):
        return ""
    target = draft.find_combatant(name)
    if not draft.fight.engaged(target):
        draft.forbid(order.away_because(target))
    if target.id == one.id and draft.command.value(options.ACTION, one.declaration.action) not in CASTING:
        raise Invalid(_("{who} cannot attack itself. Name another target.", who=one.name))
    return target.id


def _with_spell(draft: Draft, one: Combatant, plan: Declaration) -> Declaration:
    command = draft.command
    if options.SPELL in command:
        spell = spell_named(one.sheet, command[options.SPELL]) or Spell(command[options.SPELL])
        if one.power_left is not None and spell.cost > one.power_left:
            draft.forbid(too_costly(one, spell.cost))
        action = plan.action
        if spell in one.sheet.spells:
            action = "power-word" if spell.kind == "power-word" else "spell"
        weapons = (spell.weapon,) if spell.weapon else ()
        plan = evolve(
            plan, action=action, spell=spell.name, stars=spell.stars, kind=spell.kind, weapons=weapons
        )
    return evolve(
        plan,
        stars=command.value(options.STARS, plan.stars),
        kind=command.value(options.SPELL_KIND, plan.kind),
    )


def _weapons(draft: Draft, one: Combatant, plan: Declaration) -> tuple[str, ...]:
    fitting = weapons_for(one.sheet, plan.action)
    if names := draft.command.get(options.WEAPON):
        missing = _("{who} has no weapon called “{name}”.", who=one.name, name="{name}")
        weapons = find_all(names, one.sheet.weapons, lambda each: each.name, missing)
        for weapon in weapons:
            if weapon not in fitting and plan.action not in ("hold", "move"):
                draft.forbid(_("The {weapon} is no weapon for that action.", weapon=weapon.name))
        return tuple(weapon.id for weapon in weapons)
    if plan.weapons or plan.action not in ("melee", "missile"):
        return plan.weapons
    if not fitting:
        draft.forbid(_("{who} has no weapon for that action.", who=one.name))
    return tuple(weapon.id for weapon in (fitting or one.sheet.weapons)[:1])


def _with_attacks(draft: Draft, one: Combatant, plan: Declaration) -> Declaration:
    command, rules = draft.command, draft.fight.rules.several_attacks
    if options.SPLIT not in command and options.ATTACKS not in command:
        return plan
    split = command.value(options.SPLIT, ())
    attacks = command.value(options.ATTACKS, len(split))
    if split and attacks != len(split):
        raise Invalid(
            _(
                "The split has {shares} shares, but there are {attacks} attacks.",
                shares=len(split),
                attacks=attacks,
            )
        )
    if attacks > 1 and plan.action != "melee":
        draft.forbid(_("Several attacks are for melee only."))
    if attacks > rules.most:
        draft.forbid(_("Nobody makes more than {most} attacks.", most=rules.most))
    plan = evolve(plan, attacks=attacks, split=split)
    if split:
        _check_split(draft, evolve(one, declaration=plan))
    return plan


def _check_split(draft: Draft, one: Combatant) -> None:
    rules, split = draft.fight.rules.several_attacks, one.declaration.split
    if not rules.free_split:
        draft.forbid(_("In these rules the OB is divided evenly. Give the number of attacks."))
    if min(split) < rules.least_share:
        draft.forbid(_("Each attack needs an OB of at least {least}.", least=rules.least_share))
    unhurt = (one.weapon.ob if one.weapon else 0) - guard.parry_points(draft.fight, one)
    now = unhurt + sum(part.value for part in guard.condition_modifiers(draft.fight, one))
    if sum(split) not in (now, unhurt):
        draft.forbid(_("The shares must add up to {who}'s OB of {ob}.", who=one.name, ob=now))


def _note_change(draft: Draft, one: Combatant) -> None:
    """After the declaration, a change costs unless it only corrects what was entered."""
    if draft.fight.step == DECLARATION or one.turn.newcomer:
        return
    if draft.command.get(options.FREE):
        draft.remark("correction")
    else:
        draft.remark("late")
        draft.set_turn(one.id, changed_from=one.turn.changed_from or one.declaration.action)


def parry(draft: Draft) -> Parried:
    command, foe = draft.command, draft.id_of(options.AGAINST)
    points, weapon = command[options.POINTS], ""
    parrying = draft.find_eligible(command[options.NAME], lambda each: not points or guard.can_parry(each))
    for one in parrying:
        if foe == one.id:
            raise Invalid(_("{who} cannot parry itself. Name a foe.", who=one.name))
        if options.FOES_WEAPON in command:
            if not (foe := foe or (one.declaration.target if len(parrying) == 1 else "")):
                raise Invalid(_("Name the foe whose weapon that is, with against=."))
            weapon = weapon_of(draft.fight[foe], command[options.FOES_WEAPON]).id
        _set_parry(draft, one, Parry(points, foe, weapon))
    event = Parried(
        tuple(one.id for one in parrying), points, foe, weapon, command.value(options.SLIDE, False)
    )
    last = draft.history.records[-1] if draft.history.records else None
    if event.slid and last and last.seat == draft.seat.name and isinstance(last.event, Parried):
        return evolve(event, continues=evolve(last.event, points=event.points, continues=False) == event)
    return event


def _set_parry(draft: Draft, one: Combatant, new: Parry) -> None:
    same = [each for each in one.parries if guard.same_parry(draft.fight, one, each, new)]
    others = sum(each.points for each in one.parries if each not in same)
    before = sum(each.points for each in same)
    if new.points > before:
        _check_parry(draft, one, new, others)
    if others + new.points > guard.parry_limit(draft.fight, one):
        new = evolve(new, forced=new.points > before or any(each.forced for each in same))
    if new.points != before:
        _note_change(draft, one)
    kept = [new if each in same[:1] else each for each in one.parries if each not in same[1:]]
    parries = kept if same else [*kept, new]
    draft.apply(Set(one.id, parries=tuple(each for each in parries if each.points)))
    draft.set_turn(one.id, declared=one.turn.declared or draft.seat.role == "player")


def _check_parry(draft: Draft, one: Combatant, new: Parry, others: int) -> None:
    fight, split = draft.fight, one.declaration.split
    if not guard.can_parry(one):
        draft.forbid(_("{who} cannot parry now.", who=one.name))
    if new.against and not fight[new.against].fighting:
        draft.forbid(order.hindered_because(fight[new.against], "out"))
    if others + new.points > (most := guard.parry_limit(fight, one)):
        draft.forbid(_("{who} can parry with at most {left} here.", who=one.name, left=max(0, most - others)))
    if split and one.weapon:
        least, left = fight.rules.several_attacks.least_share, one.weapon.ob - others - new.points
        if left * min(split) // sum(split) < least:
            draft.forbid(_("Each attack needs an OB of at least {least}.", least=least))


def initiative(draft: Draft) -> InitiativeSet:
    has, named = draft.command[options.HAS], draft.find_all(draft.command[options.NAME])
    for one in named:
        draft.apply(Set(one.id, initiative=has))
        turns.keep_turn(draft, one)
    return InitiativeSet(tuple(one.id for one in named), has)
