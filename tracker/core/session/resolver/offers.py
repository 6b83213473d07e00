"""Which of a command's options the resolver offers."""

from typing import Any

from tracker.core.commands import options, verbs
from tracker.core.commands.command import Command, Offer, Option, Verb
from tracker.core.commands.verbs import LESSER_RESULT
from tracker.core.engine.attack import situation
from tracker.core.engine.attack.sequence import opened
from tracker.core.engine.attack.setup import AttackSetup
from tracker.core.fight import order
from tracker.core.fight.names import matches
from tracker.core.fight.state import Combatant, Fight
from tracker.core.rules.wound_dice import dice_in
from tracker.core.session.resolver.resolution import Resolution


def needs_resolver(verb: Verb) -> bool:
    """Tell whether dice may fall for every command of this verb, which they do not for a typed wound."""
    takes_shorthand = any(argument.name == options.SHORTHAND.name for argument in verb.arguments)
    return any(option.answers == "dice" for option in verb.options) and not takes_shorthand


def may_roll(command: Command) -> bool:
    """Tell whether dice may fall for this command. For a wound or a healing, its shorthand decides."""
    return needs_resolver(command.verb) or bool(dice_in(command.texts.get(options.SHORTHAND.name, "")))


def from_hiding(fight: Fight, command: Command) -> Command:
    """Return the command with which the resolver opens. The hidden strike by surprise, and are then seen."""
    usual = {options.REVEAL.name: "yes"}
    hidden = _hidden_actors(fight, command)
    if not hidden or options.REVEAL not in command.verb.options:
        return command
    if command.verb is not verbs.CAST:
        usual[options.SURPRISE.name] = "yes"
    if command.verb is verbs.ATTACK:
        usual[options.POSITION.name] = "rear"
        if hidden[0].sheet.ambush:
            usual[options.AMBUSH.name] = "0"
    return Command(command.verb, usual | command.texts)


def _hidden_actors(fight: Fight, command: Command) -> list[Combatant]:
    if command.verb is verbs.VOLLEY:
        fight = opened(fight)
        actors = [slot.combatant for slot in order.volley_slots(fight, order.waiting(fight))]
    else:
        actors = matches(command.value(options.NAME, ""), fight.combatants, lambda actor: actor.name)
    return [actor for actor in actors if actor.sheet.hidden]


def offers_for(resolution: Resolution) -> list[Offer]:
    """Return the offers that apply, those with a letter first. An option that was given is always offered."""
    command = resolution.command
    # Dice and lookups are asked for as they come up, and are overruled in their rows.
    asked_for = [option for option in command.verb.options if option.answers]
    hiding = () if _hidden_actors(resolution.before, command) else (options.REVEAL, options.FROM_HIDING)
    left_out = {
        option
        for option in (*asked_for, options.FORCE, *hiding, *_forbidden(resolution), *_pointless(resolution))
        if option.name not in resolution.texts
    }
    lettered = [offer for offer in command.verb.offers if offer != LESSER_RESULT or _can_soften(resolution)]
    covered = {option for offer in lettered for option in offer.options}
    others = [Offer("", option.label, (option,)) for option in command.verb.options if option not in covered]
    return [
        offer._replace(options=tuple(option for option in offer.options if option not in left_out))
        for offer in (*lettered, *others)
        if offer.options[0] not in left_out
    ]


def forbidden_offer(resolution: Resolution, letter: str) -> tuple[Offer, str] | None:
    """Return the offer with this letter and the rule's reason, if a rule is why it is not offered."""
    reasons = _forbidden(resolution)
    for offer in resolution.command.verb.offers:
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
    if verb is verbs.VOLLEY:
        return {options.MANOEUVRE}  # one result for all who run is for scripts
    if verb is not verbs.ATTACK:
        return set()
    if not results:  # it has no target yet, or its run has fallen short
        return set(verb.options) - {options.WEAPON, *(options.CLOSING_IN if resolution.draft.moves else ())}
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
        pointless |= set(options.CLOSING_IN)
    if len(fight[result.attacker].sheet.weapons) < 2:
        pointless.add(options.WEAPON)
    if len(fight.rules.shooting_into_melee.methods) < 2:
        pointless.add(options.METHOD)
    return pointless
