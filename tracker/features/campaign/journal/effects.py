"""What an entry of the journal does to one member. Healing goes through the engine, as in a fight."""

from collections.abc import Sequence

from attrs import evolve

from tracker.core.commands import verbs
from tracker.core.engine import wounds
from tracker.core.engine.dice import AutoDice
from tracker.core.engine.draft import Draft
from tracker.core.engine.sources import Sources
from tracker.core.fight.history import History
from tracker.core.fight.state import Fight, Setup
from tracker.core.rules.rest import after_hours, hits_regained, restores_power
from tracker.core.rules.wound_dice import wound_or_all
from tracker.core.rules.wounds import Wound
from tracker.features.campaign.journal.differences import with_points
from tracker.features.campaign.journal.entries import CharacterState, Entry
from tracker.features.campaign.journal.members import Member, lasting_state


def state_after(entry: Entry, member: Member, sources: Sources, past: Sequence[Entry] = ()) -> CharacterState:
    """Return the state of a member who takes part in an entry other than a booking.

    A rest goes on from the member's earlier ones, which are among the entries of its `past`.
    """
    state = member.state
    if entry.leaves_out(state):
        return state
    if entry.kind == "rest":
        return _rested(member, entry, _hours_before(entry, member.who, past), sources)
    if entry.kind == "award":
        return with_points(state, entry.points)
    if entry.kind == "days":
        days = member.suggested_days if entry.suggested else {entry.wound: entry.days}
        given = (
            evolve(lasting, days=days[number], hours=0) if number in days else lasting
            for number, lasting in enumerate(state.wounds, 1)
        )
        return evolve(state, wounds=tuple(given))
    if entry.cure and member.who in entry.patients:
        state = _healed(member, wound_or_all(entry.cure), entry.wound, sources)
    return evolve(state, power_spent=state.power_spent + entry.cost) if member.who == entry.caster else state


def _hours_before(rest: Entry, who: str, past: Sequence[Entry]) -> int:
    """Return the hours of the member's earlier rests of the same kind, since a fight last changed it."""
    own = [(entry, change) for entry in past if (change := entry.change_of(who))]
    fought = [stage.time for _entry, change in own for stage in change.stages[1:] if stage.time < rest.time]
    since = max(fought, default=None)
    return sum(
        entry.hours
        for entry, _change in own
        if entry.n < rest.n and entry.active == rest.active and (since is None or since < entry.time)
    )


def _rested(member: Member, rest: Entry, hours_before: int, sources: Sources) -> CharacterState:
    hours, active = rest.hours, rest.active
    regained = hits_regained(member.rules, hours, active=active, after=hours_before)
    state = _healed(member, Wound(hits=regained), 0, sources)
    older = (after_hours(lasting, hours) for lasting in state.wounds)
    power_spent = 0 if restores_power(member.rules, hours, active=active) else state.power_spent
    return evolve(state, wounds=tuple(lasting for lasting in older if lasting.wound), power_spent=power_spent)


def _healed(member: Member, amount: Wound | None, number: int, sources: Sources) -> CharacterState:
    """Heal an amount, or everything if it is None: the oldest wound first, or only that of this number."""
    patient = member.combatant
    fight = Fight(Setup(), member.rules, {patient.id: patient})
    draft = Draft(History(fight), verbs.HEAL(name=patient.name, shorthand="all"), AutoDice(), sources)
    only = patient.injuries[number - 1].id if 0 < number <= len(patient.injuries) else ""
    wounds.heal(draft, patient.id, amount, only)
    healed = lasting_state(draft.fight[patient.id], member.state.wounds)
    return evolve(healed, experience=member.state.experience)
