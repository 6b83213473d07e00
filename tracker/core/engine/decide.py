"""From a command to its record. Only what `decide` calls may roll dice, read tables and apply rules."""

# Importing a module registers its handlers, so some are imported only for that.
# ruff: noqa: F401

from datetime import datetime

from tracker.core.base.language import _
from tracker.core.commands import verbs
from tracker.core.commands.command import Command
from tracker.core.engine import (
    bookkeeping,
    effects,
    morale,
    opponents,
    players,
    roster,
    sheets,
    spells,
    turns,
    wound_commands,
)
from tracker.core.engine.corrections import commands
from tracker.core.engine.draft import HANDLERS, Draft, handles
from tracker.core.engine.round import declarations, manoeuvres, upkeep
from tracker.core.engine.tactics import declaring
from tracker.core.fight.events import Event, Record
from tracker.core.rules.steps import DECLARATION


def decide(draft: Draft) -> Record:
    """Carry out the draft's command and return its record.

    This raises a Refusal, or whatever the dice source raises when it has no answer.
    """
    event = carry_out(draft)
    return Record(
        draft.n,
        datetime.now().astimezone(),  # to the microsecond, since a booking must know what came before a rest
        draft.seat.name,
        event,
        tuple(draft.changes),
        _without_answers(draft.command) if draft.command.verb.amendable else "",
        tuple(draft.remarks),
        draft.forced,
        draft.corrects,
    )


def _without_answers(command: Command) -> str:
    """Return the command without its dice and lookups. An amendment takes those from the event."""
    return str(command.but(**{option.name: None for option in command.options if option.answers}))


def carry_out(draft: Draft) -> Event:
    """Like `decide`, for a caller that wants only the draft's fight and has no use for a record."""
    players.check_allowed(draft)
    if draft.fight.ended and not draft.command.verb.after_the_end:
        draft.forbid(_("The fight has ended. Undo its end to go on."))
    before = draft.fight
    event = _handle(draft)
    if draft.fight.step == DECLARATION and opponents.someone_left(before, draft.fight):
        opponents.clear_departed_targets(draft)
    declaring.keep_up(draft, before)
    players.await_targets(draft)
    return event


def _handle(draft: Draft) -> Event:
    command, before = draft.command, draft.fight
    event = HANDLERS[command.verb.name](draft)
    effects.end_what_is_over(draft, before)
    if any(draft.has_surplus(option) for option in command.options if option.answers == "dice"):
        draft.remark("surplus-rolls")
    return event


@handles(verbs.AMEND)
def _amend(draft: Draft) -> Event:
    return commands.amend(draft, _handle)
