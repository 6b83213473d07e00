"""The log as it counts: without what was undone or is void, and with each correction in its place."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from attrs import evolve

from tracker.core.fight import changes, events
from tracker.core.fight.history import History
from tracker.core.fight.seats import GAME_MASTER, Seat
from tracker.core.fight.state import SHOCK, Combatant, Fight, Injury, health_with
from tracker.core.fight.upkeep import after_upkeep
from tracker.core.fight.visibility.facts import Fact
from tracker.core.fight.visibility.log import event_facts
from tracker.core.fight.visibility.preparation import Preparation
from tracker.core.rules.experience import FoeState


class EffectiveRecord(NamedTuple):
    """A record in force, with the states before and after it.

    `event` is the part of its event that is not void. `place` is its own number, or for a correction that
    of the record first entered. `round` is the round of that place; an upkeep belongs to the one it ends.
    """

    record: events.Record
    event: events.Event | None
    place: int
    round: int
    before: Fight
    after: Fight
    history: History
    then: Fight | None = None  # for a correction, the state at its place

    @property
    def at_its_place(self) -> Fight:
        """The state in which the record was first entered."""
        return self.then or self.before

    def facts(self, seat: Seat) -> list[Fact]:
        """Return what the seat learns from the part of the event that is not void."""
        if not self.event:
            return []
        return list(event_facts(self.event, self.before, self.after, seat, self.history, self.then))


def effective_log(history: History, seat: Seat = GAME_MASTER) -> Iterator[EffectiveRecord]:
    """Yield the records in force, in the order in which they were entered, for telling them to the seat."""
    voided, before, preparation = history.voided(), history.opening, Preparation(history, seat)
    for record in history.in_force:
        after = changes.evolve(before, record.changes)
        place = history.entries(record)[-1].n
        round_, _step = history.clock_at(place - 1)
        event, then = _effective_event(record, voided), history.corrected_state(record)
        states = preparation.applied(before, record.n), preparation.applied(after, record.n)
        yield EffectiveRecord(record, event, place, round_, *states, history, then)
        before = after


def as_they_joined(history: History) -> dict[str, Combatant]:
    """Return everyone by id as they came into the fight, with the name and the wounds that they had then."""
    joined = history.opening.roster.copy()
    for record in history.in_force:
        joined |= {one.combatant.id: one.combatant for one in record.changes if isinstance(one, changes.Join)}
        if isinstance(record.event, events.CaughtUp):
            before, after = history.at(record.n - 1), history.at(record.n)
            for who in record.event.who:
                old, new, sheet = before[who], after[who], joined[who].sheet
                if new.sheet != old.sheet:
                    sheet = evolve(new.sheet, name=sheet.name)
                # If only its values are new, the wounds that it has by now are still this fight's.
                is_as_before = (new.injuries, new.power_spent) == (old.injuries, old.power_spent)
                joined[who] = evolve(joined[who] if is_as_before else new, sheet=sheet)
    return joined


def _effective_event(record: events.Record, voided: dict[int, set[str]]) -> events.Event | None:
    def stands(*ids: str, n: int = record.n) -> bool:
        """Return whether record n is void neither as a whole nor for any of these combatants."""
        return voided.get(n, set()).isdisjoint(("", *ids))

    event = record.event
    if isinstance(event, events.Advanced | events.Ended):
        # Its cures are those of earlier spells, which can be void.
        cures = tuple(cure for cure in event.cures if stands(cure.who, cure.by, n=cure.record))
        return evolve(event, cures=cures)
    if record.n not in voided:
        return event
    return events.remainder(event, stands) if stands() else None


class Hindsight:
    """Tells what state a combatant was in at an earlier time, allowing for the corrections made since."""

    def __init__(self, history: History, log: Sequence[EffectiveRecord]) -> None:
        self._history, self._voided = history, history.voided()
        self._corrections = [entry for entry in log if entry.record.corrects]

    def fight(self, then: Fight, n: int) -> Fight:
        """Return the state after record n with the wounds that stand in the end."""
        roster = dict(then.roster)
        for who, combatant in then.roster.items() if self._voided else ():
            if (corrected := self._corrected(combatant, then, n + 1)).injuries != combatant.injuries:
                roster[who] = evolve(corrected, health=health_with(corrected, corrected.wounds))
        return evolve(then, roster=roster)

    def _corrected(self, foe: Combatant, then: Fight, place: int) -> Combatant:
        def stands(record: int, by: str = "") -> bool:
            return self._voided.get(record, set()).isdisjoint(("", foe.id, by))

        injuries = [injury for injury in foe.injuries if stands(injury.record, injury.by)]
        injuries += self._amended_since(foe, then, place)
        if sum(injury.wound.hits for injury in injuries) < foe.sheet.hits:
            injuries = [injury for injury in injuries if injury.id != SHOCK]
        effects = tuple(effect for effect in foe.effects if stands(effect.record))
        return evolve(foe, injuries=tuple(injuries), effects=effects, health="conscious")

    def _amended_since(self, foe: Combatant, then: Fight, place: int) -> Iterator[Injury]:
        """Yield the wounds from before record `place` that were entered only later, aged to its round."""
        for correction in self._corrections:
            if not (correction.event and correction.place < place <= correction.record.n):
                continue
            event, versions = correction.event, {old.n for old in self._history.entries(correction.record)}
            wounds = [taken.wound for taken in events.wounds_of(event) if taken.who == foe.id]
            if self._history.clock_at(correction.place - 1) != (then.round, then.step):
                wounds += [
                    blow.wound for blow in events.attacks_of(event) if events.victim_of(blow) == foe.id
                ]
            spares_round = any(old.spares_round for old in foe.injuries if old.record in versions)
            injuries = [
                Injury("", wound, round=correction.round, spares_round=spares_round) for wound in wounds
            ]
            for round_ in range(correction.round, then.round):
                injuries = list(after_upkeep(injuries, round_))
            yield from injuries


class StruckFoes(Hindsight):
    """Tells what state a foe was in when it was struck.

    The wounds of the same step do not count, since all of its blows land together.
    """

    def state(self, who: str, entry: EffectiveRecord) -> FoeState:
        foe = self._corrected(entry.at_its_place[who], entry.at_its_place, entry.place)
        health, wounds = health_with(foe, foe.held), foe.held
        if health == "dead":
            return "dead"
        if wounds.dies_in:
            return "dying"
        if health == "unconscious":
            return "unconscious"
        if foe.helpless:
            return "down"
        return "stunned" if wounds.stunned or wounds.no_parry else "able"
