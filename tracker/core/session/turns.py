"""What comes next in a fight, which is what `space` does on the GM's screen."""

from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from tracker.core.commands import options, verbs
from tracker.core.commands.command import Command, Option
from tracker.core.engine.players import wants_target
from tracker.core.engine.round import intents
from tracker.core.engine.tactics.acting import morale_due, next_command
from tracker.core.engine.tactics.spells import castable
from tracker.core.fight.order import Slot, waiting
from tracker.core.fight.sheet import Spell
from tracker.core.fight.sides import is_decided
from tracker.core.fight.state import Combatant, Fight
from tracker.core.fight.targeting import offered_target
from tracker.core.tables.builtin.registry import weapon_defaults

# What a spell needs that is not on the caster's sheet. The resolver offers the other options.
IMPROVISED_SPELL: tuple[Option[Any], ...] = (
    *(options.TARGETS, options.LEVEL, options.POWER, options.RESISTIBLE, options.CAUSES),
    *(options.ROUNDS, options.INFLICTS, options.HEALS, options.WEAPON),
)


class Apply(NamedTuple):
    """The command needs no dice, and can be applied as it is."""

    command: Command


class Resolve(NamedTuple):
    """The command goes through the resolver. With `rolling`, the tracker rolls without being asked."""

    command: Command
    rolling: bool = False


class ChooseSpell(NamedTuple):
    """The caster has declared no particular spell."""

    caster: Combatant


class AimSpell(NamedTuple):
    """The `cast` command goes through the resolver once the GM has confirmed or given these options."""

    command: Command
    ask: tuple[Option[Any], ...]


NextThing = Apply | Resolve | ChooseSpell | AimSpell


def next_thing(fight: Fight, connected: Collection[str] = ()) -> NextThing:
    """Return the next waiting action, a player's who has sent dice first, or else the end of the step.

    `connected` has the ids of those whose players have a seat.
    """
    if check := due_check(fight):
        return check
    slots = waiting(fight)
    if sent_dice := next((slot for slot in slots if slot.combatant.turn.offered), None):
        return take_turn(fight, sent_dice)
    if command := next_command(fight, slots):
        return Apply(command) if command.verb is verbs.PASS else Resolve(command, rolling=True)
    if slots:
        return take_turn(fight, slots[0], connected)
    return Apply(verbs.END() if is_over(fight) else verbs.NEXT())


def is_over(fight: Fight) -> bool:
    """Tell whether only the end is left to do. A GM who plays every side ends the fight by hand."""
    return bool(fight.setup.auto) and not fight.ended and is_decided(fight)


def due_check(fight: Fight) -> Apply | Resolve | None:
    """Return the morale check that is due for a side which plays itself. Its die needs no dialog."""
    if fight.ended or not (check := morale_due(fight)):
        return None
    return Resolve(check) if check[options.CHECKER] in fight.setup.own_dice else Apply(check)


def take_turn(fight: Fight, slot: Slot, connected: Collection[str] = ()) -> NextThing:
    """Return what resolves the slot's action."""
    actor, declared = slot.combatant, slot.combatant.declaration
    if command := intents.command_for(fight, slot):
        return Resolve(command)
    spell = actor.sheet.spell(declared.spell)
    if declared.spell and (spell is None or castable(actor, spell)):
        casting = cast_spell(fight, actor, declared.spell)
        if spell and isinstance(casting, AimSpell) and (actor.id in connected or actor.turn.offered):
            return _as_its_player_aims(fight, actor, spell, casting)
        return casting
    if declared.weapons and actor.turn.offered:  # its player has rolled for the bolt
        return Resolve(verbs.ATTACK(name=actor.name))
    if actor.sheet.spells or not declared.weapons:
        return ChooseSpell(actor)
    return Resolve(verbs.ATTACK(name=actor.name))


def _as_its_player_aims(fight: Fight, caster: Combatant, spell: Spell, aiming: AimSpell) -> NextThing:
    """Return the casting at the declared targets, which the GM need not confirm. The first is the centre."""
    if not (targets := intents.spell_targets(fight, caster, spell)):
        return aiming if wants_target(caster) else Resolve(aiming.command.but(targets=None))
    return Resolve(aiming.command.but(centre=targets[0].name if options.CENTRE in aiming.ask else None))


def spells_to_choose(caster: Combatant) -> list[tuple[Spell, bool]]:
    """Return each spell with whether it can be cast now. Those that can come first, the declared ahead."""
    spells = [(spell, castable(caster, spell)) for spell in caster.sheet.spells]
    return sorted(spells, key=lambda pair: (not pair[1], pair[0].name != caster.declaration.spell))


def possible_intents(fight: Fight, combatant: Combatant, offered: Iterable[Option[Any]]) -> list[Option[Any]]:
    """Return those of the offered options of `declare` that go with the combatant's action."""
    barred = intents.barred_intents(fight, combatant)
    return [option for option in offered if option not in barred]


def cast_spell(fight: Fight, caster: Combatant, name: str) -> Apply | Resolve | AimSpell:
    """Return how the caster goes about this spell. One that takes rounds to prepare is declared first."""
    spell = caster.sheet.spell(name)
    if spell and spell.prepare and caster.declaration.spell != name:
        return Apply(verbs.DECLARE(name=caster.name, action="spell", spell=name))
    command = verbs.CAST(name=caster.name, spell=name)
    if targets := intents.spell_targets(fight, caster, spell, name):
        command = command.but(targets=",".join(target.name for target in targets))
    elif spell and (likeliest := offered_target(fight, caster, spell)):
        command = command.but(targets=likeliest.name)
    if spell is None:
        return AimSpell(command, IMPROVISED_SPELL)
    if (weapon := caster.sheet.weapon(spell.weapon)) is None:
        return AimSpell(command, (options.TARGETS,))
    defaults = weapon_defaults(weapon.table)
    if not (defaults and defaults.single_target):
        return AimSpell(command, (options.TARGETS, options.CENTRE))
    return Resolve(command) if targets else AimSpell(command, (options.TARGETS,))
