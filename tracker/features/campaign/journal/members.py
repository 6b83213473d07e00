"""The party's members, as the journal names and changes them, and finding them in a fight."""

from collections.abc import Collection, Mapping, Sequence
from itertools import chain, count
from typing import NamedTuple

from attrs import evolve

from tracker.core.base.strings import folded
from tracker.core.engine.roster import new_combatants, with_carried_wounds
from tracker.core.engine.wounds import with_health_updated
from tracker.core.experience.effective_log import as_they_joined, effective_log
from tracker.core.experience.points import experience_lines
from tracker.core.fight.events import Removed
from tracker.core.fight.history import History
from tracker.core.fight.sheet import Sheet, Spell
from tracker.core.fight.state import Combatant
from tracker.core.library.combatants.bestiary import Bestiary, with_names
from tracker.core.library.combatants.entries import CombatantEntry
from tracker.core.library.library import Library
from tracker.core.rules.experience import least_points, level_of
from tracker.core.rules.rest import LastingWound, suggested_days
from tracker.core.rules.ruleset import Ruleset
from tracker.features.campaign.journal.carry_over import after_the_fight
from tracker.features.campaign.journal.entries import Change, CharacterState, ValueChange
from tracker.features.campaign.journal.values import value_changes, with_values


class Member(NamedTuple):
    """A character of the party. `who` is its name in the journal, which stays when it is renamed."""

    who: str
    entry: CombatantEntry
    rules: Ruleset

    @property
    def sheet(self) -> Sheet:
        return self.entry.sheet

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def is_secret(self) -> bool:
        """Whether the other players must not learn its name."""
        return self.sheet.hidden or bool(self.sheet.alias)

    @property
    def state(self) -> CharacterState:
        extras, points = self.entry.extras, self.sheet.experience
        points = least_points(self.sheet.level, self.rules) if points is None else points
        return CharacterState(extras.separate_wounds, extras.stabilised, extras.power_spent, points)

    @property
    def level_earned(self) -> int:
        """The level that it has, or the higher one that its points have reached."""
        return max(self.sheet.level, level_of(self.state.experience, self.rules))

    @property
    def next_level_at(self) -> int:
        return least_points(self.level_earned + 1, self.rules)

    @property
    def combatant(self) -> Combatant:
        """The member as a combatant, so that the rules of a fight can be asked about it."""
        (fresh,) = new_combatants(self.sheet, 1, ())
        return self.in_fight(fresh, self.rules)

    @property
    def healing_spells(self) -> list[Spell]:
        return [spell for spell in self.sheet.spells if spell.heal]

    @property
    def wounds_with_a_penalty(self) -> list[int]:
        """The numbers of those wounds, counted from 1 among all of its wounds."""
        return [number for number, lasting in enumerate(self.state.wounds, 1) if lasting.wound.penalty]

    @property
    def suggested_days(self) -> dict[int, int]:
        """The days that the ruleset suggests for the wounds that have none yet, by the wounds' numbers."""
        wounds = () if self.state.is_dead else self.state.wounds
        return {
            number: days
            for number, lasting in enumerate(wounds, 1)
            if not lasting.days and (days := suggested_days(self.rules, lasting.wound))
        }

    def change_to(self, state: CharacterState, points: int = 0) -> Change:
        """Return the journal's change that leads to this state, in which it has earned these points."""
        level = self.in_state(state).level_earned
        return Change(
            self.who, self.name, self.state, state, points, level if level > self.level_earned else 0
        )

    def in_fight(self, combatant: Combatant, rules: Ruleset) -> Combatant:
        """Return a fight's combatant with the member's wounds and spent power points in place of its own."""
        extras = self.entry.extras
        hurt = with_carried_wounds(
            combatant,
            extras.wounds,
            extras.power_spent,
            parts=extras.separate_wounds,
            stabilised=extras.stabilised,
        )
        return with_health_updated(hurt, rules)

    def in_state(self, state: CharacterState) -> "Member":
        sheet, extras = self.entry
        if state.experience != self.state.experience:
            sheet = evolve(sheet, experience=state.experience)
        extras = evolve(
            extras.with_wounds(state.wounds), stabilised=state.stabilised, power_spent=state.power_spent
        )
        return self._replace(entry=CombatantEntry(sheet, extras))

    def with_values(self, changes: Sequence[ValueChange]) -> "Member":
        """Return the member with these changes to its sheet. Another level leaves its points as they are."""
        sheet = with_values(self.sheet, changes)
        return self._replace(entry=self.entry._replace(sheet=sheet)).in_state(self.state)

    @property
    def with_its_names(self) -> CombatantEntry:
        """The member's entry with its names noted, by which it is recognised after a rename in an editor."""
        known = self.entry.extras.known_as[:1] == (self.who,)
        entry = self.entry if known else self.entry._replace(extras=evolve(self.entry.extras, known_as=()))
        return with_names(entry, self.who, self.name)


def lasting_state(combatant: Combatant, brought: Sequence[LastingWound] = ()) -> CharacterState:
    """Return what a combatant would take out of its fight. Wounds that it has `brought` keep their days."""
    extras = after_the_fight(combatant, brought).extras
    return CharacterState(extras.separate_wounds, extras.stabilised, extras.power_spent)


def members_of(library: Library) -> list[Member]:
    """Return the party by name. A copy of someone's file is a new character, whatever it is known as."""
    party, rules = [stored.entry for stored in library.bestiary.party()], library.ruleset("")
    members: list[Member] = []
    for entry in sorted(party, key=_claim, reverse=True):
        members.append(Member(_free_who(entry, members), entry, rules))
    return sorted(members, key=lambda member: party.index(member.entry))


def whole_party(library: Library) -> list[Member]:
    """Return the party in order to change it. Refuse if someone's file cannot be read."""
    library.bestiary.check_party()
    return members_of(library)


def newcomer(sheet: Sheet, rules: Ruleset, party: Collection[Member]) -> Member:
    return Member(_free_who(entry := CombatantEntry(sheet), party), entry, rules)


def _claim(entry: CombatantEntry) -> tuple[bool, ...]:
    """Of two who would have the same `who`, the one whose name fits its noted names best keeps it."""
    name, known_as = entry.sheet.name, entry.extras.known_as
    return known_as[-1:] == (name,), name in known_as, bool(known_as)


def _free_who(entry: CombatantEntry, others: Collection[Member]) -> str:
    name, taken = entry.sheet.name, {folded(other.who) for other in others}
    candidates = chain(entry.extras.known_as[:1], [name], (f"{name[:70]} {n}" for n in count(2)))
    return next(who for who in candidates if folded(who) not in taken)


def characters_of(history: History) -> list[Combatant]:
    """Return the player characters of a fight, with those who were removed after it had changed them.

    One whose joining is void was never there.
    """
    fight = history.fight
    characters = [combatant for combatant in fight.roster.values() if combatant.sheet.player]
    if not any(character.removed for character in characters):
        return characters
    joined, earners = as_they_joined(history), experience_lines(history)
    removed_by_hand = {
        who for step in effective_log(history) if isinstance(step.event, Removed) for who in step.event.who
    }

    def was_changed(one: Combatant) -> bool:
        first = joined[one.id]
        return (
            one.id in earners
            or lasting_state(first) != lasting_state(one)
            or bool(value_changes(first.sheet, one.sheet))
        )

    return [one for one in characters if not one.removed or (one.id in removed_by_hand and was_changed(one))]


def members_in(
    history: History, party: list[Member], bestiary: Bestiary, booked_as: Mapping[str, str]
) -> dict[str, Member]:
    """Return the member for each character's id. One who is not in the party is left out.

    `booked_as` gives the `who` for the ids that an earlier booking has matched.
    """
    by_who, by_name = {member.who: member for member in party}, {member.name: member for member in party}
    characters = characters_of(history)
    found = {
        character.id: by_who[who]
        for character in characters
        if (who := booked_as.get(character.id, "")) in by_who
    }
    joined, guesses = as_they_joined(history), []
    for character in characters:
        first = joined[character.id].sheet
        for rank, stored in enumerate(
            [*bestiary.ever_called(first.name), *bestiary.ever_called(character.name)]
        ):
            # Where a name has passed from one member to another, their values tell them apart.
            differs = _values(stored.entry.sheet) != _values(first)
            guesses.append((character.removed, differs, rank, character.id, stored.name))
    for *_order, combatant, name in sorted(guesses):
        if combatant not in found and by_name[name] not in found.values():
            found[combatant] = by_name[name]
    return found


def _values(sheet: Sheet) -> object:
    return sheet.hits, sheet.at, sheet.db, sheet.level, [weapon.name for weapon in sheet.weapons]
