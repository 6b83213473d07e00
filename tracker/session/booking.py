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
from tracker.fight.changes import Join
from tracker.fight.events import Ended
from tracker.fight.history import History
from tracker.fight.state import Combatant
from tracker.library.combatants.carry_over import after_the_fight
from tracker.library.combatants.entries import CombatantEntry
from tracker.library.journal.effects import state_after, with_points
from tracker.library.journal.entries import Change, CharacterState, Entry, Journal
from tracker.library.journal.file import read_journal
from tracker.library.journal.members import Member, members_of
from tracker.library.journal.writing import append, opened
from tracker.library.library import Library
from tracker.session.party import change_to, next_entry


class Booked(NamedTuple):
    """`is_new` is false if the party had all of it already. `remarks` say what was left as it is."""

    entry: Entry
    is_new: bool
    remarks: list[str]


class Booking:
    """Books the fight that `began` then, and is saved at `path`."""

    def __init__(self, history: History, began: datetime, path: Path | None, library: Library) -> None:
        self._history, self._began, self._library = history, began, library
        is_ours = path and path.resolve().parent in (library.saves.resolve(), library.archive.resolve())
        self._save = printable(path.name if is_ours else str(path.resolve())) if path else ""
        self._remarks: list[str] = []

    @property
    def characters(self) -> list[Combatant]:
        return [combatant for combatant in self._history.fight.combatants if combatant.sheet.player]

    def is_booked(self) -> bool:
        """Whether this very save is, and not a copy of it."""
        earlier = read_journal(self._library.journal_file).booking_of(self._began)
        return earlier is not None and earlier.save == self._save

    def preview(self) -> Booked:
        """Return what `book` would do."""
        journal = read_journal(self._library.journal_file)
        return self._booked(journal, self._members(journal))

    def book(self) -> Booked:
        with opened(self._library) as journal:
            members = self._members(journal)
            known = {stored.name for stored in self._library.bestiary.party()}
            self._library.bestiary.keep_all(
                one.with_its_names for one in members.values() if one.name not in known
            )
            if (booked := self._booked(journal, members)).is_new:
                append(self._library, booked.entry)
        for member in members.values():
            self._library.copy_tables(member.sheet, self._history.fight.setup)
        return booked

    def _members(self, journal: Journal) -> dict[str, Member]:
        """Return the member for each character's id. One who is not in the party is new and unhurt."""
        if not self.characters:
            raise Invalid(_("This fight has no player character. Mark one with: set NAME player=yes"))
        rules, earlier = self._library.ruleset(""), journal.booking_of(self._began)
        party = members_of(self._library.bestiary, rules)
        booked_as = {change.combatant: change.who for change in earlier.changes} if earlier else {}
        members: dict[str, Member] = {}
        for character in self.characters:
            member = next((member for member in party if member.who == booked_as.get(character.id)), None)
            for names in ([self._first_name(character), character.name], [character.name]):
                if member is None or member in members.values():
                    stored = self._library.bestiary.character(names)
                    member = next((member for member in party if stored and member.name == stored.name), None)
            if member is None or member in members.values():
                member = Member(character.name, CombatantEntry(after_the_fight(character).sheet), rules)
            members[character.id] = member
        return members

    def _first_name(self, character: Combatant) -> str:
        joined = (
            change.combatant
            for record in self._history.records
            for change in record.changes
            if isinstance(change, Join)
        )
        return next(
            (one.name for one in (*self._history.opening.combatants, *joined) if one.id == character.id),
            character.name,
        )

    def _booked(self, journal: Journal, members: dict[str, Member]) -> Booked:
        fight, earlier, lines = (
            self._history.fight,
            journal.booking_of(self._began),
            experience_lines(self._history),
        )
        self._remarks = []
        changes = [
            self._change(journal, member, fight[who], points_of(lines.get(who, [])))
            for who, member in members.items()
        ]
        # One who is no longer a character of the fight gives back what it had from it.
        for member in members_of(self._library.bestiary, self._library.ruleset("")):
            if (
                earlier
                and (old := earlier.change_of(member.who))
                and old.points
                and member not in members.values()
            ):
                changes.append(change_to(member, with_points(member.state, -old.points), 0))
        if earlier and earlier.save != self._save:
            self._remarks.append(
                _("This replaces the booking of {save}, which began as the same fight.", save=earlier.save)
            )
        entry = evolve(
            next_entry(journal, "fight"),
            began=self._began,
            title=fight.setup.title,
            save=self._save,
            changes=tuple(changes),
        )
        return Booked(
            entry, earlier is None or _booked_values(entry) != _booked_values(earlier), self._remarks
        )

    def _change(self, journal: Journal, member: Member, character: Combatant, points: int) -> Change:
        earlier = journal.booking_of(self._began)
        old = earlier.change_of(member.who) if earlier else None
        since = [entry for entry in self._entries_since(journal) if entry.change_of(member.who)]
        state, carried = member.state, None
        if later := next((entry for entry in reversed(since) if entry.kind == "fight"), None):
            self._remarks.append(
                _(
                    "{who} has been in a later fight, “{title}”, so only the points are booked.",
                    who=member.name,
                    title=later.title,
                )
            )
        else:
            extras = after_the_fight(character, self._state_before(journal, member).wounds).extras
            carried = CharacterState(extras.separate_wounds, extras.stabilised, extras.power_spent)
            state = self._wounds_now(member, carried, old.carried if old else None, since)
        change = change_to(member, with_points(state, points - (old.points if old else 0)), points)
        still_reached = (
            old.new_level if old and old.new_level <= member.in_state(change.after).level_earned else 0
        )
        return evolve(
            change, combatant=character.id, carried=carried, new_level=change.new_level or still_reached
        )

    def _state_before(self, journal: Journal, member: Member) -> CharacterState:
        """Return the member's state before the fight's first booking."""
        changes = (entry.change_of(member.who) for entry in journal.done if entry.began == self._began)
        return next((change.before for change in changes if change), member.state)

    def _entries_since(self, journal: Journal) -> list[Entry]:
        """Return what has changed the party's wounds since the fight was over, or since it was booked."""
        records = self._history.in_force
        ended = [record for record in records if isinstance(record.event, Ended)] or records
        over = ended[-1].time if ended else self._began
        entries, is_past_it = [], False
        for entry in journal.in_force:
            if entry.began == self._began:
                is_past_it = True
            elif entry.began:
                has_set_wounds = is_past_it and any(change.carried for change in entry.changes)
                entries += [entry] if has_set_wounds or entry.began.replace(microsecond=0) > over else []
            elif is_past_it or entry.time > over:
                entries.append(entry)
        return entries

    def _wounds_now(
        self, member: Member, carried: CharacterState, old: CharacterState | None, since: Sequence[Entry]
    ) -> CharacterState:
        """Return the state that follows from `carried`, apart from what was edited by hand since `old`."""
        now, state = member.state, self._replayed(member, carried, since)
        if old is None:
            return state
        expected, wanted = self._replayed(member, old, since), state
        if (now.wounds, now.stabilised) != (expected.wounds, expected.stabilised):
            state = evolve(state, wounds=now.wounds, stabilised=now.stabilised)
        if now.power_spent != expected.power_spent:
            state = evolve(state, power_spent=now.power_spent)
        if state != wanted:
            self._remarks.append(
                _("What was changed by hand in {who}'s wounds or power points stays.", who=member.name)
            )
        return state

    def _replayed(self, member: Member, state: CharacterState, entries: Sequence[Entry]) -> CharacterState:
        for entry in entries:
            state = state_after(entry, member.in_state(state), self._library)
        return evolve(state, experience=member.state.experience)


def _booked_values(entry: Entry) -> object:
    return (
        entry.save,
        entry.title,
        [(one.who, one.points, one.carried) for one in entry.changes if one.combatant],
    )
