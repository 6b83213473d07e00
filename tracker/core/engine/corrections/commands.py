"""The commands that correct a fight: `undo` and `redo` for the last record, `void` and `amend` for any."""

from collections.abc import Callable, Sequence

from tracker.core.base.errors import Invalid
from tracker.core.base.language import _
from tracker.core.commands import options, verbs
from tracker.core.commands.command import Command
from tracker.core.commands.words import split_words
from tracker.core.engine.corrections.amendment import redraft, replace_record
from tracker.core.engine.corrections.revision import Revision
from tracker.core.engine.draft import Draft, handles
from tracker.core.fight.events import (
    Advanced,
    Awarded,
    CaughtUp,
    Configured,
    Ended,
    Event,
    Record,
    Redone,
    Undone,
    Voided,
)
from tracker.core.fight.history import History


@handles(verbs.UNDO)
def undo(draft: Draft) -> Undone:
    if not (records := draft.history.undoable):
        raise Invalid(_("There is nothing to undo."))
    return Undone(records)


@handles(verbs.REDO)
def redo(draft: Draft) -> Redone:
    if not (records := draft.history.redoable):
        raise Invalid(_("There is nothing to redo."))
    return Redone(records)


def correctable_record(history: History, n: int, only: str = "") -> Record:
    """Return record n, or refuse if it cannot be voided or amended (for the combatant `only`)."""
    record = history[n]
    if isinstance(record.event, Advanced | CaughtUp | Configured | Ended | Voided | Undone | Redone):
        raise Invalid(
            _("Record {n} came from “{verb}”, which only undo takes back.", n=n, verb=record.event.kind)
        )
    if all(other.n != n for other in history.in_force):
        raise Invalid(_("Record {n} has been undone.", n=n))
    if history.voided().get(n, set()) & {"", only}:
        raise Invalid(_("Record {n} is void already.", n=n))
    return record


@handles(verbs.VOID)
def void(draft: Draft) -> Voided:
    only = draft.id_of(options.ONLY)
    record = correctable_record(draft.history, draft.command[options.RECORD], only)
    revision = Revision(draft, record)
    revision.take_back(only)
    revision.finish()
    awarded = record.event.who if isinstance(record.event, Awarded) else ()
    if only and not draft.changes and only not in awarded:
        raise Invalid(
            _("Record {n} did nothing to or through {who}.", n=record.n, who=draft.fight[only].name)
        )
    return Voided(record.n, only)


def amend(draft: Draft, carry_out: Callable[[Draft], Event]) -> Event:
    """Replace an earlier record: decide its new command in the state of that time, with the same dice.

    `carry_out` decides any command. It is passed in because its module imports this one.
    """
    record = correctable_record(draft.history, draft.command[options.RECORD])
    if record.n in draft.history.voided():
        raise Invalid(_("Record {n} is void in part. Void the rest, and give a new command.", n=record.n))
    command = amended_command(record, draft.command[options.NEW_COMMAND], draft.fight.names)
    if draft.command.get(options.FORCE):
        command = command.but(force="yes")
    past = draft_at_record(draft, record, command)
    event = replace_record(draft, record, past, carry_out)
    draft.command, draft.remarks, draft.forced = past.command, past.remarks, past.forced
    draft.corrects = record.n
    return event


def draft_at_record(draft: Draft, record: Record, command: Command) -> Draft:
    """Return a draft for the command in the state in which the record was first entered."""
    past = redraft(draft, record, command, draft.dice)
    past.results, past.declared = draft.results, draft.declared
    return past


def amended_command(record: Record, text: str, names: Sequence[str] = ()) -> Command:
    """Return the command that replaces the record's, from a whole command or just the changed options."""
    words = split_words(text)
    if record.command and all(word.key for word in words):
        command = verbs.edited(
            verbs.parse_command(record.command), **{word.key: word.value or None for word in words}
        )
    else:
        command = verbs.parse_command(text, names)
    if not record.command or not command.verb.amendable:
        raise Invalid(_("That record cannot be edited. Void it, and give a new command."))
    return command
