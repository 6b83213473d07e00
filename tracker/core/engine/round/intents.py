"""What can be declared beside an action: a spell's targets, aiming, subduing, pushing back and fleeing."""

from typing import Any

from attrs import evolve

from tracker.core.base.errors import Invalid
from tracker.core.base.language import _
from tracker.core.commands import options, verbs
from tracker.core.commands.command import Command, Option
from tracker.core.engine.attack.sequence import ANY_FOE, next_attack
from tracker.core.engine.attack.situation import inapplicable_options
from tracker.core.engine.draft import Draft
from tracker.core.fight import order, places
from tracker.core.fight.melee import melee_foes
from tracker.core.fight.sheet import Spell
from tracker.core.fight.state import NO_INTENT, Combatant, Declaration, Fight, Intent
from tracker.core.fight.targeting import CASTING, within_reach

_OF_AN_ATTACK: dict[Option[Any], Option[Any]] = {
    options.AIM: options.AIM,
    options.SUBDUE: options.SUBDUE,
    options.WILL_PUSH: options.PUSH,
}


def barred_intents(fight: Fight, combatant: Combatant) -> dict[Option[Any], str]:
    """Return the options of `declare` that do not go with the combatant's action, each with the reason."""
    action = combatant.declaration.action
    barred: dict[Option[Any], str] = {}
    if action not in CASTING:
        barred[options.TARGETS] = _("Several targets are for a spell.")
    upcoming = next_attack(fight, combatant, ANY_FOE) if action in ("melee", "missile") else None
    if upcoming is None:
        return barred | dict.fromkeys(_OF_AN_ATTACK, _("That goes with a blow or a shot."))
    reasons = inapplicable_options(fight, upcoming.attack)
    return barred | {declared: reasons[own] for declared, own in _OF_AN_ATTACK.items() if own in reasons}


def declare_intent(draft: Draft, before: Combatant) -> None:
    """Set the intent that the command gives. Of the old one, what still fits the declaration stays."""
    command, combatant = draft.command, draft.fight[before.id]
    if before.turn.intent == NO_INTENT and not command.given(options.INTENT):
        return
    barred = barred_intents(draft.fight, combatant)
    for option in command.given(barred):
        if command[option] not in (0, False, "-"):
            raise Invalid(barred[option])
    old, new = before.turn.intent, combatant.declaration
    values = {
        option.name: command.value(option, getattr(old, option.name))
        for option in _OF_AN_ATTACK
        if option not in barred
    }
    flees = command.value(options.WILL_FLEE, old.flee) and new.action == "move"
    targets = _named_targets(draft) if options.TARGETS in command else _kept_targets(before, new)
    draft.set_turn(before.id, intent=Intent(targets if len(targets) > 1 else (), flee=flees, **values))


def with_first_target(draft: Draft, declaration: Declaration) -> Declaration:
    """Return the declaration with the first of the command's several targets as its own."""
    if options.TARGETS not in draft.command:
        return declaration
    return evolve(declaration, target=next(iter(_named_targets(draft)), ""))


def _named_targets(draft: Draft) -> tuple[str, ...]:
    names = draft.command[options.TARGETS]
    return (
        ()
        if names in ("", "-")
        else tuple(combatant.id for combatant in draft.find_eligible(names, draft.fight.engaged))
    )


def _kept_targets(before: Combatant, new: Declaration) -> tuple[str, ...]:
    old = before.declaration
    return before.turn.intent.targets if (old.spell, old.target) == (new.spell, new.target) else ()


def spell_targets(fight: Fight, caster: Combatant, spell: Spell | None, name: str = "") -> list[Combatant]:
    """Return all who are left of those declared for this spell, or else the current target if it suits.

    `name` is that of a spell which is not on the sheet.
    """
    if (spell.name if spell else name) == caster.declaration.spell:
        declared = (fight[who] for who in caster.turn.intent.targets)
        if several := list(filter(within_reach, declared)):
            return several
    target_id = order.spell_target(fight, caster, spell)
    return [fight[target_id]] if target_id else []


def command_for(fight: Fight, slot: order.Slot) -> Command | None:
    """Return the command that carries out a slot's action, or None if that is casting a spell.

    One whose target is beyond the reach of a blow moves towards it.
    """
    actor = slot.combatant
    if slot.name == order.FREE:
        return verbs.ATTACK(name=actor.name, target=fight[slot.target].name)
    if (
        actor.declaration.action == "melee"
        and slot.target
        and not places.closing(fight, actor, fight[slot.target]).reaches
    ):
        return verbs.MOVE(name=actor.name, to=fight[slot.target].name)
    if actor.declaration.action == "use":
        target = fight[actor.declaration.target or actor.id]
        return verbs.USE(name=actor.name, item=actor.declaration.item, target=target.name)
    if actor.declaration.action == "pickup":
        return verbs.PICK_UP(name=actor.name)
    if actor.declaration.action != "move":
        return None if actor.declaration.action in CASTING else verbs.ATTACK(name=actor.name)
    flees = actor.turn.intent.flee and not actor.turn.running and melee_foes(fight, actor)
    return (verbs.FLEE if flees else verbs.MOVE)(name=actor.name)
