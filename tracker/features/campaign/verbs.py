"""The commands for the party between fights. Each verb gets a subcommand and a form from its declaration."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from attrs import evolve

from tracker.core.base.errors import Invalid, excerpt
from tracker.core.base.language import N_, _, ngettext
from tracker.core.base.limits import MOST_EXPERIENCE
from tracker.core.base.strings import folded, plain_dashes
from tracker.core.base.values import whole_number
from tracker.core.commands import options, readers
from tracker.core.commands.command import Command, Option, Verb
from tracker.core.commands.options import CURE, DICE, FORCE, NAME
from tracker.core.engine.dice import DiceSource
from tracker.core.engine.draft import Draft
from tracker.core.engine.spell_costs import check_affordable, power_cost
from tracker.core.engine.wounds import roll_shorthand
from tracker.core.fight.history import History
from tracker.core.fight.names import find, find_all, matches
from tracker.core.fight.sheet import Item, Sheet, Weapon
from tracker.core.fight.state import Fight, Setup
from tracker.core.library.library import Library
from tracker.core.rules.rest import HOURS_A_DAY, MOST_DAYS, needs_treatment, suggested_days
from tracker.core.rules.wound_dice import dice_in, wound_or_all
from tracker.core.text.words import names as listed
from tracker.features.campaign.journal.effects import state_after
from tracker.features.campaign.journal.entries import Entry, Journal, Kind
from tracker.features.campaign.journal.members import Member, whole_party
from tracker.features.campaign.journal.values import value_changes, with_values
from tracker.features.campaign.supplies import (
    Supply,
    counterpart_in,
    find_supply,
    supplies_of,
    with_changed,
    with_more,
)

EVERYONE = "everyone"  # as a name it means all who live, whereas `*` includes the dead

_DURATION = re.compile(r"(?P<number>-?[0-9]{1,9}) *(?:(?P<days>d|days?|t|tage?)|h|hours?|std|stunden?)?")


def _read_hours(text: str) -> int:
    """Read `8`, `8h`, or days as in `3d` and `3 days`, or the German `3 Tage`."""
    if not (found := _DURATION.fullmatch(plain_dashes(text).strip().casefold())):
        raise Invalid(
            _("“{value}” is no time. Give whole hours such as 8, or days such as 3d.", value=excerpt(text))
        )
    return int(found["number"]) * (HOURS_A_DAY if found["days"] else 1)


HOURS = Option("hours", _read_hours, N_("Hours"))
ACTIVE = options.flag("active", N_("Travelling or working"))
WOUND = Option("wound", readers.amount, N_("Only this wound"), "wound")
SPELL = Option("spell", readers.label, N_("Spell"), "healing-spell")
CASTER = options.named("by", N_("Caster"), "healer")
OTHER_CURE = Option("heal", wound_or_all, N_("Heal"))
DAYS = Option("days", whole_number, N_("Days"))
LASTING_WOUND = Option("wound", readers.amount, N_("Wound"), "lasting-wound")
POINTS = Option("points", whole_number, N_("Points"))
REASON = Option("reason", readers.long_text, N_("Reason"))
OWNER = options.named("owner", N_("Whose"))
TARGET = options.named("target", N_("On whom"))
RECEIVER = options.named("to", N_("To whom"))
USED = Option("item", readers.label, N_("Item"), "item")
GIVEN = Option("item", readers.label, N_("Item or shots"), "supply")
STOCKED = Option("item", readers.label, N_("Item or weapon"), "stock")
COUNT = Option("count", whole_number, N_("How many"))
NEW_CURE = Option("heal", wound_or_all, N_("A new item heals"))

# What the form and `--help` say about an option, where its label is not enough.
NOTES: dict[Option[Any], str] = {
    HOURS: N_("Or days, as in 3d"),
    CURE: N_("As in: 10h 2bl (-20) 1die, or 3d10. “all” heals everything."),
    DICE: N_("The sum, or each die, as in 4,7,6"),
    STOCKED: N_("A weapon gets shots. Without a number, a broken one is replaced."),
    NEW_CURE: N_("Only for an item that nobody has yet, as in 10h 2bl or 3d10"),
    DAYS: N_("The penalty ends after them. With 0 it stays until it is healed."),
}


class PartyDraft(Draft):
    """An entry of the journal in the making. It rolls dice and is overruled just as a fight's draft is."""

    def __init__(self, library: Library, journal: Journal, command: Command, dice: DiceSource) -> None:
        super().__init__(History(Fight(Setup(), library.ruleset(""), {})), command, dice, library)
        self.journal, self.party = journal, whole_party(library)
        self.is_for_everyone = command.value(NAME, EVERYONE) in ("", EVERYONE)
        if not self.party:
            raise Invalid(_("The party has no members yet."))

    def members(self) -> list[Member]:
        """Return those whom the command names."""
        return self.party if self.is_for_everyone else self._named(self.command[NAME])

    def member(self, option: Option[str]) -> Member:
        """Return the one member that an option names."""
        if len(named := self._named(self.command[option])) > 1:
            raise Invalid(_("Name just one character."))
        return named[0]

    def _named(self, names: str) -> list[Member]:
        missing = _("Nobody in the party is called “{name}”.")
        return find_all(names, self.party, lambda member: member.name, missing)

    def applied_to(self, members: Sequence[Member], entry: Entry) -> Entry:
        """Return the entry with what it changes for each of these members."""
        if all(entry.leaves_out(member.state) for member in members):
            raise Invalid(_("Nobody in the party is alive."))
        changes = []
        for member in members:
            points = 0 if entry.leaves_out(member.state) else entry.points
            state = state_after(entry, member, self.sources, self.journal.standing_for(member.who))
            changes.append(member.change_to(state, points))
        return evolve(entry, changes=tuple(changes))


Handler = Callable[[PartyDraft], Entry]
PARTY_VERBS: dict[Verb, Handler] = {}


def _handles(verb: Verb) -> Callable[[Handler], Handler]:
    """Make the verb one of the party's, which the decorated function carries out."""
    return lambda handler: PARTY_VERBS.setdefault(verb, handler)


REST = Verb("rest", N_("let time pass for the party"), (HOURS, NAME), 1, (ACTIVE, FORCE), title=N_("Rest"))


@_handles(REST)
def _rest(draft: PartyDraft) -> Entry:
    hours, most = draft.command[HOURS], MOST_DAYS * HOURS_A_DAY
    if not 1 <= hours <= most:
        raise Invalid(_("A rest takes 1 to {most} hours, not {hours}.", most=most, hours=hours))
    members = draft.members()
    if all(member.state.is_dead for member in members):
        raise Invalid(_("{name} is dead, and stays so until healed.", name=members[0].name))
    if hurt := [member.name for member in members if needs_treatment(member.combatant.wounds)]:
        draft.forbid(
            ngettext(
                "{who} is bleeding or dying, and cannot rest before being treated.",
                "{who} are bleeding or dying, and cannot rest before being treated.",
                len(hurt),
                who=listed(hurt),
            )
        )
    active = draft.command.value(ACTIVE, False)
    entry = draft.journal.next_entry("rest", hours=hours, active=active, everyone=draft.is_for_everyone)
    return draft.applied_to(members, entry)


HEAL = Verb(
    "heal", N_("heal members of the party"), (NAME, CURE), 2, (WOUND, DICE), title=N_("Healing for {name}")
)


@_handles(HEAL)
def _heal(draft: PartyDraft) -> Entry:
    patients, number = draft.members(), draft.command.value(WOUND, 0)
    for patient in patients:
        _check_wound(patient, number)
    entry = draft.journal.next_entry("heal", wound=number)
    return draft.applied_to(patients, _with_cure(draft, entry, draft.command.texts[CURE.name], patients))


CAST = Verb(
    "cast",
    N_("cast a healing spell between fights"),
    (SPELL, NAME),
    2,
    (CASTER, OTHER_CURE, DICE, FORCE),
    title=N_("Cast a healing spell"),
)


@_handles(CAST)
def _cast(draft: PartyDraft) -> Entry:
    """Cast a healing spell. Between fights it cannot fail."""
    command, patients = draft.command, draft.members()
    casters = [draft.member(CASTER)] if CASTER in command else draft.party
    known = dict.fromkeys(spell.name for caster in casters for spell in caster.healing_spells)
    name = find(command[SPELL], list(known), str, _("There is no healing spell “{name}”."))
    able = [(caster, spell) for caster in casters for spell in caster.healing_spells if spell.name == name]
    if len(able) > 1:
        who = listed([caster.name for caster, _spell in able])
        raise Invalid(_("{who} know that spell. Name the caster.", who=who))
    ((caster, spell),) = able
    if caster.combatant.health != "conscious":
        draft.forbid(_("{who} is in no state to cast a spell.", who=caster.name))
    check_affordable(draft, caster.combatant, spell)
    entry = draft.journal.next_entry("spell")
    entry = _with_cure(draft, entry, command.texts.get(OTHER_CURE.name) or spell.heal, patients)
    entry = evolve(entry, caster=caster.who, spell=spell.name, cost=power_cost(caster.combatant, spell))
    return draft.applied_to(patients if caster in patients else [*patients, caster], entry)


GIVE_DAYS = Verb(
    "days",
    N_("say in how many days a wound's penalty ends"),
    (NAME, DAYS),
    1,
    (LASTING_WOUND,),
    title=N_("Healing for {name}"),
)


@_handles(GIVE_DAYS)
def _give_days(draft: PartyDraft) -> Entry:
    """Without a wound's number, the days are for the oldest wound that has a penalty.

    Without days, they are those that the ruleset suggests. Without either, every wound gets those.
    """
    if DAYS not in draft.command and LASTING_WOUND not in draft.command:
        return _accept_suggested_days(draft)
    member = draft.member(NAME)
    number = draft.command.value(LASTING_WOUND, min(member.wounds_with_a_penalty, default=0))
    _check_wound(member, number)
    if number not in member.wounds_with_a_penalty:
        raise Invalid(_("That wound has no lasting penalty."))
    suggestion = suggested_days(member.rules, member.state.wounds[number - 1].wound)
    if DAYS not in draft.command and not suggestion:
        raise Invalid(_("No days are suggested for so grave a wound. Give them yourself."))
    if not 0 <= (days := draft.command.value(DAYS, suggestion)) <= MOST_DAYS:
        raise Invalid(_("A wound takes 0 to {most} days, not {days}.", most=MOST_DAYS, days=days))
    entry = draft.journal.next_entry("days", wound=number, days=days, patients=(member.who,))
    return draft.applied_to([member], entry)


def _accept_suggested_days(draft: PartyDraft) -> Entry:
    if not (patients := [member for member in draft.members() if member.suggested_days]):
        raise Invalid(_("No wound is waiting for the suggested days."))
    ids = tuple(patient.who for patient in patients)
    return draft.applied_to(patients, draft.journal.next_entry("days", suggested=True, patients=ids))


AWARD = Verb(
    "award",
    N_("give experience for what is not combat"),
    (NAME, POINTS, REASON),
    2,
    title=N_("Award experience"),
)


@_handles(AWARD)
def _award(draft: PartyDraft) -> Entry:
    points, reason = draft.command[POINTS], draft.command.value(REASON, "")
    if not 0 < abs(points) <= MOST_EXPERIENCE:
        raise Invalid(_("An award is 1 to {limit} points, or as many taken away.", limit=MOST_EXPERIENCE))
    entry = draft.journal.next_entry("award", points=points, reason=reason, everyone=draft.is_for_everyone)
    return draft.applied_to(draft.members(), entry)


USE = Verb(
    "use",
    N_("use a herb or another item between fights"),
    (OWNER, USED),
    2,
    (TARGET, DICE),
    title=N_("{name} uses an item"),
)


@_handles(USE)
def _use(draft: PartyDraft) -> Entry:
    """Spend an item. Of what it does, only a healing outlasts the moment."""
    owner = draft.member(OWNER)
    target = draft.member(TARGET) if TARGET in draft.command else owner
    item = find_supply(draft.command[USED], owner.sheet.items, owner.name)
    assert isinstance(item, Item)
    if not item.count:
        raise Invalid(_("{who} has no {item} left.", who=owner.name, item=item.name))
    entry = draft.journal.next_entry("use", caster=owner.who, item=item.name, patients=(target.who,))
    if item.heal:
        entry = _with_cure(draft, entry, item.heal, [target])
    entry = draft.applied_to([target] if target == owner else [target, owner], entry)
    return _with_sheet(entry, owner, with_more(owner.sheet, item, -1))


GIVE = Verb(
    "give",
    N_("hand items or shots to another member"),
    (OWNER, GIVEN, RECEIVER, COUNT),
    3,
    title=N_("{name} gives something away"),
)


@_handles(GIVE)
def _give(draft: PartyDraft) -> Entry:
    owner, receiver, count = draft.member(OWNER), draft.member(RECEIVER), draft.command.value(COUNT, 1)
    supply = find_supply(draft.command[GIVEN], supplies_of(owner.sheet), owner.name)
    if receiver == owner:
        raise Invalid(_("Name another character to give it to."))
    if count < 1:
        raise Invalid(_("Give at least one."))
    entry = evolve(_supply_entry(draft, "give", receiver, supply, count), caster=owner.who)
    entry = _with_sheet(
        draft.applied_to([receiver, owner], entry), owner, with_more(owner.sheet, supply, -count)
    )
    return _with_sheet(
        entry, receiver, with_more(receiver.sheet, counterpart_in(receiver.sheet, supply), count)
    )


RESTOCK = Verb(
    "restock",
    N_("add items or shots, or replace a broken weapon"),
    (OWNER, STOCKED, COUNT),
    2,
    (NEW_CURE,),
    title=N_("Supplies for {name}"),
)


@_handles(RESTOCK)
def _restock(draft: PartyDraft) -> Entry:
    """A negative number takes away what was sold or lost."""
    owner = draft.member(OWNER)
    supply, count = _stocked(draft, owner), draft.command.value(COUNT, 1)
    if isinstance(supply, Weapon) and supply.broken and COUNT not in draft.command:
        sheet, count = with_changed(owner.sheet, supply, broken=False), 0
    elif isinstance(supply, Weapon) and supply.shots is None and supply.kind == "melee":
        raise Invalid(_("The {weapon} has no shots.", weapon=supply.name))
    elif isinstance(supply, Weapon) and COUNT not in draft.command:
        raise Invalid(_("Say how many shots."))
    elif not count:
        raise Invalid(_("Give a number other than 0. A negative one takes away."))
    else:
        sheet = with_more(owner.sheet, supply, count)
    entry = draft.applied_to([owner], _supply_entry(draft, "restock", owner, supply, count))
    return _with_sheet(entry, owner, sheet)


def _stocked(draft: PartyDraft, owner: Member) -> Supply:
    """Return the owner's item or weapon, or an item like another member's, or a new one that heals."""
    name = draft.command[STOCKED]
    items = {item.name: item for member in (*draft.party, owner) for item in member.sheet.items}
    known: list[Supply] = [*items.values(), *owner.sheet.arms]
    if NEW_CURE in draft.command:
        if folded(name) in (folded(supply.name) for supply in known):
            raise Invalid(_("The party has “{name}” already. Leave out what it heals.", name=name))
        return Item(name, heal=draft.command.texts[NEW_CURE.name])
    if not matches(name, known, lambda supply: supply.name):
        raise Invalid(_("Nobody has “{name}” yet. For a new item, say what it heals.", name=excerpt(name)))
    return find_supply(name, known, owner.name)


def _supply_entry(draft: PartyDraft, kind: Kind, receiver: Member, supply: Supply, count: int) -> Entry:
    shots = isinstance(supply, Weapon)
    return draft.journal.next_entry(
        kind, item=supply.name, count=count, shots=shots, patients=(receiver.who,)
    )


def _with_sheet(entry: Entry, member: Member, sheet: Sheet) -> Entry:
    """Return the entry, which now also gives the member this sheet."""
    values = value_changes(member.sheet, sheet)
    with_values(member.sheet, values)  # this refuses a number past its limit, before anything is written
    changes = (
        evolve(change, values=values, written=values) if change.who == member.who else change
        for change in entry.changes
    )
    return evolve(entry, changes=tuple(changes))


def _with_cure(draft: PartyDraft, entry: Entry, shorthand: str, patients: list[Member]) -> Entry:
    """Return the entry with what it heals once the dice have fallen.

    If it would heal nothing, it is refused before any die is asked for. No roll can change that.
    """
    if len(draft.command.value(DICE, ())) > len(dice_in(shorthand)):
        raise Invalid(_("There are more rolls than the healing has dice."))
    if (average := wound_or_all(shorthand)) is not None and not average:
        raise Invalid(_("Say what to heal, for example: 10h 2bl, or all"))
    entry = evolve(entry, cure=shorthand, patients=tuple(patient.who for patient in patients))
    if all(state_after(entry, patient, draft.sources) == patient.state for patient in patients):
        raise Invalid(_("There is nothing of that kind to heal."))
    rolled, rolls = roll_shorthand(draft, shorthand, patients[0].combatant, _("Healing"))
    return evolve(entry, cure="all" if average is None else str(wound_or_all(rolled)), amounts=rolls)


def _check_wound(member: Member, number: int) -> None:
    if number > len(member.state.wounds):
        raise Invalid(_("{who} has no wound number {number}.", who=member.name, number=number))
