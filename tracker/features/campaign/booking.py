"""Booking a fight: the party gets what the fight changed, at the time when it did.

Booking it again replaces the first booking.
"""

from pathlib import Path
from typing import NamedTuple

from attrs import evolve

from tracker.core.base.errors import Invalid, Refusal
from tracker.core.base.files import is_file
from tracker.core.base.language import _
from tracker.core.base.strings import printable
from tracker.core.experience.effective_log import as_they_joined
from tracker.core.experience.points import experience_lines, points_of
from tracker.core.library.library import Library
from tracker.core.library.saved_fights import FightIndex
from tracker.core.session.session import Session
from tracker.core.store.save import Save
from tracker.core.text.words import names
from tracker.features.campaign.journal.carry_over import after_the_fight
from tracker.features.campaign.journal.entries import Change, CharacterState, Entry, Journal, Stage
from tracker.features.campaign.journal.file import append, current_journal, opened, read_journal
from tracker.features.campaign.journal.members import Member, characters_of, members_in, newcomer, whole_party
from tracker.features.campaign.journal.stages import stages_of
from tracker.features.campaign.journal.timeline import revised
from tracker.features.campaign.journal.values import is_tally, value_changes
from tracker.features.campaign.played_fights import PlayedFights, is_copy
from tracker.features.campaign.words import changed_values


class Booked(NamedTuple):
    """The outcome of a booking: its entry in the journal, and remarks on what the GM may not expect.

    `is_new` is false if the party had all of it already.
    """

    entry: Entry
    is_new: bool
    remarks: list[str]


class Booking:
    """The booking of a session's fight, which can be looked at before it is entered in the journal."""

    def __init__(self, session: Session) -> None:
        path, library = session.path, session.library
        self.history, self.opening, self.library = session.history, session.save.opening, library
        is_ours = path and path.resolve().parent in (library.saves.resolve(), library.archive.resolve())
        self.save = printable(path.name if is_ours else str(path.resolve())) if path else ""

    def is_booked(self) -> bool:
        """Return whether this very save is booked, even if it was renamed since. A copy of it is not."""
        earlier = current_journal(self.library).booking_of(self.opening.began)
        return earlier is not None and self.is_the_save_of(earlier)

    def is_the_save_of(self, booking: Entry) -> bool:
        """Return whether a booking of a fight with the same start was made from this save, and no copy."""
        if booking.save == self.save:
            return True
        places = (self.library.saves / booking.save, self.library.archive / booking.save)
        if booking.title != self.history.fight.setup.title or any(_holds(at, booking) for at in places):
            return False
        found = PlayedFights(self.library).booked(booking)
        return found is None or found.path.name == self.save

    def preview(self) -> Booked:
        """Return what `enter` would do."""
        return _Plan(self, current_journal(self.library)).booked

    def enter(self) -> Booked:
        """Give the party what the fight has changed, and return the journal's entry for that."""
        with opened(self.library) as journal:
            plan = _Plan(self, journal)
            self.library.bestiary.keep_all(member.with_its_names for member in plan.newcomers)
            if plan.booked.is_new:
                append(self.library, plan.booked.entry)
        for member in plan.members.values():
            change = plan.booked.entry.change_of(member.who)
            sheet = member.with_values(change.written if change else ()).sheet
            self.library.copy_tables(sheet, self.history.fight.setup)
        return plan.booked


class _Plan:
    """What a booking does to the party as it is now. `members` are by their ids in the fight."""

    def __init__(self, booking: Booking, journal: Journal) -> None:
        if booking.opening.demo:
            raise Invalid(_("This fight is an example with characters of its own, so it is not booked."))
        self._history, self._library, self._opening = booking.history, booking.library, booking.opening
        self._journal, self._earlier = journal, journal.booking_of(booking.opening.began)
        self._old = {change.who: change for change in self._earlier.changes} if self._earlier else {}
        self._party = whole_party(self._library)
        self._remarks: list[str] = []
        self.newcomers: list[Member] = []
        characters = [combatant.id for combatant in characters_of(self._history)]
        if not characters:
            raise Invalid(_("This fight has no player character. Mark one with: set NAME player=yes"))
        breaks = sorted(
            entry.time for entry in journal.entries if entry.kind not in ("fight", "undo", "redo")
        )
        self._stages = stages_of(self._history, characters, self._opening.began, breaks)
        self._joined = as_they_joined(self._history)
        self.members = self._find_members()
        self.booked = self._booked(booking)

    def _find_members(self) -> dict[str, Member]:
        """Match the characters to members. One who is in no file joins the party, unless it has left it."""
        bestiary, rules = self._library.bestiary, self._library.ruleset("")
        booked_as = {change.combatant: who for who, change in self._old.items()}
        found = members_in(self._history, self._party, bestiary, booked_as)
        strangers = (self._history.fight[who] for who in self._stages if who not in found)
        for character in sorted(strangers, key=lambda character: character.removed):
            if character.removed and character.name in (member.name for member in found.values()):
                remark = _(
                    "{who} was removed and added again. Only the second is booked.", who=character.name
                )
                self._remarks.append(remark)
                continue
            if character.id in booked_as:
                self._remarks.append(_("{who} has left the party, and gets nothing.", who=character.name))
                continue
            bestiary.check_unused(character.name)
            member = newcomer(after_the_fight(character).sheet, rules, [*self._party, *self.newcomers])
            member = member.with_values(value_changes(character.sheet, self._joined[character.id].sheet))
            brought = self._stages[character.id][0].state
            found[character.id] = member.in_state(evolve(brought, experience=member.state.experience))
            self.newcomers.append(found[character.id])
        return {who: found[who] for who in self._stages if who in found}

    def _booked(self, booking: Booking) -> Booked:
        lines, earlier = experience_lines(self._history), self._earlier
        changes = {
            member.who: self._given(member, combatant, points_of(lines.get(combatant, [])))
            for combatant, member in self.members.items()
        }
        changes |= {who: self._withdrawn(old) for who, old in self._old.items() if who not in changes}
        entry = self._journal.next_entry(
            "fight",
            began=self._opening.began,
            title=self._history.fight.setup.title,
            save=booking.save,
            changes=tuple(changes.values()),
        )
        entry = evolve(entry, changes=tuple(self._worked_out(change, entry) for change in entry.changes))
        if had_it := [
            change.name for change in entry.changes if change.had_it and change.who not in self._old
        ]:
            remark = _(
                "For {who}, the party's files already take account of this fight. It gives only its points."
            )
            self._remarks.append(remark.format(who=names(had_it)))
        if earlier and not booking.is_the_save_of(earlier):
            self._remarks.append(
                _("This replaces the booking of {save}, which began as the same fight.", save=earlier.save)
            )
        is_new = earlier is None or (earlier.save, earlier.title) != (entry.save, entry.title)
        return Booked(entry, is_new or any(map(self._is_new, entry.changes)), self._remarks)

    def _given(self, member: Member, combatant: str, points: int) -> Change:
        """Return what the fight gives a member. If its file had that already, only corrections add to it."""
        stages, old = self._stages[combatant], self._old.get(member.who)
        had_it = old.had_it if old and old.stages else self._is_in_its_file(member, stages)
        if had_it:
            known = old and (old.stages[0].state if old.stages else old.carried)
            stages = (Stage(stages[0].time, known or stages[-1].state), stages[-1])
        change = member.change_to(member.state, points)
        values = value_changes(self._joined[combatant].sheet, self._history.fight[combatant].sheet)
        return evolve(change, combatant=combatant, stages=stages, had_it=had_it, values=values)

    def _is_in_its_file(self, member: Member, stages: tuple[Stage, ...]) -> bool:
        """Whether the fight reached the member without the journal: by hand, or by the first release."""
        brought, carried, changes = stages[0].state, stages[-1].state, self._journal.changes_of(member.who)
        if member in self.newcomers or brought == carried:
            return False
        over = stages[-1].time
        left = next((change.after for entry, change in reversed(changes) if entry.time < over), brought)
        found = next((change.before for entry, change in changes if entry.time >= over), member.state)
        if self._opening.curtain:
            return _alike(left, brought) and _alike(found, carried) and not _alike(left, found)
        # The first release wrote each fight's totals into the files, so only its last can be missing there.
        later = (fight for fight in PlayedFights(self._library).unbooked([]) if fight.began > stages[0].time)
        return not _alike(found, brought) or any(not fight.curtain for fight in later)

    def _withdrawn(self, old: Change) -> Change:
        """Take back what an earlier booking gave someone who is no longer a character of the fight.

        One whose file is not in the party just now keeps it all.
        """
        if member := self._member(old.who):
            nothing = (Stage(self._opening.began, CharacterState()),)
            return evolve(member.change_to(member.state), stages=nothing)
        return evolve(old, before=old.after, written=(), absent=True)

    def _worked_out(self, change: Change, entry: Entry) -> Change:
        """Return the change with the state that the member is in after the booking, and its new level."""
        if not (member := self._member(change.who)):
            return change
        outcome = revised(member, self._journal, entry, self._library)
        after, edited = outcome.after, member.with_values(outcome.written)
        level, old = edited.change_to(after, change.points).new_level, self._old.get(change.who)
        self._remark_on_values(member, edited, change)
        if old and not level and old.new_level <= member.in_state(after).level_earned:
            level = old.new_level
        return evolve(change, after=after, new_level=level, written=outcome.written)

    def _remark_on_values(self, member: Member, edited: Member, change: Change) -> None:
        """Say which values the booking changes, and which of the fight's it does not."""
        if written := value_changes(member.sheet, edited.sheet):
            values = changed_values(written)
            self._remarks.append(_("New values for {who}: {values}.", who=member.name, values=values))
        old = self._old.get(change.who)
        known = old.values if old else ()
        if fresh := {value.path for value in change.values if value not in known and not is_tally(value)}:
            different = value_changes(edited.sheet, self._history.fight[change.combatant].sheet)
            if missed := [value for value in different if value.path in fresh]:
                remark = _("The file of {who} has other values by now, so this is not booked: {values}.")
                self._remarks.append(remark.format(who=member.name, values=changed_values(missed)))

    def _is_new(self, change: Change) -> bool:
        if change.absent:
            return False
        if not (old := self._old.get(change.who)) or old.absent or change.changes_the_file:
            return True
        if change.values != old.values:
            return True
        return change.points != old.points or bool(old.stages and old.stages != change.stages)

    def _member(self, who: str) -> Member | None:
        return next((member for member in (*self._party, *self.newcomers) if member.who == who), None)


def _holds(path: Path, booking: Entry) -> bool:
    """Return whether a file is the booked fight's save. A damaged one counts as that."""
    try:
        return is_file(path) and Save(path).opening.began == booking.began
    except Refusal:
        return True


def _alike(state: CharacterState, other: CharacterState) -> bool:
    return (state.total, state.power_spent) == (other.total, other.power_spent)


def unbooked_fight(library: Library) -> Session | None:
    """Return the party's last fight that has ended, unless it is booked.

    An older one is not returned: the GM has been asked about it already. While the journal is damaged,
    nothing can be booked, and fights go on.
    """
    index = FightIndex(library)
    try:
        for path in library.saved_fights():
            if _has_ended(path, index) and _is_the_partys(session := Session.open(path, library)):
                is_booked = read_journal(library.journal_file).booking_of(session.save.opening.began)
                return None if is_booked else session
    except Refusal:
        return None
    return None


def _has_ended(path: Path, index: FightIndex) -> bool:
    summary = index.known(path).summary or index.read(path).summary
    return bool(summary and summary.ended)


def _is_the_partys(session: Session) -> bool:
    """Say whether a fight was really played, by the party or by those who would be its first members."""
    bestiary = session.library.bestiary
    characters = [combatant.name for combatant in characters_of(session.history)]
    if not characters or session.save.opening.demo or is_copy(session.history):
        return False
    return not bestiary.party() or any(map(bestiary.ever_called, characters))
