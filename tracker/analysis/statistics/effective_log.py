"""The log as it counts: without what was undone or is void, and with each correction in its place."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from attrs import evolve

from tracker.fight import changes
from tracker.fight import events as e
from tracker.fight.history import History
from tracker.fight.state import Fight


class EffectiveRecord(NamedTuple):
    """A record in force. `event` is what of it stands, and `place` the number of its first entry."""

    record: e.Record
    event: e.Event | None
    place: int
    round: int
    before: Fight
    after: Fight


def effective_log(history: History) -> Iterator[EffectiveRecord]:
    """In the order of entry. An upkeep belongs to the round that it ends."""
    voided, before = history.voided(), history.opening
    for record in history.in_force:
        after = changes.evolve(before, record.changes)
        place = history.entries(record)[-1].n
        yield EffectiveRecord(
            record, _standing(record, voided), place, history.clock_at(place - 1)[0], before, after
        )
        before = after


def _standing(record: e.Record, voided: dict[int, set[str]]) -> e.Event | None:
    def stands(*whos: str, n: int = record.n) -> bool:
        return voided.get(n, set()).isdisjoint(("", *whos))

    event = record.event
    if isinstance(event, e.Advanced | e.Ended):  # its cures are those of earlier spells, which can be void
        return evolve(
            event, cures=tuple(each for each in event.cures if stands(each.who, each.by, n=each.record))
        )
    if record.n not in voided:
        return event
    return _remainder(event, stands) if stands() else None


def _remainder(event: e.Event, stands: Callable[..., bool]) -> e.Event | None:
    """A void for one combatant takes what was done to it or by it."""
    blows = tuple(each for each in e.attacks_of(event) if stands(each.attacker, e.victim_of(each)))
    harms = tuple(each for each in e.wounds_of(event) if stands(each.who))
    cures = tuple(each for each in e.cures_of(event) if stands(each.who, each.by))
    match event:
        case e.Attacked():
            return evolve(event, blows=blows)
        case e.Wounded():
            return evolve(event, harms=harms) if stands(event.by) else None
        case e.Healed():
            return evolve(event, cures=cures)
        case e.Clashed():
            return evolve(event, stress=harms)
        case e.Checked():
            return evolve(event, checks=tuple(each for each in event.checks if stands(each.who)))
        case e.Joined() | e.Affected():
            return evolve(event, who=left) if (left := tuple(filter(stands, event.who))) else None
        case e.Moved() | e.Fled() | e.Cast() if not stands(event.who):
            return None
        case e.Cast():
            return evolve(
                event,
                targets=tuple(filter(stands, event.targets)),
                affected=tuple(filter(stands, event.affected)),
                resistances=tuple(each for each in event.resistances if stands(each.who)),
                blows=blows,
                harms=harms,
                cures=cures,
            )
    return event
