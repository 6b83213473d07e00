"""The commands that correct a fight: `undo` and `redo` for the last record, `void` and `amend` for any."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from attrs import evolve

from tracker.core.base.errors import Invalid, Refusal
from tracker.core.base.language import _
from tracker.core.commands import options, verbs
from tracker.core.commands.command import Command
from tracker.core.commands.words import split_words
from tracker.core.engine.corrections.revision import Revision
from tracker.core.engine.dice import AutoDice, DiceSource
from tracker.core.engine.draft import Draft, handles
from tracker.core.fight.changes import changes_between
from tracker.core.fight.events import (
    Awarded,
    Event,
    Record,
    Redone,
    Undone,
    Voided,
)
from tracker.core.fight.history import History
from tracker.core.fight.state import Combatant, DelayedSpell, Effect, Fight, Injury

Consequence = TypeVar("Consequence", Injury, Effect, DelayedSpell)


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
    if record.event.only_undo:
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
    past = _redraft(draft, record, command, draft.dice)
    # The resolver reads these from `draft`.
    past.results, past.moves, past.declared = draft.results, draft.moves, draft.declared
    event = _replace_record(draft, record, past, carry_out)
    draft.command, draft.remarks, draft.forced = past.command, past.remarks, past.forced
    draft.corrects = record.n
    return event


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


def _redraft(draft: Draft, record: Record, command: Command, dice: DiceSource) -> Draft:
    """Return a draft in the state in which the record was first entered, with the dice of its versions."""
    versions = draft.history.entries(record)
    past = Draft(draft.history, command, dice, draft.sources)
    past.fight, past.versions = draft.history.at(versions[-1].n - 1), [version.event for version in versions]
    return past


def _replace_record(draft: Draft, record: Record, past: Draft, carry_out: Callable[[Draft], Event]) -> Event:
    """Decide the `past` draft, and change the present from the record's consequences to the new ones.

    A revision cannot always retrace what has happened since, so it is used as little as possible. Whoever
    comes out of both versions alike is left alone, and edits of one record with no play between them count as
    one. So an edit that changes nothing leaves the fight as it is, and so do an edit and its reverse.
    """
    before, event = past.fight, carry_out(past)
    played, history = _last_played_with(draft.history, record)
    alike = _alike(draft, played, past.fight, carry_out)
    revised = Draft(history, draft.command, draft.dice, draft.sources)
    revised.n = draft.n
    revision = Revision(revised, played)
    revision.take_back()
    cures = [cure for cure in revision.bring_forward(before, past.fight, event) if cure.who not in alike]
    cures += [cure for cure in revision.old_cures() if cure.who in alike]
    revision.finish()
    for who, now in draft.fight.roster.items():
        old = history.fight[who]
        new = _renumbered(old, played.n, draft.n) if who in alike else _in_order_of(old, revised.fight[who])
        if changes := changes_between(now, new):
            draft.apply(*changes)
    healed: dict[str, Any] = {
        "cures": tuple(cures)
    }  # a later void must put back what was healed now, not then
    return evolve(event, **healed) if hasattr(event, "cures") else event


def _last_played_with(history: History, record: Record) -> tuple[Record, History]:
    """Return the record as it was before the edits that no play has followed, and the history till then."""
    length = len(history)
    for later in reversed(history.in_force):
        if later is record and record.corrects:
            record, length = history[record.corrects], later.n - 1
        elif later.changes or later.corrects:
            break
    return record, history.up_to(length)


def _alike(draft: Draft, record: Record, after: Fight, carry_out: Callable[[Draft], Event]) -> set[str]:
    """Return the ids of those to whom the record's own command does just what the new one has done."""
    again = _redraft(draft, record, verbs.parse_command(record.command), AutoDice())
    try:
        carry_out(again)
    except Refusal:  # a table or a rule has changed since
        return set()
    return {who for who in draft.fight.roster if again.fight.roster.get(who) == after.roster.get(who)}


def _renumbered(combatant: Combatant, old: int, new: int) -> Combatant:
    """Return the combatant with the consequences of one record put down to another."""

    def moved(item: Consequence) -> Consequence:
        return evolve(item, record=new) if item.record == old else item

    deliveries = (
        evolve(
            moved(spell),
            injury=spell.injury and moved(spell.injury),
            effect=spell.effect and moved(spell.effect),
        )
        for spell in combatant.deliveries
    )
    return evolve(
        combatant,
        injuries=tuple(map(moved, combatant.injuries)),
        effects=tuple(map(moved, combatant.effects)),
        deliveries=tuple(deliveries),
    )


def _in_order_of(old: Combatant, new: Combatant) -> Combatant:
    """Return `new` with its injuries in their old order, since the oldest heals and wears off first."""
    places = {injury.id: place for place, injury in enumerate(old.injuries)}
    return evolve(
        new, injuries=tuple(sorted(new.injuries, key=lambda injury: places.get(injury.id, len(places))))
    )
