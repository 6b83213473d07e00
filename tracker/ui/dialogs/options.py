"""The resolver's options: one key each, and on offer only where they can apply."""

from typing import Any, NamedTuple

from tracker.base.language import N_
from tracker.fight import keys as k
from tracker.fight import tactics, verbs
from tracker.fight.commands import Key
from tracker.fight.naming import matches
from tracker.fight.stroke import Stroke
from tracker.ui.dialogs.resolution import Resolution


class Option(NamedTuple):
    """Without a letter it is only in the list of all."""

    letter: str
    label: str
    keys: tuple[Key[Any], ...]


LESSER = Option("l", N_("Lesser result"), (k.SEVERITY, k.LINE, k.LOCATION))

_MODIFIER = Option("m", N_("Modifier"), (k.MOD,))
_OPTIONS = {
    "attack": (
        Option("t", N_("Target"), (k.TARGET,)),
        Option("w", N_("Weapon"), (k.WEAPON,)),
        _MODIFIER,
        Option("p", N_("Position"), (k.POSITION,)),
        Option("s", N_("Surprise"), (k.SURPRISE,)),
        Option("c", N_("Cover"), (k.COVER,)),
        Option("r", N_("Range"), (k.RANGE,)),
        Option("d", N_("Close in"), (k.DISTANCE, k.PACE, k.MANOEUVRE)),
        Option("i", N_("Into melee"), (k.TUMULT, k.STRAY, k.PARTNERS, k.PARTNER_DB, k.METHOD)),
        Option("a", N_("Aim"), (k.AIM,)),
        Option("b", N_("Ambush"), (k.AMBUSH,)),
        Option("u", N_("Subdue"), (k.SUBDUE,)),
        LESSER,
        Option("k", N_("Push back"), (k.PUSH, k.INSIGHT)),
        Option("o", N_("OB modifiers"), (k.WITH,)),
        Option("v", N_("DB modifiers"), (k.DESPITE,)),
    ),
    "cast": (
        Option("t", N_("Targets"), (k.TARGETS, k.CENTRE)),
        _MODIFIER,
        Option("f", N_("Fails"), (k.FAILS,)),
    ),
    "morale": (
        _MODIFIER,
        Option("c", N_("Cornered"), (k.CORNERED,)),
        Option("p", N_("Outpaced"), (k.OUTPACED,)),
        Option("n", N_("No quarter"), (k.QUARTER,)),
        Option("o", N_("Outcome"), (k.OUTCOME,)),
    ),
    "move": (Option("s", N_("Manoeuvre roll"), (k.SKILL, k.MOD)),),
    "resist": (_MODIFIER,),
}


def options_for(resolution: Resolution) -> list[Option]:
    """Those with a letter first, then one for each other key. What was given can always be taken away."""
    command = resolution.command
    barred = {key for key in _barred(resolution) if key not in command}
    lettered = _OPTIONS.get(command.verb.name, ())
    covered = {key for each in lettered if each is not LESSER for key in each.keys}
    others = [Option("", key.label, (key,)) for key in command.verb.keys if key not in covered]
    offered = [
        each._replace(keys=tuple(key for key in each.keys if key not in barred))
        for each in (*lettered, *others)
        if each.keys[0] not in barred
    ]
    softens = any(each.softened for blow in resolution.draft.blows for each in blow.criticals)
    return [each for each in offered if softens or each.label != LESSER.label]


def _barred(resolution: Resolution) -> set[Key[Any]]:
    if resolution.command.verb is not verbs.ATTACK or not resolution.draft.blows:
        return set()
    fight, blow = resolution.before, resolution.draft.blows[-1]
    one = fight[blow.attacker]
    weapons = matches(blow.weapon, one.sheet.weapons, lambda each: each.name)
    barred = set(tactics.obstacles(fight, Stroke(one, fight[blow.target], weapons[0])) if weapons else ())
    if not any(each.cell.severity for each in blow.readings):
        barred |= {k.PUSH, k.INSIGHT, k.RESIST, k.SEVERITY, k.LINE, k.LOCATION}
    if not blow.stray:
        barred |= {k.PICK, k.SECOND, k.DIVERT}
    if len(one.sheet.weapons) < 2:
        barred.add(k.WEAPON)
    if len(fight.rules.shooting_into_melee.methods) < 2:
        barred.add(k.METHOD)
    return barred
