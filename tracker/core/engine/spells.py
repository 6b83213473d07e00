"""The `cast`, `use` and `resist` commands, and `attack`, which casts the spell that its weapon belongs to."""

from typing import NamedTuple, TypeVar

from attrs import evolve

from tracker.core.base.errors import Invalid, listing
from tracker.core.base.language import _
from tracker.core.commands import options, verbs
from tracker.core.commands.command import Options
from tracker.core.engine import effects, in_hand, lookups, opponents, turns, wounds
from tracker.core.engine.attack import resolution, situation
from tracker.core.engine.attack.command import apply_result, falls_short, make_attack, plan_attack
from tracker.core.engine.attack.resolution import unrolled_result
from tracker.core.engine.attack.setup import AttackSetup
from tracker.core.engine.draft import Draft, RollsOption, find_weapon, handles
from tracker.core.engine.round import intents
from tracker.core.engine.spell_costs import check_castable, find_spell, pay_for, power_cost, spell_using
from tracker.core.engine.wounds import roll_shorthand
from tracker.core.fight import order
from tracker.core.fight.changes import Put
from tracker.core.fight.effect_names import influence_of
from tracker.core.fight.events import Attacked, AttackResult, Cast, Resistance, Resisted, Used, WoundTaken
from tracker.core.fight.names import matches
from tracker.core.fight.sheet import Spell, Weapon
from tracker.core.fight.sheet_data import unfit_spell_weapon, with_ruleset_values
from tracker.core.fight.state import Combatant, DelayedSpell
from tracker.core.fight.targeting import friends, within_reach
from tracker.core.rules.dice import Roll
from tracker.core.rules.spells import resistance_needs, waits_for_rounds_end
from tracker.core.rules.sums import Part, Sum, nonzero, total
from tracker.core.rules.wound_dice import wound_or_all
from tracker.core.rules.wounds import parse_typed_wound

Casting = TypeVar("Casting", bound=Cast)


class PlannedSpell(NamedTuple):
    """A spell that is ready to be rolled. Only an elemental one has `attacks`, one on each target."""

    caster: Combatant
    spell: Spell
    targets: list[Combatant]
    weapon: Weapon | None
    attacks: list[AttackSetup]


def plan_spell(draft: Draft) -> PlannedSpell:
    """Work out the spell that a `cast` command means, up to its roll."""
    caster = draft.find_combatant(draft.command[options.NAME])
    spell = _spell_to_cast(draft, caster)
    targets = _targets(draft, caster, spell)
    if order.may_relieve_own_stun(draft.fight, caster, spell) and options.TARGETS not in draft.command:
        targets = [caster]
    if targets != [caster] or not order.may_relieve_own_stun(draft.fight, caster, spell):
        turns.check_able(draft, caster)
    check_castable(draft, caster, spell)
    turns.end_declaration(draft)
    turns.drop_parry_unless_declared(draft, caster, "spell")
    caster = draft.fight[caster.id]
    if weapon := _elemental_weapon(draft, caster, spell):
        in_hand.check_ready(draft, caster, weapon)
    attacks = _plan_attacks(draft, caster, weapon, targets) if weapon else []
    return PlannedSpell(caster, spell, targets, weapon, attacks)


_OF_AN_EFFECT: Options = (options.ROUNDS, options.UNTIL_ACTION, *options.INFLUENCE)
_OF_A_RESISTANCE: Options = (options.RESIST, options.RESISTANCE)


@handles(verbs.CAST)
def cast(draft: Draft) -> Cast:
    caster, spell, targets, weapon, attacks = plan_spell(draft)
    deferred = waits_for_rounds_end(draft.fight.rules.spells, spell.kind)
    if not draft.command.get(options.FAILS):
        _check_use(draft, caster, spell, targets, at_once=not (deferred or weapon))
    draft.offered = caster.turn.offered
    roll = None
    if attacks:
        roll = resolution.attack_roll(draft, attacks[0])
    elif spell.failure:
        roll = draft.roll(options.ROLL, "flat", caster, _("Casting roll"))
    target_ids = tuple(target.id for target in targets)
    event = Cast(caster.id, spell.name, spell.level, power_cost(caster, spell), target_ids, roll=roll)
    turns.use_action(draft, caster.id, target_ids[0] if targets else "")
    pay_for(draft, caster, spell)
    if weapon:
        in_hand.discharge(draft, caster.id, weapon)
    draft.results.clear()
    fails_up_to = weapon.fumble if weapon else spell.failure
    if draft.command.value(options.FAILS, roll is not None and roll.natural <= fails_up_to):
        book = lookups.uses_book(draft.fight, weapon.table if weapon else "")
        failure = lookups.roll_fumble(draft, caster, "elemental", book)
        wounds.inflict(draft, caster.id, lookups.wound_of([failure]), when="step")
        return evolve(event, failure=failure)
    results = _resolve_attacks(draft, attacks, roll, deferred) if roll else ()
    event = evolve(event, deferred=deferred, blows=results)
    return _take_effect(draft, event, spell, [draft.fight[target_id] for target_id in target_ids])


@handles(verbs.ATTACK)
def attack(draft: Draft) -> Attacked | Cast:
    """Make an attack. One with a spell's weapon casts that spell, with all else that the spell does."""
    plan = plan_attack(draft, rolls=True)
    if falls_short(draft, plan):
        draft.results.clear()
        return Attacked((), tuple(draft.moves))
    caster, target, weapon = plan.attack.attacker, plan.attack.target, plan.attack.weapon
    spell = spell_using(caster, weapon)
    declared = intents.spell_targets(draft.fight, caster, spell) if spell else []
    others = [other for other in declared if other.id != target.id]
    catches_others = verbs.follows_declaration(draft.command) and 0 < len(others) < len(declared)
    further = _plan_attacks(draft, caster, weapon, others) if catches_others else []
    draft.results.clear()  # the unrolled results give way to the rolled ones
    result = make_attack(draft, plan)
    if spell is None or result.roll is None:
        return Attacked((result,), tuple(draft.moves))
    target_ids = (result.target, *(other.target.id for other in further))
    event = Cast(caster.id, spell.name, spell.level, power_cost(caster, spell), target_ids, roll=result.roll)
    if result.fumble and not result.readings:
        return evolve(event, failure=result.fumble)
    results = _resolve_attacks(draft, further, result.roll, result.deferred)
    event = evolve(event, deferred=result.deferred, blows=results)
    return _take_effect(
        draft, event, _with_own_effect(draft, spell), [draft.fight[who] for who in target_ids]
    )


@handles(verbs.USE)
def use(draft: Draft) -> Used:
    """Use an item. It works at once, under any rules, and cannot fail."""
    user = draft.find_combatant(draft.command[options.NAME])
    item = in_hand.item_to_use(draft, user)
    target = in_hand.target_of_item(draft, user, item)
    in_hand.check_target_of_item(draft, user, item, target)
    if target.id != user.id or not order.may_relieve_own_stun(draft.fight, user, item.spell):
        turns.check_able(draft, user)
    _check_use(draft, user, item.spell, [target], at_once=True)
    draft.command = draft.command.but(item=item.name, target=target.name)
    draft.offered = user.turn.offered
    turns.end_declaration(draft)
    turns.drop_parry_unless_declared(draft, user, "use")
    turns.use_action(draft, user.id)
    in_hand.spend(draft, user.id, item)
    event = Used(user.id, item.name, level=0, targets=(target.id,))
    return _take_effect(draft, event, _with_own_effect(draft, item.spell), [draft.fight[target.id]])


def _check_use(
    draft: Draft, user: Combatant, spell: Spell, targets: list[Combatant], *, at_once: bool
) -> None:
    """Refuse a spell or an item that could do nothing, before any die is asked for."""
    if not targets and (spell.influence or spell.wound or spell.heal or spell.resistible):
        raise Invalid(_("Name the spell's targets."))
    only_heals = spell.heal and not (spell.effect or spell.influence or spell.wound)
    # Tactics are not held up, and a player cannot see whether a stranger is hurt.
    if only_heals and at_once and not user.reason and all(friends(user, target) for target in targets):
        wounds.check_healable(draft, [injury for one in targets for injury in one.open_injuries], spell.heal)


def _with_own_effect(draft: Draft, spell: Spell) -> Spell:
    """Return the stored spell with its effect filled in from the ruleset."""
    label = spell.effect or (spell.name if spell.influence else "")
    named = evolve(spell, effect=label)
    return evolve(named, influence=influence_of(draft.fight.rules, named) if label else None)


def _spell_to_cast(draft: Draft, caster: Combatant) -> Spell:
    """Return the stored spell, or one made up on the spot, with what the command changes in it."""
    command, declaration = draft.command, caster.declaration
    if not (name := command.get(options.SPELL) or declaration.spell):
        raise Invalid(_("Name the spell that {who} casts.", who=caster.name))
    weapon_id = ""
    if declaration.action == "spell" and name == declaration.spell and declaration.weapons:
        weapon_id = declaration.weapons[0]
    kind = "power-word" if declaration.action == "power-word" else declaration.kind
    spell = find_spell(caster.sheet, name)
    if spell is None:  # the GM makes it up at the moment of casting, so it is taken as prepared
        spell = evolve(
            with_ruleset_values(draft.fight.rules, Spell(name, kind=kind, weapon=weapon_id)), prepare=0
        )
    label = command.get(options.CAUSES) or spell.effect
    if not label and (spell.influence or any(option in command for option in _OF_AN_EFFECT)):
        label = spell.name
    stored = influence_of(draft.fight.rules, evolve(spell, effect=label))
    return evolve(
        spell,
        level=command.value(options.LEVEL, spell.level),
        points=command[options.POWER] if options.POWER in command else spell.points,
        kind=command.value(options.SPELL_KIND, spell.kind),
        resistible=command.value(
            options.RESISTIBLE, spell.resistible or bool(command.given(_OF_A_RESISTANCE))
        ),
        against=command.value(options.RESISTANCE, spell.against),
        effect=label,
        influence=effects.as_commanded(stored, command) if label else None,
        sustained=command.value(options.SUSTAINED, spell.sustained),
        rounds=command.get(options.ROUNDS) or spell.rounds,
        wound=command.texts.get(options.INFLICTS.name, spell.wound),
        heal=command.texts.get(options.HEALS.name, spell.heal),
    )


def _elemental_weapon(draft: Draft, caster: Combatant, spell: Spell) -> Weapon | None:
    """Return the weapon that the spell attacks with. If it has none, refuse the options of an attack."""
    command = draft.command
    if name := command.get(options.WEAPON):
        named = find_weapon(caster, name)
        if named.kind != "elemental":
            draft.forbid(_("The {weapon} cannot be used for that action.", weapon=named.name))
        return named
    if weapon := caster.sheet.weapon(spell.weapon):
        if reason := unfit_spell_weapon(spell, weapon):
            draft.forbid(reason)
        return weapon
    if options.COVER in command or options.RANGE in command:
        raise Invalid(_("Cover and range are for an elemental spell. Name its weapon."))
    unusable = [option.name for option in (options.OBS, options.DBS, options.RESULT) if option in command]
    may_fail = spell.failure or options.FAILS in command
    if options.EFFECT in command and not may_fail:  # a failure has an effect to look up, as a critical does
        unusable.append(options.EFFECT.name)
    if unusable:
        raise Invalid(_("Only an elemental spell takes {keys}. Name its weapon.", keys=listing(unusable)))
    return None


def _targets(draft: Draft, caster: Combatant, spell: Spell) -> list[Combatant]:
    """Return the named targets and the one at the centre, or else the declared ones."""
    fight = draft.fight
    names = [name for option in (options.TARGETS, options.CENTRE) if (name := draft.command.get(option))]
    if not names:
        return intents.spell_targets(fight, caster, spell)
    targets = draft.find_eligible(
        ",".join(names), lambda target: fight.arrived(target) and within_reach(target)
    )
    for target in targets:  # the dead can be named, for a spell that raises them
        if not fight.arrived(target):
            draft.forbid(order.hindrance_reason(target, "absent"))
        elif target.status == "fled":
            draft.forbid(order.hindrance_reason(target, "out"))
    return targets


def _plan_attacks(
    draft: Draft, caster: Combatant, weapon: Weapon, targets: list[Combatant]
) -> list[AttackSetup]:
    """Return an elemental spell's attack on each of its targets."""
    if not targets:
        raise Invalid(_("Name the spell's targets."))
    centre_id, attacks = draft.id_of(options.CENTRE), []
    for target in targets:
        bonus = draft.fight.rules.spells.centre_bonus if target.id == centre_id else 0
        attack = AttackSetup(caster, target, weapon, ob_parts=nonzero([Part("centre", bonus)]))
        position = situation.given_position(draft, attack)
        attack = situation.with_listed_totals(draft, situation.with_options(draft, attack, position))
        opponents.remember_position(draft, caster.id, position)
        draft.results.append(unrolled_result(draft.fight, attack))
        attacks.append(attack)
    return attacks


def _resolve_attacks(
    draft: Draft, attacks: list[AttackSetup], roll: Roll, deferred: bool
) -> tuple[AttackResult, ...]:
    """Read the one roll against each target's own AT and DB. The caster keeps the best bonus of them all."""
    for attack in attacks:
        with resolution.resolving(draft, attack) as result:
            result.deferred = deferred
            resolution.read_table(draft, result, roll)
            resolution.resolve_wound(draft, result)
        apply_result(draft, draft.results[-1], bonus=max(earlier.wound.bonus for earlier in draft.results))
        if attack.surprises:
            draft.set_turn(attack.target.id, surprised=True)
    return tuple(draft.results)


def _take_effect(draft: Draft, event: Casting, spell: Spell, targets: list[Combatant]) -> Casting:
    """Give the spell's effect, wound and healing to the targets that do not resist it."""
    caster = draft.fight[event.who]
    if spell.resistible:
        modifier = 0 if event.blows else draft.command.value(options.MOD, 0)  # an attack has used it already
        resistances = tuple(
            _roll_resistance(
                draft, options.RESIST, target, caster.id, caster.sheet.level, modifier, spell.against
            )
            for target in targets
        )
        targets = [target for target, roll in zip(targets, resistances, strict=True) if not roll.resisted]
        event = evolve(event, resistances=resistances)
    if spell.influence:
        effect = effects.new_effect(
            draft,
            spell.effect,
            spell.influence,
            spell.rounds,
            later=event.deferred,
            caster=caster.id if spell.sustained else "",
        )
        # A step is simultaneous, so a combatant who is put to sleep in it still acts in it.
        effect = evolve(effect, pending=spell.influence.helpless and not event.deferred)
        for target in targets:
            delayed = DelayedSpell(draft.new_id(), draft.n, caster.id, effect=effect)
            draft.apply(Put(target.id, delivery=delayed) if event.deferred else Put(target.id, effect=effect))
        event = evolve(event, effect=spell.effect, affected=tuple(target.id for target in targets))
    if not targets:  # all have resisted, so no more dice are needed
        return event
    harm, harm_rolls = roll_shorthand(draft, spell.wound, caster, _("Wound"))
    cure, cure_rolls = roll_shorthand(draft, spell.heal, caster, _("Healing"))
    event = evolve(event, amounts=(*harm_rolls, *cure_rolls))
    if wound := parse_typed_wound(harm):
        for target in targets:
            wounds.inflict(draft, target.id, wound, when="round" if event.deferred else "step", by=caster.id)
        event = evolve(event, wounds=tuple(WoundTaken(target.id, wound) for target in targets))
    return _heal(draft, event, cure, targets) if cure else event


def _heal(draft: Draft, event: Casting, shorthand: str, targets: list[Combatant]) -> Casting:
    amount = wound_or_all(shorthand)
    for target in targets:
        if event.deferred:
            heal = "all" if amount is None else str(amount)
            draft.apply(Put(target.id, delivery=DelayedSpell(draft.new_id(), draft.n, event.who, heal=heal)))
        else:
            cures, _surplus = wounds.heal(draft, target.id, amount)
            event = evolve(event, cures=(*event.cures, *(evolve(cure, by=event.who) for cure in cures)))
    return event


@handles(verbs.RESIST)
def resist(draft: Draft) -> Resisted:
    command, caster_id = draft.command, draft.id_of(options.CASTER)
    if not caster_id and options.LEVEL not in command:
        raise Invalid(_("Name the caster, or give the attack's level."))
    level = command[options.LEVEL] if options.LEVEL in command else draft.fight[caster_id].sheet.level
    targets, modifier = (
        draft.find_eligible(command[options.NAME], within_reach),
        command.value(options.MOD, 0),
    )
    for target in targets:
        if not within_reach(target):
            draft.forbid(order.hindrance_reason(target, "out"))
    against = command.value(options.RESISTANCE, "")
    return Resisted(
        tuple(
            _roll_resistance(draft, options.ROLL, target, caster_id, level, modifier, against)
            for target in targets
        )
    )


def resistance_parts(target: Combatant, against: str, modifier: int = 0) -> Sum:
    """Return what is added to a resistance roll. A named resistance counts in place of the general one."""
    bonus = Part("resistance", target.sheet.resistance)
    if named := matches(against, target.sheet.resistances, lambda resistance: resistance.name):
        bonus = Part("resistance", named[0].bonus, named[0].name)
    return nonzero([bonus, Part("gm", modifier)])


def _roll_resistance(
    draft: Draft,
    option: RollsOption,
    target: Combatant,
    caster_id: str,
    level: int,
    modifier: int,
    against: str,
) -> Resistance:
    needs = resistance_needs(draft.fight.rules.spells, level, target.sheet.level)
    parts = resistance_parts(target, against, modifier)
    prompt = _("{who} resists on {needs}", who=target.name, needs=needs - total(parts))
    roll = draft.roll(option, "open", target, prompt)
    return Resistance(target.id, caster_id, roll, parts, needs, roll.total + total(parts) >= needs)
