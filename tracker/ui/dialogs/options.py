"""The resolver's options: one key each, and on offer only where they can apply."""

from typing import Any, NamedTuple

from tracker.base.language import N_
from tracker.commands import options as k
from tracker.commands import verbs
from tracker.commands.names import matches
from tracker.commands.parser import Option as Key
from tracker.engine.attack import situation
from tracker.engine.attack.setup import AttackSetup
from tracker.rules.subduing import can_soften
from tracker.ui.dialogs.resolution import Resolution


class Option(NamedTuple):
    """Without a letter it is only in the list of all. `topic` is the rule that its form explains."""

    letter: str
    label: str
    keys: tuple[Key[Any], ...]
    topic: str = ""


LESSER = Option("l", N_("Lesser result"), (k.SEVERITY, k.LINE, k.LOCATION), "subdue")

# The resolver asks for these as they come up, and their rows overrule them.
ASKED: tuple[Key[Any], ...] = (
    k.ROLL,
    k.CRIT,
    k.RESIST,
    k.RESULT,
    k.EFFECT,
    k.PICK,
    k.SECOND,
    k.DIVERT,
    k.FORCE,
)

_MODIFIER = Option("m", N_("Modifier"), (k.MOD,))
_COVER = Option("c", N_("Cover"), (k.COVER,), "cover")
_RANGE = Option("r", N_("Range"), (k.RANGE,), "range")
_OPTIONS = {
    "attack": (
        Option("t", N_("Target"), (k.TARGET,)),
        Option("w", N_("Weapon"), (k.WEAPON,)),
        _MODIFIER,
        Option("p", N_("Position"), (k.POSITION,)),
        Option("s", N_("Surprise"), (k.SURPRISE,)),
        _COVER,
        _RANGE,
        Option("d", N_("Close in"), (k.DISTANCE, k.PACE, k.MANOEUVRE), "closing"),
        Option("i", N_("Into melee"), (k.TUMULT, k.STRAY, k.PARTNERS, k.PARTNER_DB, k.METHOD), "tumult"),
        Option("a", N_("Aim"), (k.AIM,), "aim"),
        Option("b", N_("Ambush"), (k.AMBUSH,), "ambush"),
        Option("u", N_("Subdue"), (k.SUBDUE,)),
        LESSER,
        Option("k", N_("Push back"), (k.PUSH, k.INSIGHT), "push"),
        Option("o", N_("OB modifiers"), (k.WITH,)),
        Option("v", N_("DB modifiers"), (k.DESPITE,)),
    ),
    "cast": (
        Option("t", N_("Targets"), (k.TARGETS, k.CENTRE)),
        _MODIFIER,
        _COVER,
        _RANGE,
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
    "conflict": (Option("s", N_("Stress critical"), (k.STRESS, k.STRESSED, k.PREEMPT), "conflict"),),
}


def options_for(resolution: Resolution) -> list[Option]:
    """Those with a letter first, then one for each other key. What was given can always be taken away."""
    command = resolution.command
    barred = {key for key in (*ASKED, *_obstacles(resolution), *_pointless(resolution)) if key not in command}
    lettered = [
        each for each in _OPTIONS.get(command.verb.name, ()) if each != LESSER or _softens(resolution)
    ]
    covered = {key for each in lettered for key in each.keys}
    others = [Option("", key.label, (key,)) for key in command.verb.keys if key not in covered]
    return [
        each._replace(keys=tuple(key for key in each.keys if key not in barred))
        for each in (*lettered, *others)
        if each.keys[0] not in barred
    ]


def forbidden_option(resolution: Resolution, letter: str) -> tuple[Option, str] | None:
    """The option with this letter and the rule's reason, if a rule is what hides it."""
    reasons = _obstacles(resolution)
    lettered = (each for each in _OPTIONS["attack"] if each.letter == letter and each.keys[0] in reasons)
    return next(((each, reasons[each.keys[0]]) for each in lettered), None)


def _softens(resolution: Resolution) -> bool:
    rules, first = resolution.before.rules.subduing, (blow.criticals[:1] for blow in resolution.draft.blows)
    return bool(resolution.command.get(k.SUBDUE)) and any(
        can_soften(rules, each.table, each.roll) for criticals in first for each in criticals
    )


def _obstacles(resolution: Resolution) -> dict[Key[Any], str]:
    if resolution.command.verb is not verbs.ATTACK or not resolution.draft.blows:
        return {}
    fight, blow = resolution.before, resolution.draft.blows[-1]
    one = fight[blow.attacker]
    weapons = matches(blow.weapon, one.sheet.weapons, lambda each: each.name)
    return situation.obstacles(fight, AttackSetup(one, fight[blow.target], weapons[0])) if weapons else {}


def _pointless(resolution: Resolution) -> set[Key[Any]]:
    """The keys that nothing forbids, but that would change nothing now."""
    verb, fight, blows = resolution.command.verb, resolution.before, resolution.draft.blows
    if verb is verbs.CAST and not blows:
        return {k.CENTRE, k.COVER, k.RANGE, k.OBS, k.DBS}
    if verb is not verbs.ATTACK:
        return set()
    if not blows:
        return set(verb.keys) - {k.WEAPON}
    blow = blows[-1]
    rows: list[tuple[bool, tuple[Key[Any], ...]]] = [
        (not any(each.cell.severity for each in blow.readings), (k.PUSH, k.INSIGHT)),
        (not blow.criticals, (k.SEVERITY, k.LINE, k.LOCATION)),
        (resolution.record is not None and not blow.criticals, (k.AMBUSH,)),
        (blow.free_strike, (k.DISTANCE, k.PACE, k.MANOEUVRE)),
        (len(fight[blow.attacker].sheet.weapons) < 2, (k.WEAPON,)),
        (len(fight.rules.shooting_into_melee.methods) < 2, (k.METHOD,)),
    ]
    return {key for holds, keys in rows if holds for key in keys}
