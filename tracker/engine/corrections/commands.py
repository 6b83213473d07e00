"""Taking things back: the last command by `undo`, and an earlier one by `void` or `amend`."""

from collections.abc import Callable

from attrs import evolve

from tracker.base.errors import Invalid
from tracker.base.language import _
from tracker.commands import options, verbs
from tracker.commands.parser import Command, words_of
from tracker.engine.corrections.revision import Revision
from tracker.engine.draft import Draft
from tracker.fight.events import (
    Advanced,
    Cast,
    Configured,
    Ended,
    Event,
    Healed,
    Record,
    Redone,
    Undone,
    Voided,
)
from tracker.fight.history import History

AMENDABLE = (
    "attack",
    "volley",
    "cast",
    "wound",
    "heal",
    "hazard",
    "effect",
    "morale",
    "resist",
    "conflict",
    "flee",
    "note",
)


def undo(draft: Draft) -> Undone:
    if not (records := draft.history.undoable):
        raise Invalid(_("There is nothing to undo."))
    return Undone(records)


def redo(draft: Draft) -> Redone:
    if not (records := draft.history.redoable):
        raise Invalid(_("There is nothing to redo."))
    return Redone(records)


def correctable(history: History, n: int, only: str = "") -> Record:
    record = history[n]
    if isinstance(record.event, Advanced | Configured | Ended | Voided | Undone | Redone):
        raise Invalid(
            _("Record {n} came from “{verb}”, which only undo takes back.", n=n, verb=record.event.kind)
        )
    if not any(each is record for each in history.in_force):
        raise Invalid(_("Record {n} has been undone.", n=n))
    if history.voided().get(n, set()) & {"", only}:
        raise Invalid(_("Record {n} is void already.", n=n))
    return record


def void(draft: Draft) -> Voided:
    only = draft.id_of(options.ONLY)
    record = correctable(draft.history, draft.command[options.RECORD], only)
    revision = Revision(draft, record)
    revision.take_back(only)
    revision.settle()
    if only and not draft.changes:
        raise Invalid(
            _("Record {n} did nothing to or through {who}.", n=record.n, who=draft.fight[only].name)
        )
    return Voided(record.n, only)


def amend(draft: Draft, carry_out: Callable[[Draft], Event]) -> Event:
    """Decide the command as it would have gone then, with the dice that stand, and apply the difference."""
    record = correctable(draft.history, draft.command[options.RECORD])
    if record.n in draft.history.voided():
        raise Invalid(_("Record {n} is void in part. Void the rest, and give a new command.", n=record.n))
    command = amended(record, draft.command[options.ANEW])
    then = redraft(draft, record, command.but(force="yes") if draft.command.get(options.FORCE) else command)
    before = then.fight
    event = carry_out(then)
    revision = Revision(draft, record)
    revision.take_back()
    cures = revision.bring_forward(before, then.fight, event)
    revision.settle()
    if isinstance(event, Healed | Cast):
        event = evolve(event, cures=cures)  # what came off now, which is what a void must put back
    draft.command, draft.remarks, draft.forced, draft.corrects = (
        then.command,
        then.remarks,
        then.forced,
        record.n,
    )
    return event


def redraft(draft: Draft, record: Record, command: Command) -> Draft:
    """A draft of the command at the moment when the record was first entered."""
    first = draft.history.entries(record)[-1]
    then = Draft(draft.history, command, draft.desk, draft.sources)
    then.fight, then.earlier, then.blows = draft.history.at(first.n - 1), record.event, draft.blows
    return then


def amended(record: Record, text: str) -> Command:
    """A whole new command, or only the keys that change in the record's."""
    words = words_of(text)
    if record.command and all(word.key for word in words):
        command = verbs.parse_command(record.command).but(**{word.key: word.value or None for word in words})
    else:
        command = verbs.parse_command(text)
    if not record.command or command.verb.name not in AMENDABLE:
        raise Invalid(_("That cannot be entered anew. Void the record, and give a new command."))
    return command
