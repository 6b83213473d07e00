"""A member's state, worked out from all that has happened to it in the order in which it happened."""

from collections.abc import Iterator
from datetime import datetime
from itertools import accumulate, pairwise
from typing import NamedTuple

from attrs import evolve

from tracker.core.engine.sources import Sources
from tracker.features.campaign.journal.differences import counterpart, with_difference, with_points
from tracker.features.campaign.journal.effects import state_after
from tracker.features.campaign.journal.entries import Change, CharacterState, Entry, Journal
from tracker.features.campaign.journal.members import Member, lasting_state
from tracker.features.campaign.journal.values import revised_sheet, value_changes


class _Step(NamedTuple):
    """Something that led from `before` to `after`. Without an entry, it is a change by hand."""

    time: datetime
    before: CharacterState
    after: CharacterState
    entry: Entry | None = None


def revised(member: Member, journal: Journal, entry: Entry, sources: Sources) -> Change:
    """Return what becomes of the member once this booking, undo or redo has changed what happened.

    The past is played through with the entry and without it, and the member gets the difference. So
    nothing else moves, even if the rules have changed since.
    """
    timeline = _Timeline(member, journal.extended(entry), sources)
    state = with_difference(member.state, timeline.state_by(journal), timeline.state_by(timeline.journal))
    sheet = revised_sheet(member.sheet, member.who, journal, timeline.journal)
    return Change(member.who, member.name, member.state, state, written=value_changes(member.sheet, sheet))


class _Timeline:
    """Plays a member's fights, rests and changes by hand through, in the order of their times."""

    def __init__(self, member: Member, journal: Journal, sources: Sources) -> None:
        self.journal, self._member, self._sources = journal, member, sources
        self._changes = journal.changes_of(member.who)
        # The journal's own order holds even if the clock has been set back.
        self._times = dict(enumerate(accumulate((entry.time for entry in journal.entries), max), 1))

    def state_by(self, journal: Journal) -> CharacterState:
        """Return the state to which the changes by hand and this journal's entries lead."""
        entries = journal.standing_for(self._member.who)
        fights = sorted(self._fights(entries), key=lambda step: step.time)
        steps = [*fights, *self._between_fights(entries, fights), *self._changes_by_hand()]
        _entry, first = self._changes[0]
        state = first.before
        for step in sorted(steps, key=lambda step: step.time):
            state = self._after(step, state, entries)
        return state

    def _fights(self, entries: list[Entry]) -> Iterator[_Step]:
        for entry in sorted(entries, key=lambda entry: entry.began or entry.time):
            if (change := entry.change_of(self._member.who)) and change.stages:
                for old, new in pairwise(change.stages):
                    yield _Step(min(new.time, self._times[entry.n]), old.state, new.state, entry)
                end = min(change.stages[-1].time, self._times[entry.n])
                yield _Step(end, CharacterState(), CharacterState(experience=change.points), entry)

    def _between_fights(self, entries: list[Entry], fights: list[_Step]) -> Iterator[_Step]:
        """Yield the rests, healings and awards.

        One who has joined the party by a late booking also shares in what everyone did since that fight.
        """
        first_entry, _change = self._changes[0]
        for entry in entries:
            time, change = self._times[entry.n], entry.change_of(self._member.who)
            if change and not change.stages:
                yield _Step(time, change.before, change.after, entry)
            elif entry.everyone and entry.n < first_entry.n and fights and fights[0].time <= time:
                yield _Step(time, CharacterState(), CharacterState(), entry)

    def _changes_by_hand(self) -> Iterator[_Step]:
        """Yield the edits of the member's file, which show where an entry found it changed since the last."""
        for (entry, last), (_next, following) in pairwise(self._changes):
            if last.after != following.before:
                yield _Step(self._times[entry.n], last.after, following.before)

    def _after(self, step: _Step, state: CharacterState, entries: list[Entry]) -> CharacterState:
        entry = step.entry
        if entry is None:
            return with_difference(state, step.before, step.after)
        change = entry.change_of(self._member.who)
        if entry.kind != "fight":
            if change and state == change.before:
                return change.after
            return state_after(
                _for_its_wound(entry, change, state), self._member.in_state(state), self._sources, entries
            )
        if change and not change.stages:  # the second release noted only what it did to the party
            return with_difference(state, step.before, step.after)
        points = step.after.experience - step.before.experience
        state = with_difference(state, step.before, evolve(step.after, experience=step.before.experience))
        tidied = lasting_state(self._member.in_state(state).combatant, state.wounds)
        return with_points(evolve(tidied, experience=state.experience), points)


def _for_its_wound(entry: Entry, change: Change | None, state: CharacterState) -> Entry:
    """Return the entry with the number that the wound which it meant has in this state."""
    if not (change and 0 < entry.wound <= len(change.before.wounds)):
        return entry
    index = counterpart(change.before.wounds[entry.wound - 1], state.wounds)
    return evolve(entry, wound=0 if index is None else index + 1)
