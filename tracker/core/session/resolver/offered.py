"""Which of a command's options the resolver offers, and under which letter."""

from typing import Any, NamedTuple

from tracker.core.base.language import N_
from tracker.core.commands import options, verbs
from tracker.core.commands.command import Command, Option, Verb
from tracker.core.commands.names import matches
from tracker.core.engine.attack import situation
from tracker.core.engine.attack.setup import AttackSetup
from tracker.core.rules.wound_dice import dice_in
from tracker.core.session.resolver.resolution import Resolution


class Offer(NamedTuple):
    """Options that are asked for together. `topic` is the rule that explains them.

    An offer without a letter is found only in the list of all offers.
    """

    letter: str
    label: str
    options: tuple[Option[Any], ...]
    topic: str = ""


LESSER_RESULT = Offer("l", N_("Lesser result"), (options.SEVERITY, options.LINE, options.LOCATION), "subdue")
# The resolver asks for these as they come up, and they are overruled in their rows.
ASKED_FOR: tuple[Option[Any], ...] = (
    *(options.ROLL, options.CRIT, options.RESIST, options.RESULT, options.EFFECT),
    *(options.PICK, options.SECOND, options.DIVERT, options.DICE, options.FORCE),
)

_CLOSING_IN = (options.DISTANCE, options.PACE, options.MANOEUVRE)
_INTO_MELEE = (options.TUMULT, options.STRAY, options.PARTNERS, options.PARTNER_DB, options.METHOD)
_STRESS = (options.STRESS, options.STRESSED, options.PREEMPT)
_MODIFIER = Offer("m", N_("Modifier"), (options.MOD,))
_COVER = Offer("c", N_("Cover"), (options.COVER,), "cover")
_RANGE = Offer("r", N_("Range"), (options.RANGE,), "range")
_LETTERED = {
    "attack": (
        Offer("t", N_("Target"), (options.TARGET,)),
        Offer("w", N_("Weapon"), (options.WEAPON,)),
        _MODIFIER,
        Offer("p", N_("Position"), (options.POSITION,)),
        Offer("s", N_("Surprise"), (options.SURPRISE,)),
        _COVER,
        _RANGE,
        Offer("d", N_("Close in"), _CLOSING_IN, "closing"),
        Offer("i", N_("Into melee"), _INTO_MELEE, "tumult"),
        Offer("a", N_("Aim"), (options.AIM,), "aim"),
        Offer("b", N_("Ambush"), (options.AMBUSH,), "ambush"),
        Offer("u", N_("Subdue"), (options.SUBDUE,)),
        LESSER_RESULT,
        Offer("k", N_("Push back"), (options.PUSH, options.INSIGHT), "push"),
        Offer("o", N_("OB modifiers"), (options.WITH,)),
        Offer("v", N_("DB modifiers"), (options.DESPITE,)),
    ),
    "cast": (
        Offer("t", N_("Targets"), (options.TARGETS, options.CENTRE)),
        _MODIFIER,
        _COVER,
        _RANGE,
        Offer("f", N_("Fails"), (options.FAILS,)),
    ),
    "morale": (
        _MODIFIER,
        Offer("c", N_("Cornered"), (options.CORNERED,)),
        Offer("p", N_("Outpaced"), (options.OUTPACED,)),
        Offer("n", N_("No quarter"), (options.QUARTER,)),
        Offer("o", N_("Outcome"), (options.OUTCOME,)),
    ),
    "move": (Offer("s", N_("Manoeuvre roll"), (options.SKILL, options.MOD)),),
    "resist": (_MODIFIER,),
    "conflict": (Offer("s", N_("Stress critical"), _STRESS, "conflict"),),
}


def needs_resolver(verb: Verb) -> bool:
    """Whether dice may fall for any command of this verb."""
    return verb is not verbs.DICE and (options.ROLL in verb.keys or options.CRIT in verb.keys)


def may_roll(command: Command) -> bool:
    """Whether dice may fall for this command. For a wound or a healing, that depends on its shorthand."""
    return needs_resolver(command.verb) or bool(dice_in(command.texts.get(options.SHORTHAND.name, "")))


def offers_for(resolution: Resolution) -> list[Offer]:
    """Return the offers that apply, those with a letter first. An option that was given is always offered."""
    command = resolution.command
    left_out = {
        option
        for option in (*ASKED_FOR, *_forbidden(resolution), *_pointless(resolution))
        if option.name not in resolution.texts
    }
    lettered = [
        offer
        for offer in _LETTERED.get(command.verb.name, ())
        if offer != LESSER_RESULT or _can_soften(resolution)
    ]
    covered = {option for offer in lettered for option in offer.options}
    others = [Offer("", option.label, (option,)) for option in command.verb.keys if option not in covered]
    return [
        offer._replace(options=tuple(option for option in offer.options if option not in left_out))
        for offer in (*lettered, *others)
        if offer.options[0] not in left_out
    ]


def forbidden_offer(resolution: Resolution, letter: str) -> tuple[Offer, str] | None:
    """Return the offer with this letter and the rule's reason, if a rule is why it is not offered."""
    reasons = _forbidden(resolution)
    for offer in _LETTERED["attack"]:
        if offer.letter == letter and offer.options[0] in reasons:
            return offer, reasons[offer.options[0]]
    return None


def _can_soften(resolution: Resolution) -> bool:
    return any(critical.softened for result in resolution.draft.results for critical in result.criticals)


def _forbidden(resolution: Resolution) -> dict[Option[Any], str]:
    """Return the options that a rule forbids for this attack, each with the reason."""
    if resolution.command.verb is not verbs.ATTACK or not resolution.draft.results:
        return {}
    fight, result = resolution.before, resolution.draft.results[-1]
    attacker = fight[result.attacker]
    weapons = matches(result.weapon, attacker.sheet.weapons, lambda weapon: weapon.name)
    if not weapons:
        return {}
    return situation.inapplicable_options(fight, AttackSetup(attacker, fight[result.target], weapons[0]))


def _pointless(resolution: Resolution) -> set[Option[Any]]:
    """Return the options that no rule forbids, but that would change nothing now."""
    verb, fight, results = resolution.command.verb, resolution.before, resolution.draft.results
    if verb is verbs.CAST and not results:
        return {options.CENTRE, options.COVER, options.RANGE, options.OBS, options.DBS}
    if verb is not verbs.ATTACK:
        return set()
    if not results:
        return set(verb.keys) - {options.WEAPON}
    result, pointless = results[-1], set[Option[Any]]()
    if not any(reading.cell.severity for reading in result.readings):
        pointless |= {options.PUSH, options.INSIGHT}
    if not result.criticals:
        pointless |= set(LESSER_RESULT.options)
    if not result.criticals and resolution.record:
        pointless.add(options.AMBUSH)
    if options.TARGET not in resolution.command or result.free_strike:
        pointless.add(options.AS_DECLARED)
    if result.free_strike:
        pointless |= set(_CLOSING_IN)
    if len(fight[result.attacker].sheet.weapons) < 2:
        pointless.add(options.WEAPON)
    if len(fight.rules.shooting_into_melee.methods) < 2:
        pointless.add(options.METHOD)
    return pointless
