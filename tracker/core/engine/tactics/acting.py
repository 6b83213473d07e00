"""The commands with which those who play themselves take their turns."""

from collections.abc import Sequence

from tracker.core.commands import verbs
from tracker.core.commands.command import Command
from tracker.core.engine.round import intents
from tracker.core.engine.spell_costs import spell_using
from tracker.core.engine.tactics import spells
from tracker.core.engine.tactics.field import caught
from tracker.core.engine.tactics.kinds import covers_area, declared_weapons_reach, good_range
from tracker.core.fight import order, places, side_morale
from tracker.core.fight.order import FREE, Slot
from tracker.core.fight.state import Combatant, Fight
from tracker.core.fight.targeting import within_reach
from tracker.core.rules import movement

_VOLLEY = verbs.VOLLEY()
_MIDDLING_ROLL = 50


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
    if actor.reason == "closes" and slot.name != FREE and slot.target:
        return _approach(fight, actor, fight[slot.target])
    if command := intents.command_for(fight, slot):
        return command
    weapon = next(iter(actor.declared_weapons), None)
    if spell := actor.sheet.spell(actor.declaration.spell):
        command = verbs.CAST(name=actor.name, spell=spell.name)
    elif weapon and covers_area(weapon) and not spell_using(actor, weapon):
        command = verbs.CAST(name=actor.name, spell=weapon.name, weapon=weapon.name, points=0)
    else:
        return verbs.ATTACK(name=actor.name) if weapon else None
    if weapon and covers_area(weapon) and not actor.turn.intent.targets:
        foes = caught(fight, actor.sheet.side, fight[slot.target])
        return command.but(targets=",".join(foe.name for foe in foes), centre=foes[0].name)
    return command


def _is_possible(fight: Fight, slot: Slot) -> bool:
    actor = slot.combatant
    if slot.name == FREE or actor.declaration.action == "pickup":
        return True
    if actor.declaration.action == "move":
        return actor.reason != "closes" or bool(slot.target and places.distance(actor, fight[slot.target]))
    if item := actor.sheet.item(actor.declaration.item):
        target = fight[actor.declaration.target or actor.id]
        return bool(item.count) and within_reach(target) and not places.distance(actor, target)
    if not spells.can_cast_as_declared(actor):
        return False
    if not slot.target or not (actor.declaration.spell or actor.weapon):
        return False
    target = fight[slot.target]
    if actor.reason == "strengthens" and (spell := actor.sheet.spell(actor.declaration.spell)):
        return target.fighting and not spells.is_under(target, spell)
    return actor.declaration.action == "melee" or declared_weapons_reach(fight, actor, target)


def _approach(fight: Fight, actor: Combatant, foe: Combatant) -> Command:
    """Go up to the foe, or with a weapon that shoots only until the foe is at a good range."""
    feet, gap = places.distance(actor, foe), good_range(actor.weapon) if actor.weapon else 0
    if not 0 < gap < feet:
        return verbs.MOVE(name=actor.name, to=foe.name, pace=_pace(fight, actor, feet))
    place = foe.away + (gap if actor.away > foe.away else -gap)
    return verbs.MOVE(name=actor.name, to=place, pace=_pace(fight, actor, feet - gap))


def _pace(fight: Fight, runner: Combatant, feet: int) -> str:
    """Return the slowest pace that gets there on a middling roll, or the fastest without a likely fall."""
    rules = fight.rules.manoeuvres
    paces = sorted(fight.rules.closing_in.paces, key=lambda pace: pace.pace)
    chosen = paces[0]
    for pace in paces:
        bonus = places.run_bonus(fight, runner, pace.pace)
        runs = pace.pace > movement.WALK
        if runs and bonus < 0:
            break
        chosen = pace
        result = movement.manoeuvre_result(rules, _MIDDLING_ROLL + bonus) if runs else movement.FULL_MANOEUVRE
        if movement.reach(pace, runner.sheet.move, result) >= feet:
            break
    return f"{chosen.pace:g}"


def morale_due(fight: Fight) -> Command | None:
    """Return the morale check that is due for a side which plays itself, if there is one."""
    for side, members in side_morale.members_by_side(fight).items():
        if side in fight.setup.auto and side_morale.alarms_due(fight, members):
            return verbs.MORALE(name=side_morale.who_checks(side_morale.morale_by_side(fight)[side]))
    return None
