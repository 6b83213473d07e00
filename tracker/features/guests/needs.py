"""What a character needs from its player at this moment: a target, or a die.

No action is known here by its kind. The one that is due is tried out on the seat's view, which has no
secrets, and the first question that it meets is what the player is asked.
"""

from collections.abc import Sequence
from typing import NamedTuple

from tracker.core.base.errors import OpenEnded, Refusal
from tracker.core.base.language import _
from tracker.core.commands import options, verbs
from tracker.core.commands.command import Command
from tracker.core.engine.decide import carry_out
from tracker.core.engine.dice import Question, roll_die
from tracker.core.engine.draft import Draft
from tracker.core.engine.players import is_beyond_reach, lacks_target
from tracker.core.fight import order
from tracker.core.fight.history import History
from tracker.core.fight.order import Slot
from tracker.core.fight.state import Combatant, Fight
from tracker.core.fight.targeting import friends
from tracker.core.rules.wound_dice import Dice, as_they_fell, asking_for
from tracker.core.session.overview import Overview
from tracker.core.session.resolver.resolution import Unanswered
from tracker.core.session.session import Session
from tracker.core.session.turns import ChooseSpell, take_turn
from tracker.features.guests.announcements import Announcement, OnlyAsking, announcement
from tracker.features.guests.calls import Call

_ROLL, _CRIT = options.ROLL.name, options.CRIT.name
# Whether a critical is due depends on secrets, so only an announcement asks for one.
_KNOWN_AHEAD = {option.name for option in options.SENT} - {_CRIT}


class WantedDie(NamedTuple):
    """A roll for the option `key` of the character's own action, or else for the GM's `call`.

    `earlier` is what has been sent for that option so far, ready to be continued.
    """

    prompt: str
    key: str
    dice: Dice | None = None  # what is thrown, if it is no d100
    earlier: str = ""
    call: Call | None = None


class Need(NamedTuple):
    """How a character's action stands. Unless it `is_awaited`, a `die` may be sent but need not be."""

    character: Combatant
    die: WantedDie | None = None
    is_awaited: bool = True
    asks_for_target: bool = False
    obstacle: str = ""  # why the action cannot be taken as it was declared
    heard: Announcement | None = None


def needs_of(session: Session, calls: Sequence[Call]) -> list[Need]:
    """Return at most one need for each of the seat's characters."""
    overview, needs = session.overview(), dict[str, Need]()
    for slot in overview.waiting:
        if (who := slot.combatant.id) in session.seat.characters and who not in needs:
            needs[who] = _need_for(session, slot)
    for call in calls:
        if call.who in overview.fight.roster and not _covers(needs.get(call.who), call):
            die = WantedDie(call.prompt, "", call.dice, call=call)
            needs[call.who] = Need(overview.fight[call.who], die)
    return list(needs.values())


def _covers(need: Need | None, call: Call) -> bool:
    """Tell whether the call is for what the player is being asked anyway, or has just sent."""
    if need is None or not call.key or call.goes_on:
        return False
    if call.place < len(need.character.turn.offered.get(call.key, ())):
        return True
    return need.asks_for_target or (need.is_awaited and need.die is not None and need.die.key == call.key)


def is_falling(overview: Overview, combatant: Combatant) -> bool:
    return "falling" in overview.view.veiled.get(combatant.id, ())


def lacks_seen_target(overview: Overview, character: Combatant) -> bool:
    return lacks_target(overview.fight, character, lambda foe: is_falling(overview, foe))


def standing_foes(overview: Overview, character: Combatant) -> list[Combatant]:
    return [
        other
        for other in overview.fight.combatants
        if overview.fight.engaged(other) and not friends(character, other) and not is_falling(overview, other)
    ]


def _need_for(session: Session, slot: Slot) -> Need:
    overview, character = session.overview(), slot.combatant
    if slot.name != order.FREE and lacks_seen_target(overview, character):
        if standing_foes(overview, character) or not character.declared_weapons:
            return Need(character, asks_for_target=True)
        return Need(character, is_awaited=False, obstacle=_("No foe is left to attack."))
    command = _command_for(overview.fight, slot)
    try:
        question = _first_question(session, command, character)
    except Refusal as refusal:
        too_far = slot.name != order.FREE and is_beyond_reach(overview.fight, character)
        return Need(character, asks_for_target=too_far, obstacle=str(refusal))
    heard, sent = announcement(session, character.id), character.turn.offered
    if heard and heard.wanted:
        return Need(character, WantedDie(heard.wanted, _CRIT, earlier=heard.typed), heard=heard)
    if question:
        earlier = "".join(f"{','.join(map(str, roll))}/" for roll in sent.get(question.key.name, ()))
        die = WantedDie(
            _prompt(command, question), question.key.name, question.dice, earlier * bool(question.place)
        )
        return Need(character, die, heard=heard)
    if _ROLL not in sent:
        return Need(character, is_awaited=False)
    attacks = command.verb is verbs.ATTACK or (
        command.verb is verbs.CAST and bool(character.declared_weapons)
    )
    may_follow = attacks and (heard is None or heard.outcome != "miss")
    spare = WantedDie(_(options.CRIT.label), _CRIT) if may_follow else another_roll()
    return Need(character, spare, is_awaited=False, heard=heard)


def another_roll() -> WantedDie:
    return WantedDie(_("Correct your roll"), _ROLL)


def _command_for(fight: Fight, slot: Slot) -> Command:
    """Return the command of the action. Who is in melee with a runner is secret, so any flight is rolled."""
    character = slot.combatant
    if slot.name != order.FREE and character.turn.intent.flee and not character.turn.running:
        return verbs.MOVE(name=character.name, mod=0)
    turn = take_turn(fight, slot)
    if isinstance(turn, ChooseSpell):
        return (verbs.ATTACK if character.declared_weapons else verbs.CAST)(name=character.name)
    return turn.command


def _first_question(session: Session, command: Command, character: Combatant) -> Question | None:
    dice = OnlyAsking(character.id, _KNOWN_AHEAD)
    try:
        carry_out(Draft(History(session.overview().fight), command, dice, session.library))
    except Unanswered as unanswered:
        return unanswered.question if unanswered.is_die else None
    return None


def _prompt(command: Command, question: Question) -> str:
    if question.dice:
        return _("Roll {dice}", dice=asking_for(question.dice))
    if question.key.name != _ROLL or command.verb in (verbs.MOVE, verbs.FLEE):
        return _("Roll your manoeuvre")
    return _("Roll d100 for your spell") if command.verb is verbs.CAST else _("Roll your attack")


def dice_command(character: Combatant, die: WantedDie, typed: str) -> Command:
    """Return the command that sends what was typed for a die of the character's own action."""
    command = verbs.DICE(name=character.name, **{die.key: die.earlier + typed})
    if die.dice:
        as_they_fell(die.dice, command[options.SENT_DICE][-1])
    return command


def rolled_by_tracker(session: Session, character: Combatant, die: WantedDie, typed: str = "") -> Command:
    """Return the command with the tracker's dice. `typed` is the beginning of an open-ended roll."""
    question = Question(verbs.DICE.option(die.key), "", die=typed.count(","), dice=die.dice)
    rolled = roll_die(question, len(session.history) + 1, session.fight.setup.seed)
    typed += ",".join(map(str, rolled.each or (rolled.face,)))
    command = dice_command(character, die, typed).but(auto="yes")
    try:
        session.preview(command)
    except OpenEnded:
        return rolled_by_tracker(session, character, die, f"{typed},")
    return command
