"""The commands with which those who play themselves take their turns."""

from collections.abc import Sequence

from tracker.core.commands import verbs
from tracker.core.commands.command import Command
from tracker.core.engine.round import intents
from tracker.core.engine.tactics import spells
from tracker.core.engine.tactics.field import Field
from tracker.core.engine.tactics.kinds import declared_weapons_reach, reaches
from tracker.core.fight import order, side_morale
from tracker.core.fight.order import FREE, Slot
from tracker.core.fight.sheet import Spell
from tracker.core.fight.state import Combatant, Fight
from tracker.core.tables.builtin.registry import weapon_defaults

_VOLLEY = verbs.VOLLEY()


def next_command(fight: Fight, waiting: Sequence[Slot]) -> Command | None:
    """Return the command for the next of these waiting actions that the tracker plays, if there is one.

    All plain attacks go together, as one volley. An action that has lost its point is passed.
    """
    played = [slot for slot in waiting if fight.plays_itself(slot.combatant)]
    if not played:
        return None
    if useless := next((slot for slot in played if not _is_possible(fight, slot)), None):
        return verbs.PASS(name=useless.combatant.name)
    if any(order.volley_slots(fight, played)):
        return _VOLLEY
    slot = played[0]
    actor = slot.combatant
    if command := intents.command_for(fight, slot):
        return command
    if spell := actor.sheet.spell(actor.declaration.spell):
        return _casting(fight, actor, spell, fight[slot.target])
    return verbs.ATTACK(name=actor.name) if actor.declaration.weapons else None


def _is_possible(fight: Fight, slot: Slot) -> bool:
    actor = slot.combatant
    if slot.name == FREE or actor.declaration.action == "move":
        return True
    if not spells.can_cast_as_declared(actor):
        return False
    if not slot.target or not (actor.declaration.spell or actor.weapon):
        return False
    return declared_weapons_reach(actor, fight[slot.target])


def _casting(fight: Fight, caster: Combatant, spell: Spell, target: Combatant) -> Command:
    """With no map, a ball catches the declared foes, or the ruleset's number."""
    command = verbs.CAST(name=caster.name, spell=spell.name)
    weapon = caster.sheet.weapon(spell.weapon)
    defaults = weapon_defaults(weapon.table) if weapon else None
    if weapon is None or defaults is None or defaults.single_target or caster.turn.intent.targets:
        return command
    foes = Field(fight, ()).foes(caster.sheet.side)
    others = [foe for foe in foes if foe is not target and reaches(caster, weapon, foe)]
    caught = [target, *others][: fight.rules.auto.ball_targets]
    return command.but(targets=",".join(foe.name for foe in caught), centre=target.name)


def morale_due(fight: Fight) -> Command | None:
    """Return the morale check that is due for a side which plays itself, if there is one."""
    for side, members in side_morale.members_by_side(fight).items():
        if side in fight.setup.auto and side_morale.alarms_due(fight, members):
            return verbs.MORALE(name=side_morale.who_checks(side_morale.morale_by_side(fight)[side]))
    return None
