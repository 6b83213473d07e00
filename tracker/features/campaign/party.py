"""The party between fights. Each change is an entry of the journal, and can be undone."""

import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import zip_longest
from random import Random

from attrs import evolve

from tracker.core.base.errors import Illegal, Invalid, excerpt
from tracker.core.base.language import _, ngettext
from tracker.core.base.limits import MOST_EXPERIENCE
from tracker.core.base.strings import plain_dashes, printable
from tracker.core.commands.readers import dice_shown
from tracker.core.engine.spell_costs import power_cost, power_shortage_message
from tracker.core.fight.names import find, find_all
from tracker.core.fight.sheet import Spell
from tracker.core.library.library import Library
from tracker.core.rules.rest import HOURS_A_DAY, MOST_DAYS, needs_treatment
from tracker.core.rules.wound_dice import (
    AmountRoll,
    Dice,
    as_they_fell,
    dice_in,
    with_amounts_rolled,
    wound_or_all,
)
from tracker.core.text.words import names as listed
from tracker.features.campaign.journal.effects import state_after
from tracker.features.campaign.journal.entries import Change, CharacterState, Entry, Journal, Kind
from tracker.features.campaign.journal.members import Member, members_of
from tracker.features.campaign.journal.timeline import revised_state
from tracker.features.campaign.journal.writing import append, current_journal, finish_interrupted, opened

_DURATION = re.compile(r"(?P<number>-?[0-9]{1,9}) *(?:(?P<days>d|days?|t|tage?)|h|hours?|std|stunden?)?")


class Party:
    """It keeps nothing in memory, since the files may be edited at any time.

    `names` are as in a command, such as `Bera,Odo`, and mean everyone if they are empty. A method that
    changes something returns its entry. `force` overrules what a rule forbids. `dice` has what fell for the
    dice in a healing, with slashes between several rolls. The tracker rolls what is left out.
    """

    def __init__(self, library: Library) -> None:
        self.library = library

    def members(self) -> list[Member]:
        finish_interrupted(self.library)
        return members_of(self.library.bestiary, self.library.ruleset(""))

    def journal(self) -> Journal:
        return current_journal(self.library)

    def rest(self, hours: int, names: str = "", *, active: bool = False, force: bool = False) -> Entry:
        most = MOST_DAYS * HOURS_A_DAY
        if not 1 <= hours <= most:
            raise Invalid(_("A rest takes 1 to {most} hours, not {hours}.", most=most, hours=hours))
        with opened(self.library) as journal:
            members = self._named(names)
            if all(member.state.is_dead for member in members):
                raise Invalid(_("{name} is dead, and stays so until healed.", name=members[0].name))
            hurt = [member.name for member in members if needs_treatment(member.combatant.wounds)]
            if hurt and not force:
                raise Illegal(
                    ngettext(
                        "{who} is bleeding or dying, and cannot rest before being treated.",
                        "{who} are bleeding or dying, and cannot rest before being treated.",
                        len(hurt),
                        who=listed(hurt),
                    )
                )
            entry = evolve(next_entry(journal, "rest"), hours=hours, active=active, everyone=not names)
            return self._enter(entry, members)

    def heal(self, names: str, cure: str, wound: int = 0, *, dice: str = "") -> Entry:
        """Heal what the shorthand says, the oldest wound first or only the `wound` of this number."""
        with opened(self.library) as journal:
            patients = self._named(names)
            _check_wound(patients, wound)
            entry = evolve(next_entry(journal, "heal"), wound=wound, patients=_ids(patients))
            entry = _with_cure(entry, cure, dice)
            self._check_it_heals(entry, patients)
            return self._enter(entry, patients)

    def cast(
        self,
        caster_name: str,
        spell_name: str,
        names: str,
        cure: str = "",
        *,
        dice: str = "",
        force: bool = False,
    ) -> Entry:
        """Cast a healing spell, which cannot fail here. `cure` takes the place of what it heals."""
        with opened(self.library) as journal:
            caster, patients = self._one(caster_name), self._named(names)
            missing = _("There is no healing spell “{name}”.")
            spell = find(spell_name, healing_spells(caster), lambda spell: spell.name, missing)
            cost = power_cost(combatant := caster.combatant, spell)
            if combatant.health != "conscious" and not force:
                raise Illegal(_("{who} is in no state to cast a spell.", who=caster.name))
            if combatant.power_left is not None and cost > combatant.power_left and not force:
                raise Illegal(power_shortage_message(combatant, cost))
            entry = evolve(next_entry(journal, "spell"), patients=_ids(patients))
            entry = _with_cure(entry, cure or spell.heal, dice)
            self._check_it_heals(entry, patients)
            entry = evolve(entry, caster=caster.who, spell=spell.name, cost=cost)
            return self._enter(entry, patients if caster in patients else [*patients, caster])

    def give_days(self, name: str, wound: int, days: int) -> Entry:
        """Say after how many days the penalty of the wound of this number ends. 0 means never."""
        if not 0 <= days <= MOST_DAYS:
            raise Invalid(_("A wound takes 0 to {most} days, not {days}.", most=MOST_DAYS, days=days))
        with opened(self.library) as journal:
            _check_wound([member := self._one(name)], wound)
            if not wound or not member.state.wounds[wound - 1].wound.penalty:
                raise Invalid(_("That wound has no lasting penalty."))
            entry = evolve(next_entry(journal, "days"), wound=wound, days=days, patients=(member.who,))
            return self._enter(entry, [member])

    def award(self, names: str, points: int, reason: str = "") -> Entry:
        if not 0 < abs(points) <= MOST_EXPERIENCE:
            raise Invalid(_("An award is 1 to {limit} points, or as many taken away.", limit=MOST_EXPERIENCE))
        with opened(self.library) as journal:
            entry = evolve(next_entry(journal, "award"), points=points, reason=printable(reason))
            return self._enter(evolve(entry, everyone=not names), self._named(names))

    def undo(self, *, force: bool = False) -> Entry:
        """Take back the last entry that stands, and return that one."""
        with opened(self.library) as journal:
            if not journal.done:
                raise Invalid(_("There is nothing to undo."))
            self._repeat(journal, "undo", journal.done[-1], force)
            return journal.done[-1]

    def redo(self, *, force: bool = False) -> Entry:
        """Carry out again what was undone last, and return that entry."""
        with opened(self.library) as journal:
            if not journal.undone:
                raise Invalid(_("There is nothing to redo."))
            self._repeat(journal, "redo", journal.undone[-1], force)
            return journal.undone[-1]

    def _repeat(self, journal: Journal, kind: Kind, about: Entry, force: bool) -> None:
        """Undo or redo an entry for those who are in the party. For the others it stays as it is."""
        members = {member.who: member for member in self._everyone()}
        absent = [change for change in about.changes if change.who not in members]
        if not force and (missed := [change.name for change in absent if change.before != change.after]):
            raise Illegal(
                _("This would leave out {who}, whose file is not in the party.", who=listed(missed))
            )
        present = [members[change.who] for change in about.changes if change.who in members]
        left_out = [Change(one.who, one.name, one.after, one.after, absent=True) for one in absent]
        as_they_are = (Change(one.who, one.name, one.state, one.state) for one in present)
        entry = evolve(next_entry(journal, kind), changes=(*as_they_are, *left_out))
        changes = (
            Change(one.who, one.name, one.state, revised_state(one, journal, entry, self.library))
            for one in present
        )
        append(self.library, evolve(entry, changes=(*changes, *left_out)))

    def _everyone(self) -> list[Member]:
        self.library.bestiary.check_party()  # nobody may be left out in silence
        return members_of(self.library.bestiary, self.library.ruleset(""))

    def _named(self, names: str) -> list[Member]:
        if not (members := self._everyone()):
            raise Invalid(_("The party has no members yet."))
        missing = _("Nobody in the party is called “{name}”.")
        return find_all(names, members, lambda member: member.name, missing) if names else members

    def _one(self, name: str) -> Member:
        if len(named := self._named(name)) > 1:
            raise Invalid(_("Name just one character."))
        return named[0]

    def _check_it_heals(self, entry: Entry, patients: list[Member]) -> None:
        if all(state_after(entry, patient, self.library) == patient.state for patient in patients):
            raise Invalid(_("There is nothing of that kind to heal."))

    def _enter(self, entry: Entry, members: Sequence[Member]) -> Entry:
        if all(entry.leaves_out(member.state) for member in members):
            raise Invalid(_("Nobody in the party is alive."))
        changes = [
            change_to(
                one, state_after(entry, one, self.library), 0 if entry.leaves_out(one.state) else entry.points
            )
            for one in members
        ]
        append(self.library, entry := evolve(entry, changes=tuple(changes)))
        return entry


def read_hours(text: str) -> int:
    """Read `8`, `8h`, or days as in `3d` and `3 days`, or the German `3 Tage`."""
    if not (found := _DURATION.fullmatch(plain_dashes(text).strip().casefold())):
        raise Invalid(
            _("“{value}” is no time. Give whole hours such as 8, or days such as 3d.", value=excerpt(text))
        )
    return int(found["number"]) * (HOURS_A_DAY if found["days"] else 1)


def healing_spells(member: Member) -> list[Spell]:
    return [spell for spell in member.sheet.spells if spell.heal]


def next_entry(journal: Journal, kind: Kind) -> Entry:
    return Entry(len(journal.entries) + 1, datetime.now().astimezone(), kind)


def change_to(member: Member, state: CharacterState, points: int) -> Change:
    level = member.in_state(state).level_earned
    return Change(
        member.who, member.name, member.state, state, points, level if level > member.level_earned else 0
    )


def _ids(members: Iterable[Member]) -> tuple[str, ...]:
    return tuple(member.who for member in members)


def _with_cure(entry: Entry, shorthand: str, fallen: str) -> Entry:
    """Return the entry with what it heals, once the dice in the shorthand are known."""
    wound_or_all(shorthand)  # a mistake is told in the words that were typed
    named, typed = dice_in(shorthand), fallen.split("/") if fallen else []
    if len(typed) > len(named):
        raise Invalid(_("There are more rolls than the healing has dice."))
    rolls = tuple(
        _amount_roll(dice, text) for dice, text in zip_longest(named, typed, fillvalue=None) if dice
    )
    return evolve(entry, cure=_cure(with_amounts_rolled(shorthand, rolls)), amounts=rolls)


def _amount_roll(dice: Dice, typed: str | None) -> AmountRoll:
    if typed:
        return AmountRoll(dice, as_they_fell(dice, dice_shown(typed)))
    return AmountRoll(dice, dice.roll(Random()), auto=True)


def _cure(text: str) -> str:
    """Return the shorthand as it is stored. A bare number is hits."""
    amount = wound_or_all(f"{text}h" if text.isdecimal() else text)
    if amount is not None and not amount:
        raise Invalid(_("Say what to heal, for example: 10h 2bl, or all"))
    return "all" if amount is None else str(amount)


def _check_wound(members: Iterable[Member], number: int) -> None:
    for member in members:
        if not 0 <= number <= len(member.state.wounds):
            raise Invalid(_("{who} has no wound number {number}.", who=member.name, number=number))
