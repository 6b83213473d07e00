"""The commands of the declaration phase: `declare`, `parry` and `initiative`."""

from attrs import evolve

from tracker.core.base.errors import Invalid
from tracker.core.base.language import _, ngettext
from tracker.core.commands import options, verbs
from tracker.core.engine import in_hand, moves, opponents, turns
from tracker.core.engine.draft import Draft, find_weapon, handles
from tracker.core.engine.round import intents
from tracker.core.engine.round.spreading import Dealer
from tracker.core.engine.spell_costs import check_affordable, find_spell, spell_using
from tracker.core.fight import order, parries, targeting
from tracker.core.fight.changes import Set
from tracker.core.fight.events import Declared, InitiativeSet, Parried
from tracker.core.fight.modifiers import condition_modifiers
from tracker.core.fight.names import find_all
from tracker.core.fight.sheet import Sheet, Spell, Weapon
from tracker.core.fight.state import Combatant, Declaration, Fight, Parry
from tracker.core.fight.targeting import ACTION_FOR, CASTING, HANDLING
from tracker.core.rules.steps import DECLARATION
from tracker.core.rules.sums import total
from tracker.core.rules.terms import Action


def first_declaration(sheet: Sheet) -> Declaration:
    """Return a new combatant's declaration: to attack with its first weapon, or to hold if it has none."""
    if not sheet.weapons:
        return Declaration()
    return Declaration(ACTION_FOR[sheet.weapons[0].kind], weapons=(sheet.weapons[0].id,))


def spell_declaration(spell: Spell, target: str) -> Declaration:
    action: Action = "power-word" if spell.kind == "power-word" else "spell"
    weapons = (spell.weapon,) if spell.weapon else ()
    return Declaration(action, target, weapons, spell=spell.name, stars=spell.stars, kind=spell.kind)


def weapons_for(sheet: Sheet, action: Action) -> list[Weapon]:
    wanted = "spell" if action in CASTING else action
    return [weapon for weapon in sheet.weapons if ACTION_FOR[weapon.kind] == wanted]


@handles(verbs.DECLARE)
def declare(draft: Draft) -> Declared:
    declaring = draft.find_eligible(draft.command[options.NAME], lambda combatant: combatant.fighting)
    if (spread := draft.command.get(options.SPREAD)) and draft.command.get(options.TARGET):
        raise Invalid(_("Give either a target or spread=yes."))
    dealer = Dealer(draft.fight, declaring) if spread else None
    for combatant in declaring:
        if not combatant.fighting:
            draft.forbid(order.hindrance_reason(combatant, "out"))
        declaration = _new_declaration(draft, combatant)
        if dealer:
            declaration = dealer.aimed(combatant, declaration)
        changed = evolve(declaration, target="") != evolve(combatant.declaration, target="")
        if changed and not _only_draws(combatant, declaration):
            _note_late_change(draft, combatant)
        if _is_other_action(combatant.declaration, declaration):
            turns.drop_chosen_parry(draft, combatant)
        if declaration.spell != combatant.declaration.spell and combatant.prepared:
            draft.apply(Set(combatant.id, prepared=0))
        draft.apply(Set(combatant.id, declaration=declaration, reason="" if combatant.reason else None))
        draft.set_turn(
            combatant.id,
            declared=True,
            newcomer=False,
            resumes=(combatant.turn.resumes or combatant.declaration)
            if declaration.action in HANDLING
            else None,
            lost_target=combatant.turn.lost_target and not declaration.target,
        )
        intents.declare_intent(draft, combatant)
        turns.keep_turn(draft, combatant)
        _face_foes(draft, combatant)
    return Declared(tuple(combatant.id for combatant in declaring))


def _only_draws(combatant: Combatant, new: Declaration) -> bool:
    """Tell whether the combatant just draws another weapon for one that it cannot use, which is free."""
    lost = not all(weapon.usable for weapon in combatant.declared_weapons)
    return lost and new.action == combatant.declaration.action and new.action in ("melee", "missile")


def _is_other_action(old: Declaration, new: Declaration) -> bool:
    return (old.action, old.weapons, old.spell) != (new.action, new.weapons, new.spell)


def _face_foes(draft: Draft, before: Combatant) -> None:
    """Turn the combatant on its target in melee, and on a foe to whom its parry has followed the target."""
    after = draft.fight[before.id]
    opponents.face_target(draft, after)
    for parry in after.parries:
        foe_id = parries.parried_foe(draft.fight, after, parry)
        if foe_id and foe_id != parries.parried_foe(draft.fight, before, parry):
            opponents.turn_on(draft, after.id, foe_id)


def _new_declaration(draft: Draft, combatant: Combatant) -> Declaration:
    """Return the declaration that the command gives. What it leaves out carries over from the old one."""
    command, old = draft.command, combatant.declaration
    action = command.value(
        options.ACTION, "move" if command.get(options.WILL_FLEE) or options.TO in command else old.action
    )
    if options.USED_ITEM in command and command.value(options.ACTION, "use") != "use":
        raise Invalid(_("An item goes with the action “use”."))
    if action == "use" or options.USED_ITEM in command:
        return in_hand.use_declaration(draft, combatant)
    if action == "pickup":
        return in_hand.pick_up_declaration(draft, combatant)
    if old.action in HANDLING:
        old = combatant.turn.resumes or Declaration()
        combatant = evolve(combatant, declaration=old)
    if command.get(options.WILL_FLEE) and action != "move":
        raise Invalid(_("Leaving a melee goes with the action “move”."))
    declaration = old if action == old.action else Declaration(action, old.target)
    if options.TARGET in command:
        declaration = evolve(declaration, target=_target(draft, combatant, action))
    if action in CASTING:
        declaration = _with_spell(draft, combatant, declaration)
    elif any(option in command for option in (options.SPELL, options.STARS, options.SPELL_KIND)):
        raise Invalid(_("A spell and its stars go with the action “spell”."))
    declaration = evolve(declaration, weapons=_weapons(draft, combatant, declaration))
    if action in CASTING and options.WEAPON in command and options.SPELL not in command:
        declaration = _with_weapons_spell(combatant, declaration)
    if combatant.reason and _is_other_action(old, declaration):
        declaration = evolve(declaration, attacks=1)  # tactics chose the number for the old weapon
    if options.TARGET not in command and not _keeps_target(draft.fight, combatant, declaration):
        declaration = evolve(declaration, target="")
    declaration = _with_destination(draft, combatant, declaration)
    return _with_attacks(draft, combatant, intents.with_first_target(draft, declaration))


def _with_destination(draft: Draft, combatant: Combatant, declaration: Declaration) -> Declaration:
    """Return the declaration with where its move goes, and how fast."""
    command = draft.command
    if declaration.action != "move":
        if command.given((options.TO, options.PACE)):
            raise Invalid(_("A destination and a pace go with the action “move”."))
        return declaration
    if options.TO in command:
        target, place = moves.destination(draft, combatant)
        declaration = evolve(declaration, target=target, place=place, pace=None)
    elif options.TARGET in command:
        declaration = evolve(declaration, place=None)
    pace = moves.pace_of(draft, command.get(options.PACE))
    return evolve(declaration, pace=pace.pace) if pace else declaration


def _keeps_target(fight: Fight, combatant: Combatant, new: Declaration) -> bool:
    """Tell whether the old target carries over. A foe is not healed, and a patient is not attacked."""
    old = combatant.declaration
    if not old.target:
        return True
    target = fight[old.target]
    if new.action not in CASTING:
        return not (old.action in CASTING and targeting.friends(combatant, target))
    if (new.spell, new.weapons) == (old.spell, old.weapons):
        return True
    improvised = Spell(new.spell, kind=new.kind, weapon=new.weapons[0] if new.weapons else "")
    return targeting.suits(fight, combatant, combatant.sheet.spell(new.spell) or improvised, target)


def _target(draft: Draft, combatant: Combatant, action: Action) -> str:
    name = draft.command[options.TARGET]
    if name in ("", "-"):
        return ""
    target = draft.find_combatant(name)
    if not (draft.fight.arrived(target) and targeting.stays_target(combatant, action, target)):
        draft.forbid(order.absence_reason(target))
    if target.id == combatant.id and action not in CASTING:
        raise Invalid(_("{who} cannot attack itself. Name another target.", who=combatant.name))
    return target.id


def _with_spell(draft: Draft, combatant: Combatant, declaration: Declaration) -> Declaration:
    """Return the declaration with the command's spell, which need not be on the sheet."""
    command = draft.command
    if options.SPELL in command:
        spell = find_spell(combatant.sheet, command[options.SPELL]) or Spell(command[options.SPELL])
        check_affordable(draft, combatant, spell)
        action, declaration = declaration.action, spell_declaration(spell, declaration.target)
        if spell not in combatant.sheet.spells:
            declaration = evolve(declaration, action=action)
    return evolve(
        declaration,
        stars=command.value(options.STARS, declaration.stars),
        kind=command.value(options.SPELL_KIND, declaration.kind),
    )


def _with_weapons_spell(combatant: Combatant, declaration: Declaration) -> Declaration:
    """Return the declaration with the spell to which its weapon belongs, if there is one."""
    weapon = evolve(combatant, declaration=declaration).weapon
    spell = spell_using(combatant, weapon) if weapon else None
    if spell is None or spell.name == declaration.spell:
        return declaration
    return spell_declaration(spell, declaration.target)


def _weapons(draft: Draft, combatant: Combatant, declaration: Declaration) -> tuple[str, ...]:
    """Return the ids of the weapons: those named, or those declared before, or the first that fits."""
    fitting = weapons_for(combatant.sheet, declaration.action)
    if names := draft.command.get(options.WEAPON):
        missing = _("{who} has no weapon called “{name}”.", who=combatant.name, name="{name}")
        weapons = find_all(names, combatant.sheet.weapons, lambda weapon: weapon.name, missing)
        for weapon in weapons:
            in_hand.check_usable(draft, combatant, weapon)
            if weapon not in fitting and declaration.action not in ("hold", "move"):
                draft.forbid(_("The {weapon} cannot be used for that action.", weapon=weapon.name))
        return tuple(weapon.id for weapon in weapons)
    if declaration.weapons or declaration.action not in ("melee", "missile"):
        return declaration.weapons
    if not fitting:
        draft.forbid(_("{who} has no weapon for that action.", who=combatant.name))
    usable = [weapon for weapon in fitting if weapon.usable]
    return tuple(weapon.id for weapon in (usable or fitting or combatant.sheet.weapons)[:1])


def _with_attacks(draft: Draft, combatant: Combatant, declaration: Declaration) -> Declaration:
    """Return the declaration with the command's number of attacks and split of the OB."""
    command, rules = draft.command, draft.fight.rules.several_attacks
    if options.SPLIT not in command and options.ATTACKS not in command:
        return declaration
    split = command.value(options.SPLIT, ())
    attacks = command.value(options.ATTACKS, len(split))
    if split and attacks != len(split):
        raise Invalid(
            _(
                "The split needs a share for each attack: {attacks}, and not {shares}.",
                shares=len(split),
                attacks=attacks,
            )
        )
    if attacks > 1 and declaration.action != "melee":
        draft.forbid(_("Several attacks are for melee only."))
    if attacks > rules.most:
        draft.forbid(
            ngettext("Nobody makes more than {n} attack.", "Nobody makes more than {n} attacks.", rules.most)
        )
    declaration = evolve(declaration, attacks=attacks, split=split)
    if split:
        _check_split(draft, evolve(combatant, declaration=declaration))
    return declaration


def _check_split(draft: Draft, combatant: Combatant) -> None:
    """Refuse a split of the OB that the rules forbid. It may add up to the OB with or without penalties."""
    rules, split = draft.fight.rules.several_attacks, combatant.declaration.split
    if not rules.free_split:
        draft.forbid(_("In these rules the OB is divided evenly. Give the number of attacks."))
    if min(split) < rules.least_share:
        draft.forbid(_("Each attack needs an OB of at least {least}.", least=rules.least_share))
    ob = total(parries.ob_after_parrying(draft.fight, combatant, combatant.weapon)) if combatant.weapon else 0
    unhurt = ob - total(condition_modifiers(draft.fight, combatant))
    if sum(split) not in (ob, unhurt):
        draft.forbid(_("The shares must add up to {who}'s OB of {ob}.", who=combatant.name, ob=ob))


def _note_late_change(draft: Draft, combatant: Combatant) -> None:
    """Record a change made after the declaration phase. It has a penalty unless it is a correction."""
    if draft.fight.step == DECLARATION or combatant.turn.newcomer:
        return
    if draft.command.get(options.FREE):
        draft.remark("correction")
    else:
        draft.remark("late")
        draft.set_turn(combatant.id, changed_from=combatant.turn.changed_from or combatant.declaration.action)


@handles(verbs.PARRY)
def parry(draft: Draft) -> Parried:
    command, foe = draft.command, draft.id_of(options.AGAINST)
    points, weapon = command[options.POINTS], ""
    parrying = draft.find_eligible(
        command[options.NAME], lambda combatant: not points or parries.can_parry(combatant)
    )
    for combatant in parrying:
        if foe == combatant.id:
            raise Invalid(_("{who} cannot parry itself. Name a foe.", who=combatant.name))
        if options.FOES_WEAPON in command:
            own_foe = parries.parried_foe(draft.fight, combatant, parries.MAIN_PARRY)
            if not (foe := foe or (own_foe if len(parrying) == 1 else "")):
                raise Invalid(_("Name the foe whose weapon that is, with against=."))
            weapon = find_weapon(draft.fight[foe], command[options.FOES_WEAPON]).id
        _set_parry(draft, combatant, Parry(points, foe, weapon))
    event = Parried(
        tuple(combatant.id for combatant in parrying),
        points,
        foe,
        weapon,
        command.value(options.SLIDE, False),
    )
    last = draft.history.records[-1] if draft.history.records else None
    if event.slid and last and last.seat == draft.seat.name and isinstance(last.event, Parried):
        return evolve(event, continues=evolve(last.event, points=event.points, continues=False) == event)
    return event


def _set_parry(draft: Draft, combatant: Combatant, new: Parry) -> None:
    """Set a parry in place of those that cover the same attacks. One of 0 points just removes them."""
    replaced = [old for old in combatant.parries if parries.same_parry(draft.fight, combatant, old, new)]
    other_points = sum(old.points for old in combatant.parries if old not in replaced)
    old_points = sum(old.points for old in replaced)
    if new.points > old_points:
        _check_parry(draft, combatant, new, other_points)
    if other_points + new.points > parries.parry_limit(draft.fight, combatant):
        new = evolve(new, forced=new.points > old_points or any(old.forced for old in replaced))
    if new.points != old_points:
        _note_late_change(draft, combatant)
    if replaced:
        updated = [new if old == replaced[0] else old for old in combatant.parries if old not in replaced[1:]]
    else:
        updated = [*combatant.parries, new]
    draft.apply(Set(combatant.id, parries=tuple(parry for parry in updated if parry.points)))
    if new.points and (foe_id := parries.parried_foe(draft.fight, combatant, new)):
        opponents.turn_on(draft, combatant.id, foe_id)
    if combatant.auto_parry:
        draft.apply(Set(combatant.id, auto_parry=False))
        draft.set_turn(combatant.id, keeps_parry=True)
    if draft.seat.role == "player":
        draft.set_turn(combatant.id, declared=True)


def _check_parry(draft: Draft, combatant: Combatant, new: Parry, other_points: int) -> None:
    fight, split = draft.fight, combatant.declaration.split
    if not parries.can_parry(combatant):
        draft.forbid(_("{who} cannot parry now.", who=combatant.name))
    if new.against and not fight[new.against].fighting:
        draft.forbid(order.hindrance_reason(fight[new.against], "out"))
    if other_points + new.points > (most := parries.parry_limit(fight, combatant)):
        draft.forbid(
            _(
                "{who} can parry with at most {left} here.",
                who=combatant.name,
                left=max(0, most - other_points),
            )
        )
    if split and combatant.weapon:
        least, left = fight.rules.several_attacks.least_share, combatant.weapon.ob - other_points - new.points
        if left * min(split) // sum(split) < least:
            draft.forbid(_("Each attack needs an OB of at least {least}.", least=least))


@handles(verbs.INITIATIVE)
def initiative(draft: Draft) -> InitiativeSet:
    has, named = draft.command[options.HAS], draft.find_all(draft.command[options.NAME])
    for combatant in named:
        draft.apply(Set(combatant.id, initiative=has))
        turns.keep_turn(draft, combatant)
    return InitiativeSet(tuple(combatant.id for combatant in named), has)
