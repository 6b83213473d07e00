"""What a player may do: a few commands and options, for their own characters, at the right moment."""

from collections.abc import Callable, Collection, Mapping
from itertools import chain, repeat, zip_longest

from attrs import evolve

from tracker.core.base.errors import Invalid, listing
from tracker.core.base.language import _
from tracker.core.commands import options, verbs
from tracker.core.commands.command import Command
from tracker.core.commands.parser import parse
from tracker.core.commands.verbs import VERBS
from tracker.core.engine.attack import results
from tracker.core.engine.attack.sequence import ANY_FOE, next_attack
from tracker.core.engine.dice import check_dice_count
from tracker.core.engine.draft import BY_TRACKER, Draft, RollsOption, handles
from tracker.core.fight import order, places
from tracker.core.fight.events import Offered
from tracker.core.fight.sheet import NEUTRAL
from tracker.core.fight.state import Combatant, Fight
from tracker.core.fight.targeting import CASTING, friends
from tracker.core.fight.visibility.state import is_falling
from tracker.core.rules.dice import Openness
from tracker.core.rules.steps import DECLARATION

Rolls = tuple[tuple[int, ...], ...]

# The verbs that a player can give, each with only the options that a player can use.
_PLAYERS_VERBS = {
    name: evolve(verb, options=verb.player_options) for name, verb in VERBS.items() if verb.player_options
}


def parse_for_player(line: str, names: Collection[str] = ()) -> Command:
    """Parse a command so that an error message mentions only the commands and options that a player has."""
    first_word = "".join(line.split()[:1]).lower()
    if first_word in VERBS and first_word not in _PLAYERS_VERBS:
        raise _only_for_the_gm()
    return parse(line, _PLAYERS_VERBS, names)


def _only_for_the_gm() -> Invalid:
    return Invalid(_("That is for the GM. A player can: {verbs}.", verbs=listing(_PLAYERS_VERBS)))


def check_allowed(draft: Draft) -> None:
    """Refuse the command if the draft's seat may not give it now."""
    command, verb, seat = draft.command, draft.command.verb, draft.seat
    if seat.role == "gm":
        return
    if seat.role != "player" or not verb.player_options:
        raise _only_for_the_gm()
    if draft.fight.ended:
        raise Invalid(_("The fight is over."))
    if barred := set(command.texts) - {option.name for option in (*verb.arguments, *verb.player_options)}:
        raise Invalid(_("Only the GM can give {keys}.", keys=listing(sorted(barred))))
    for combatant in draft.find_all(command[options.NAME]):
        if combatant.id not in seat.characters:
            raise Invalid(_("{who} is not your character.", who=combatant.name))
        if not draft.fight.engaged(combatant):
            raise Invalid(order.absence_reason(combatant))
        if verb.name in (verbs.DICE.name, verbs.PASS.name):
            _check_turn(draft, combatant)
        elif draft.fight.step != DECLARATION and not _may_choose_target(draft, combatant):
            _check_change(draft, combatant)


def why_no_change(fight: Fight, combatant: Combatant, *, is_blocked: bool) -> str:
    """Say why a player cannot change the character's action in mid-round, or return nothing.

    Dice that were sent bind the player, unless the action `is_blocked`. Otherwise a miss could be taken back.
    """
    turn, slots = combatant.turn, order.slots_of(fight, combatant)
    to_come = any(slot.step >= fight.step and slot.left and not slot.actions for slot in slots)
    only_waits = not (slots or turn.actions or turn.passed or turn.newcomer)
    if not (to_come or only_waits):
        return _("{who} has no action left to change this round.", who=combatant.name)
    if turn.offered and not is_blocked:
        return _("The dice have fallen, so the action stands.")
    return ""


def _check_change(draft: Draft, combatant: Combatant) -> None:
    fight, command = draft.fight, draft.command
    is_blocked = _lacks_target(draft, combatant) or is_beyond_reach(fight, combatant)
    if reason := why_no_change(fight, combatant, is_blocked=is_blocked):
        raise Invalid(reason)
    if combatant.turn.actions and command.given((options.POINTS, options.ATTACKS, options.SPLIT)):
        raise Invalid(_("{who} has acted, so the parry and the attacks stand.", who=combatant.name))


def wants_target(combatant: Combatant) -> bool:
    """Tell whether the declared action is one that is aimed at someone."""
    declared = combatant.declaration
    if declared.action not in CASTING:
        return declared.action in ("melee", "missile")
    if (spell := combatant.sheet.spell(declared.spell)) is None:
        return bool(declared.weapons)
    return any((spell.weapon, spell.effect, spell.influence, spell.wound, spell.heal, spell.resistible))


def lacks_target(fight: Fight, combatant: Combatant, is_gone: Callable[[Combatant], bool]) -> bool:
    """Tell whether an action that can be taken has no target, or only a foe who `is_gone`."""
    if not wants_target(combatant) or order.action_hindrance(fight, combatant):
        return False
    aimed_at = (order.current_target(fight, combatant), *combatant.turn.intent.targets)
    return all(is_gone(fight[who]) and not friends(combatant, fight[who]) for who in aimed_at if who)


def _lacks_target(draft: Draft, combatant: Combatant) -> bool:
    fight = draft.fight
    return lacks_target(fight, combatant, lambda foe: is_falling(foe) or not draft.seat.sees(fight, foe))


def await_targets(draft: Draft) -> None:
    """Keep a player's declaration from counting until it has the target that it needs, if there is any."""
    fight, seat = draft.fight, draft.seat
    for who in seat.characters if fight.step == DECLARATION else ():
        if (character := fight.roster.get(who)) and _lacks_target(draft, character):
            seen = (other for other in fight.combatants if other.fighting and seat.sees(fight, other))
            if any(not friends(character, other) and other.sheet.side != NEUTRAL for other in seen):
                draft.set_turn(who, declared=False)


def _slot_due(draft: Draft, combatant: Combatant) -> order.Slot | None:
    return next((slot for slot in order.waiting(draft.fight) if slot.combatant.id == combatant.id), None)


def _check_turn(draft: Draft, combatant: Combatant) -> order.Slot:
    if (slot := _slot_due(draft, combatant)) is None:
        raise Invalid(_("It is not {who}'s turn.", who=combatant.name))
    return slot


def _may_choose_target(draft: Draft, combatant: Combatant) -> bool:
    """Tell whether the command only names a target, for an action that is due and has none in reach."""
    command, fight = draft.command, draft.fight
    if command.verb.name != verbs.DECLARE.name or set(command.options) != {options.NAME, options.TARGET}:
        return False
    return _slot_due(draft, combatant) is not None and (
        _lacks_target(draft, combatant) or is_beyond_reach(fight, combatant)
    )


def is_beyond_reach(fight: Fight, combatant: Combatant) -> bool:
    """Tell whether the combatant's target is too far away for the declared weapon."""
    target, weapons = order.current_target(fight, combatant), combatant.declared_weapons
    if not (target and weapons and wants_target(combatant)):
        return False
    return places.cost(fight, combatant, fight[target], weapons[0]) is None


@handles(verbs.DICE)
def offer_dice(draft: Draft) -> Offered:
    """Keep the dice that a player has rolled until the GM resolves the action."""
    fight, command = draft.fight, draft.command
    combatant = draft.find_combatant(command[options.NAME])
    slot = _check_turn(draft, combatant)
    dice = {option.name: command[option] for option in command.given(options.SENT)}
    if not dice:
        raise Invalid(_("Give a roll, such as 87."))
    # Whether a critical is open-ended depends on the foe's size, which no refusal may give away.
    openness: dict[RollsOption, Openness | None] = {
        options.ROLL: _openness(fight, slot),
        options.CRIT: None,
        options.SENT_MOVE_ROLL: "open",
    }
    for option, kind in openness.items():
        if option is not options.CRIT and len(dice.get(option.name, ())) > 1:
            raise Invalid(_("Give one attack's roll at a time."))
        for roll in dice.get(option.name, ()):
            check_dice_count(fight.rules.dice, kind, roll)
    offered = combatant.turn.offered
    marks = {key + BY_TRACKER: _by_tracker(draft, offered, key, rolls) for key, rolls in dice.items()}
    draft.set_turn(
        combatant.id, offered={key: rolls for key, rolls in (offered | dice | marks).items() if any(rolls)}
    )
    return Offered(combatant.id, dice)


def _by_tracker(draft: Draft, offered: Mapping[str, Rolls], key: str, rolls: Rolls) -> Rolls:
    """Return the indexes of the dice that the tracker has rolled. Those sent before stay as they were."""
    before = chain(zip_longest(offered.get(key, ()), offered.get(key + BY_TRACKER, ())), repeat(((), ())))
    marks = []
    for roll, (old, auto) in zip(rolls, before, strict=False):
        kept = len(old) if old and roll[: len(old)] == old else 0
        new = range(kept, len(roll)) if draft.command.get(options.BY_TRACKER) else ()
        marks.append((*(auto if kept and auto else ()), *new))
    return tuple(marks)


def _openness(fight: Fight, slot: order.Slot) -> Openness | None:
    """Return how the slot's manoeuvre or next attack is rolled, or None if it has no weapon."""
    action = slot.combatant.declaration.action
    only_runs = action == "move" or (action == "melee" and is_beyond_reach(fight, slot.combatant))
    if slot.name != order.FREE and only_runs:
        return "open"
    if slot.name != order.FREE and not slot.left[0]:
        return None
    upcoming = next_attack(fight, slot.combatant, fight.roster.get(slot.target, ANY_FOE))
    return results.openness(fight.rules, upcoming.attack) if upcoming else None
