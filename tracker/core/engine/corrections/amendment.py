"""Putting a new version in the place of an earlier record.

A revision cannot always retrace what has happened since, so it is used as little as may be. Whoever comes
out of both versions alike is left alone, and edits of one record with no play between them count as one.
So an edit that changes nothing leaves the fight as it is, and so do an edit and its reverse.
"""

from collections.abc import Callable
from typing import TypeVar

from attrs import evolve

from tracker.core.base.errors import Refusal
from tracker.core.commands import verbs
from tracker.core.commands.command import Command
from tracker.core.engine.corrections.revision import Revision
from tracker.core.engine.dice import AutoDice, DiceSource
from tracker.core.engine.draft import Draft
from tracker.core.fight.changes import changes_between
from tracker.core.fight.events import Cast, Event, Healed, Record
from tracker.core.fight.history import History
from tracker.core.fight.state import Combatant, DelayedSpell, Effect, Fight, Injury

Consequence = TypeVar("Consequence", Injury, Effect, DelayedSpell)


def redraft(draft: Draft, record: Record, command: Command, dice: DiceSource) -> Draft:
    """Return a draft in the state in which the record was first entered, with the dice of its versions."""
    versions = draft.history.entries(record)
    past = Draft(draft.history, command, dice, draft.sources)
    past.fight, past.versions = draft.history.at(versions[-1].n - 1), [version.event for version in versions]
    return past


def replace_record(draft: Draft, record: Record, past: Draft, carry_out: Callable[[Draft], Event]) -> Event:
    """Decide the `past` draft, and change the present from the record's consequences to the new ones."""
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
    # A later void must put back what was healed now, not then.
    return evolve(event, cures=tuple(cures)) if isinstance(event, Healed | Cast) else event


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
    again = redraft(draft, record, verbs.parse_command(record.command), AutoDice())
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
    """An edited injury keeps its place, since the oldest heals and wears off first."""
    places = {injury.id: place for place, injury in enumerate(old.injuries)}
    return evolve(
        new, injuries=tuple(sorted(new.injuries, key=lambda injury: places.get(injury.id, len(places))))
    )
