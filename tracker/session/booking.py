"""Booking a fight: its experience, wounds and spent power points go to the party.

Booking it again replaces the first booking. What the party has done since is then worked out anew from
the corrected wounds.
"""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from attrs import evolve

from tracker.analysis.statistics.experience import experience_lines, points_of
from tracker.base.errors import Invalid
from tracker.base.language import _
from tracker.base.strings import printable
from tracker.fight.events import Ended
from tracker.fight.history import History
from tracker.fight.state import Combatant
from tracker.library.combatants.carry_over import after_the_fight
from tracker.library.journal.effects import state_after, with_points
from tracker.library.journal.entries import Change, CharacterState, Entry, Journal
from tracker.library.journal.file import read_journal
from tracker.library.journal.matching import as_they_joined, members_in
from tracker.library.journal.members import Member, members_of, newcomer
from tracker.library.journal.writing import append, opened
from tracker.library.library import Library
from tracker.rules.wounds import summed
from tracker.session.party import change_to, next_entry
from tracker.text.words import names


class Booked(NamedTuple):
    """`is_new` is false if the party had all of it already. `remarks` say what the GM may not expect."""

    entry: Entry
    is_new: bool
    remarks: list[str]


class Booking:
    """Books the fight that `began` then, and is saved at `path`."""

    def __init__(self, history: History, began: datetime, path: Path | None, library: Library) -> None:
        self.history, self.began, self.library = history, began, library
        is_ours = path and path.resolve().parent in (library.saves.resolve(), library.archive.resolve())
        self.save = printable(path.name if is_ours else str(path.resolve())) if path else ""

    def is_booked(self) -> bool:
        """Whether this very save is, and not a copy of it."""
        earlier = read_journal(self.library.journal_file).booking_of(self.began)
        return earlier is not None and earlier.save == self.save

    def preview(self) -> Booked:
        """Return what `book` would do."""
        return _Plan(self, read_journal(self.library.journal_file)).booked

    def book(self) -> Booked:
        with opened(self.library) as journal:
            plan = _Plan(self, journal)
            self.library.bestiary.keep_all(member.with_its_names for member in plan.newcomers)
            if plan.booked.is_new:
                append(self.library, plan.booked.entry)
        for member in plan.members.values():
            self.library.copy_tables(member.sheet, self.history.fight.setup)
        return plan.booked


class _Plan:
    """What a booking does to the party as it is now. `members` are by their ids in the fight."""

    def __init__(self, booking: Booking, journal: Journal) -> None:
        self._history, self._library, self._began = booking.history, booking.library, booking.began
        self._journal, self._earlier = journal, journal.booking_of(booking.began)
        self._old = {change.who: change for change in self._earlier.changes} if self._earlier else {}
        self._party = members_of(self._library.bestiary, self._library.ruleset(""))
        self._remarks: list[str] = []
        self._began_otherwise: list[str] = []
        self.newcomers: list[Member] = []
        self.members = self._find_members()
        self.booked = self._booked(booking.save)

    def _find_members(self) -> dict[str, Member]:
        """A character who is not in the party joins it, unless it has left since the earlier booking."""
        characters = [one for one in self._history.fight.combatants if one.sheet.player]
        if not characters:
            raise Invalid(_("This fight has no player character. Mark one with: set NAME player=yes"))
        bestiary, rules = self._library.bestiary, self._library.ruleset("")
        booked_as = {change.combatant: who for who, change in self._old.items()}
        found = members_in(self._history, self._party, bestiary, booked_as)
        for character in (one for one in characters if one.id not in found):
            bestiary.check_party()  # the member may be in a file that cannot be read
            if character.id in booked_as:
                self._remarks.append(_("{who} has left the party, and gets nothing.", who=character.name))
                continue
            bestiary.check_unused(character.name)
            sheet = after_the_fight(character).sheet
            found[character.id] = newcomer(sheet, rules, [*self._party, *self.newcomers])
            self.newcomers.append(found[character.id])
        return {one.id: found[one.id] for one in characters if one.id in found}

    def _booked(self, save: str) -> Booked:
        fight, lines, earlier = self._history.fight, experience_lines(self._history), self._earlier
        changes = {
            member.who: self._change(member, fight[combatant], points_of(lines.get(combatant, [])))
            for combatant, member in self.members.items()
        }
        changes |= {who: self._withdrawn(old) for who, old in self._old.items() if who not in changes}
        if self._began_otherwise:
            self._remarks.append(
                _(
                    "For {who}, this fight began with other wounds or power points than the party's. "
                    "Booking it replaces those.",
                    who=names(self._began_otherwise),
                )
            )
        if earlier and earlier.save != save:
            self._remarks.append(
                _("This replaces the booking of {save}, which began as the same fight.", save=earlier.save)
            )
        entry = evolve(
            next_entry(self._journal, "fight"),
            began=self._began,
            title=fight.setup.title,
            save=save,
            changes=tuple(changes.values()),
        )
        return Booked(entry, earlier is None or _given(entry) != _given(earlier), self._remarks)

    def _change(self, member: Member, character: Combatant, points: int) -> Change:
        """Add the difference to the earlier booking's points, and carry the wounds over."""
        old, since = self._old.get(member.who), self._entries_since(member)
        state, carried = member.state, old.carried if old else None
        if later := [entry for entry in since if entry.kind == "fight"]:
            remark = _("{who} has been in a later fight, “{title}”, so only the points are booked.")
            self._remarks.append(remark.format(who=member.name, title=later[-1].title or later[-1].save))
        else:
            before = self._state_before(member, since)
            if not old and member not in self.newcomers and not self._knew(character, before):
                self._began_otherwise.append(member.name)
            extras = after_the_fight(character, before.wounds).extras
            corrected = CharacterState(extras.separate_wounds, extras.stabilised, extras.power_spent)
            state = self._replayed(member, corrected, since)
            if carried:
                state = self._with_edits(member, state, expected=self._replayed(member, carried, since))
            carried = corrected
        change = change_to(member, with_points(state, points - (old.points if old else 0)), points)
        if old and not change.new_level and old.new_level <= member.in_state(change.after).level_earned:
            change = evolve(change, new_level=old.new_level)
        return evolve(change, combatant=character.id, carried=carried)

    def _withdrawn(self, old: Change) -> Change:
        """One who is no longer a character of the fight gives back its points, unless it has left."""
        if member := next((member for member in self._party if member.who == old.who), None):
            return change_to(member, with_points(member.state, -old.points), 0)
        return evolve(old, before=old.after)

    def _entries_since(self, member: Member) -> list[Entry]:
        """Return what the member has taken part in since the fight was over, or since it was booked."""
        records = self._history.in_force
        ends = [record for record in records if isinstance(record.event, Ended)] or records
        over = ends[-1].time if ends else self._began
        since, is_after_booking = [], False
        for entry in self._journal.in_force:
            if entry is self._earlier:
                is_after_booking = True
            elif change := entry.change_of(member.who):
                time = (entry.began or entry.time).replace(microsecond=0)
                gave_only_points = entry.kind == "fight" and not change.carried
                if time > over or (is_after_booking and not gave_only_points):
                    since.append(entry)
        return since

    def _state_before(self, member: Member, since: Sequence[Entry]) -> CharacterState:
        """Return the member's state before the fight's first booking, and before the entries `since`."""
        entries = (entry for entry in self._journal.done if entry.began == self._began or entry in since)
        changes = (entry.change_of(member.who) for entry in entries)
        return next((change.before for change in changes if change), member.state)

    def _knew(self, character: Combatant, state: CharacterState) -> bool:
        """Whether the character came into the fight in this state, or has left it so."""
        joined, left = as_they_joined(self._history)[character.id], after_the_fight(character).extras
        noted = summed([lasting.wound for lasting in state.wounds]), state.power_spent
        return noted in ((joined.wounds, joined.power_spent), (left.wounds, left.power_spent))

    def _replayed(self, member: Member, state: CharacterState, entries: Sequence[Entry]) -> CharacterState:
        for entry in entries:
            state = state_after(entry, member.in_state(state), self._library)
        return evolve(state, experience=member.state.experience)

    def _with_edits(self, member: Member, wanted: CharacterState, expected: CharacterState) -> CharacterState:
        """Where the member is not as `expected`, someone has edited its file, and that stays."""
        now, state = member.state, wanted
        if (now.wounds, now.stabilised) != (expected.wounds, expected.stabilised):
            state = evolve(state, wounds=now.wounds, stabilised=now.stabilised)
        if now.power_spent != expected.power_spent:
            state = evolve(state, power_spent=now.power_spent)
        if state != wanted:
            self._remarks.append(
                _("What was changed by hand in {who}'s wounds or power points stays.", who=member.name)
            )
        return state


def _given(entry: Entry) -> object:
    """Return what a booking gives, whatever state the party was in."""
    return entry.save, entry.title, {one.who: (one.points, one.carried) for one in entry.changes}
