"""From a command to its record. Only what `decide` calls may roll dice, read tables and apply rules."""

from collections.abc import Callable
from datetime import datetime

from tracker.core.base.language import _
from tracker.core.commands import options
from tracker.core.engine import (
    awards,
    effects,
    fight_settings,
    morale,
    notes,
    players,
    roster,
    sheet_editing,
    spells,
    wound_commands,
)
from tracker.core.engine.attack.command import volley
from tracker.core.engine.corrections import commands
from tracker.core.engine.draft import Draft
from tracker.core.engine.round import conflicts, declarations, flight, opponents, turns, upkeep
from tracker.core.engine.tactics import declaring
from tracker.core.fight.events import Event, Record
from tracker.core.rules.steps import DECLARATION

_HANDLERS: dict[str, Callable[[Draft], Event]] = {
    "add": roster.add,
    "amend": lambda draft: commands.amend(draft, _handle),
    "attack": spells.attack,
    "auto": declaring.auto,
    "award": awards.award,
    "cast": spells.cast,
    "conflict": conflicts.conflict,
    "declare": declarations.declare,
    "delay": turns.delay,
    "dice": players.offer_dice,
    "effect": effects.start_or_end_effect,
    "end": upkeep.end,
    "fight": fight_settings.configure,
    "flee": flight.flee,
    "hazard": wound_commands.hazard,
    "heal": wound_commands.heal,
    "initiative": declarations.initiative,
    "morale": morale.check,
    "move": turns.move,
    "next": upkeep.advance,
    "note": notes.note,
    "parry": declarations.parry,
    "pass": turns.pass_action,
    "redo": commands.redo,
    "reinforce": roster.reinforce,
    "remove": roster.remove,
    "resist": spells.resist,
    "set": sheet_editing.edit,
    "spell": sheet_editing.edit_spell,
    "surprise": turns.surprise,
    "undo": commands.undo,
    "void": commands.void,
    "volley": volley,
    "weapon": sheet_editing.edit_weapon,
    "wound": wound_commands.wound,
}
_ALLOWED_AFTER_THE_END = ("undo", "redo", "note", "void", "amend", "heal", "fight", "award")
_ROLLS = (
    options.ROLL,
    options.CRIT,
    options.RESIST,
    options.PICK,
    options.SECOND,
    options.DIVERT,
    options.DICE,
)
# A record's command leaves out dice and lookups. An amendment takes those that still apply from the event.
_WITHOUT_DICE = dict.fromkeys(option.name for option in (*_ROLLS, options.RESULT, options.EFFECT))


def decide(draft: Draft) -> Record:
    """Carry out the draft's command and return its record.

    This raises a Refusal, or whatever the dice source raises when it has no answer.
    """
    event = carry_out(draft)
    amendable = draft.command.verb.name in commands.AMENDABLE
    return Record(
        draft.n,
        datetime.now().astimezone(),  # to the microsecond, since a booking must know what came before a rest
        draft.seat.name,
        event,
        tuple(draft.changes),
        str(draft.command.but(**_WITHOUT_DICE)) if amendable else "",
        tuple(draft.remarks),
        draft.forced,
        draft.corrects,
    )


def carry_out(draft: Draft) -> Event:
    """Like `decide`, for a caller that wants only the draft's fight and has no use for a record."""
    players.check_allowed(draft)
    if draft.fight.ended and draft.command.verb.name not in _ALLOWED_AFTER_THE_END:
        draft.forbid(_("The fight has ended. Undo its end to go on."))
    before = draft.fight
    event = _handle(draft)
    if draft.fight.step == DECLARATION and opponents.someone_left(before, draft.fight):
        opponents.clear_departed_targets(draft)
    declaring.keep_up(draft, before)
    return event


def _handle(draft: Draft) -> Event:
    verb, before = draft.command.verb, draft.fight
    event = _HANDLERS[verb.name](draft)
    effects.end_what_is_over(draft, before)
    # `dice` keeps its rolls for later, and `amend` leaves them to the command that it carries out.
    if verb.name not in ("dice", "amend") and any(map(draft.has_surplus, draft.command.given(_ROLLS))):
        draft.remark("surplus-rolls")
    return event
