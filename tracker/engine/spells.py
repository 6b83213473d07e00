"""Casting a spell, and resisting one."""

from attrs import evolve

from tracker.base.errors import Invalid, listing
from tracker.base.language import _
from tracker.commands import options
from tracker.commands.readers import wound_or_all
from tracker.engine import effects, lookups, wounds
from tracker.engine.attack import command as attacking
from tracker.engine.attack import resolution, situation
from tracker.engine.attack.setup import AttackSetup, unrolled_result
from tracker.engine.draft import Draft, Rolls, weapon_of
from tracker.engine.round import turns
from tracker.engine.spell_costs import check_castable, pay_for, price, spell_named
from tracker.fight import order
from tracker.fight.changes import Put
from tracker.fight.events import Cast, Resistance, Resisted, WoundTaken
from tracker.fight.sheet import Spell, Weapon
from tracker.fight.state import Combatant, DelayedSpell
from tracker.rules.spells import resistance_needs, waits_for_rounds_end
from tracker.rules.sums import Part, nonzero, total
from tracker.rules.wounds import parse_wound


def cast(draft: Draft) -> Cast:
    one = draft.find_combatant(draft.command[options.NAME])
    spell = spell_meant(draft, one)
    turns.check_able(draft, one)
    check_castable(draft, one, spell)
    turns.open_round(draft)
    targets = _targets(draft, one)
    weapon = (
        weapon_of(one, name)
        if (name := draft.command.get(options.WEAPON))
        else one.sheet.weapon(spell.weapon)
    )
    _check_weapon(draft, weapon, spell)
    draft.offered = one.turn.offered
    points = price(one, spell)
    deferred = waits_for_rounds_end(draft.fight.rules.spells, spell.kind)
    event = Cast(
        one.id, spell.name, spell.level, points, tuple(each.id for each in targets), deferred=deferred
    )
    strokes = _strokes(draft, one, weapon, targets) if weapon else []
    fails_up_to = weapon.fumble if weapon else spell.failure
    if strokes or fails_up_to:
        roll = (
            resolution.attack_roll(draft, strokes[0])
            if strokes
            else draft.roll(options.ROLL, "flat", one, _("Casting roll"))
        )
        event = evolve(event, roll=roll)
    turns.use_action(draft, one.id, targets[0].id if targets else "")
    pay_for(draft, one, spell)
    draft.blows.clear()
    if draft.command.value(options.FAILS, bool(event.roll and event.roll.natural <= fails_up_to)):
        book = lookups.uses_book(draft.fight, weapon.table if weapon else "")
        failure = lookups.fumble(draft, one, resolution.FUMBLE_TABLES["elemental"], book)
        wounds.inflict(draft, one.id, resolution.wound_of([failure]), when="step")
        return evolve(event, failure=failure, deferred=False)
    event = _burst(draft, event, strokes)
    return _take_effect(draft, event, spell, [draft.fight[each.id] for each in targets])


def spell_meant(draft: Draft, one: Combatant) -> Spell:
    """The stored spell, or one made up on the spot, with what the command changes in it."""
    command, plan = draft.command, one.declaration
    if not (name := command.get(options.SPELL) or plan.spell):
        raise Invalid(_("Name the spell that {who} casts.", who=one.name))
    declared = (plan.weapons or ("",))[0] if plan.action == "spell" and name == plan.spell else ""
    kind = "power-word" if plan.action == "power-word" else plan.kind
    spell = spell_named(one.sheet, name) or Spell(name, kind=kind, weapon=declared)
    influenced = any(key in command for key in (options.ROUNDS, *options.INFLUENCE))
    label = (
        command.get(options.CAUSES) or spell.effect or (spell.name if influenced or spell.influence else "")
    )
    return evolve(
        spell,
        level=command.value(options.LEVEL, spell.level),
        points=command[options.POWER] if options.POWER in command else spell.points,
        kind=command.value(options.SPELL_KIND, spell.kind),
        resistible=command.value(options.RESISTIBLE, spell.resistible or options.RESIST in command),
        effect=label,
        influence=effects.influence_of(draft.fight.rules, command, label, spell.influence) if label else None,
        rounds=command.get(options.ROUNDS) or spell.rounds,
        wound=command.texts.get(options.WOUND.name, spell.wound),
        heal=command.texts.get(options.HEALS.name, spell.heal),
    )


def _check_weapon(draft: Draft, weapon: Weapon | None, spell: Spell) -> None:
    if weapon is None:
        if options.COVER in draft.command or options.RANGE in draft.command:
            raise Invalid(_("Cover and range are for an elemental spell. Name its weapon."))
        may_fail = spell.failure or options.FAILS in draft.command  # a failure is a critical too
        elemental = (
            (options.OBS, options.DBS, options.RESULT)
            if may_fail
            else (options.OBS, options.DBS, options.RESULT, options.EFFECT)
        )
        if idle := [key.name for key in elemental if key in draft.command]:
            raise Invalid(_("Only an elemental spell takes {keys}. Name its weapon.", keys=listing(idle)))
    elif options.WEAPON in draft.command and weapon.kind != "elemental":
        draft.forbid(_("The {weapon} is no weapon for that action.", weapon=weapon.name))


def _targets(draft: Draft, one: Combatant) -> list[Combatant]:
    """The centre is a target too. With none named, it is the declared one."""
    names = ",".join(filter(None, (draft.command.get(options.TARGETS), draft.command.get(options.CENTRE))))
    if not names:
        return [draft.fight[target]] if (target := order.aimed_at(draft.fight, one)) else []
    fight = draft.fight
    targets = draft.find_eligible(names, lambda each: fight.arrived(each) and _within_reach(each))
    for each in targets:  # the dead can be named, for a spell that raises them
        if not fight.arrived(each) or each.status == "fled":
            draft.forbid(order.hindered_because(each, "out" if fight.arrived(each) else "absent"))
    return targets


def _within_reach(one: Combatant) -> bool:
    """A spell still works on the unconscious, and on those who have given up."""
    return one.status not in ("dead", "fled")


def _strokes(draft: Draft, one: Combatant, weapon: Weapon, targets: list[Combatant]) -> list[AttackSetup]:
    if not targets:
        raise Invalid(_("Name the spell's targets."))
    centre, strokes = draft.id_of(options.CENTRE), []
    for target in targets:
        bonus = nonzero([Part("centre", draft.fight.rules.spells.centre_bonus * (target.id == centre))])
        stroke = AttackSetup(one, target, weapon, ob_parts=bonus)
        bearing = situation.bearing_of(draft, stroke)
        strokes.append(attacking.with_sums_given(draft, situation.with_options(draft, stroke, bearing)))
        attacking.remember_position(draft, one.id, bearing)
        draft.blows.append(unrolled_result(draft.fight, strokes[-1]))
    return strokes


def _burst(draft: Draft, event: Cast, strokes: list[AttackSetup]) -> Cast:
    """One roll meets each target's own AT and DB."""
    if event.roll is None:
        return event
    for stroke in strokes:
        draft.blows.append(evolve(unrolled_result(draft.fight, stroke), deferred=event.deferred))
        resolution.read_table(draft, stroke, event.roll)
        attacking.apply_result(draft, stroke, resolution.land(draft, stroke), burst=True)
    return evolve(event, blows=tuple(draft.blows))


def _take_effect(draft: Draft, event: Cast, spell: Spell, targets: list[Combatant]) -> Cast:
    caster = draft.fight[event.who]
    if not targets and (spell.influence or spell.wound or spell.heal or spell.resistible):
        raise Invalid(_("Name the spell's targets."))
    if spell.resistible:
        modifier = 0 if event.blows else draft.command.value(options.MOD, 0)
        rolls = [
            _resistance(draft, options.RESIST, each, caster.id, caster.sheet.level, modifier)
            for each in targets
        ]
        targets = [each for each, roll in zip(targets, rolls, strict=True) if not roll.resisted]
        event = evolve(event, resistances=tuple(rolls))
    if spell.influence:
        effect = effects.new_effect(draft, spell.effect, spell.influence, spell.rounds, later=event.deferred)
        # A step is simultaneous, so one who is put to sleep in it still strikes in it.
        effect = evolve(effect, pending=spell.influence.helpless and not event.deferred)
        for each in targets:
            waiting = Put(each.id, delivery=DelayedSpell(draft.new_id(), draft.n, caster.id, effect=effect))
            draft.apply(waiting if event.deferred else Put(each.id, effect=effect))
        event = evolve(event, effect=spell.effect, affected=tuple(each.id for each in targets))
    if wound := parse_wound(spell.wound):
        for each in targets:
            wounds.inflict(draft, each.id, wound, when="round" if event.deferred else "step", by=caster.id)
        event = evolve(event, harms=tuple(WoundTaken(each.id, wound) for each in targets))
    return _heal(draft, event, spell.heal, targets) if spell.heal else event


def _heal(draft: Draft, event: Cast, shorthand: str, targets: list[Combatant]) -> Cast:
    amount = wound_or_all(shorthand)
    for each in targets:
        if event.deferred:
            heal = "all" if amount is None else str(amount)
            draft.apply(Put(each.id, delivery=DelayedSpell(draft.new_id(), draft.n, event.who, heal=heal)))
        else:
            cures, _surplus = wounds.heal(draft, each.id, amount)
            event = evolve(event, cures=(*event.cures, *(evolve(cure, by=event.who) for cure in cures)))
    return event


def resist(draft: Draft) -> Resisted:
    command, caster = draft.command, draft.id_of(options.CASTER)
    if not caster and options.LEVEL not in command:
        raise Invalid(_("Name the caster, or give the attack's level."))
    level = command[options.LEVEL] if options.LEVEL in command else draft.fight[caster].sheet.level
    named, modifier = draft.find_eligible(command[options.NAME], _within_reach), command.value(options.MOD, 0)
    for one in named:
        if not _within_reach(one):
            draft.forbid(order.hindered_because(one, "out"))
    return Resisted(tuple(_resistance(draft, options.ROLL, each, caster, level, modifier) for each in named))


def _resistance(
    draft: Draft, key: Rolls, one: Combatant, caster: str, level: int, modifier: int
) -> Resistance:
    needs = resistance_needs(draft.fight.rules.spells, level, one.sheet.level)
    parts = nonzero([Part("resistance", one.sheet.resistance), Part("gm", modifier)])
    roll = draft.roll(
        key, "open", one, _("{who} resists on {needs}", who=one.name, needs=needs - total(parts))
    )
    return Resistance(one.id, caster, roll, parts, needs, roll.total + total(parts) >= needs)
