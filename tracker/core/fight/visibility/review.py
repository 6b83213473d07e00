"""What reports and statistics may tell a seat beside the facts of the log."""

from collections.abc import Callable, Iterator
from datetime import date
from typing import NamedTuple

from tracker.core.fight import events, side_morale
from tracker.core.fight.history import History
from tracker.core.fight.seats import Seat
from tracker.core.fight.state import Combatant, Fight, Status
from tracker.core.fight.visibility import facts
from tracker.core.fight.visibility.sight import knows_secrets, sight_of
from tracker.core.rules.dice import Roll


class Numbers(NamedTuple):
    """The numbers of a combatant, which a seat knows of its party and the GM of everyone."""

    player: bool
    level: int
    hits: int
    hits_taken: int


class SeenCombatant(NamedTuple):
    """A combatant as a seat sees it.

    Where its `numbers` are secret they are None, and `dies_in` and `bleeds` are 0. Those who fight together
    have the same `camp`, even where an alias hides their `side`.
    """

    name: str
    side: str
    status: Status
    fighting: bool
    arrived: bool
    removed: bool
    numbers: Numbers | None
    dies_in: int
    bleeds: int
    camp: int


def seen_roster(fight: Fight, seat: Seat) -> dict[str, SeenCombatant]:
    """Return by id all whom the seat sees, and those removed in plain sight, as the dead often are."""
    sight = sight_of(fight, seat)
    seen = {who: combatant for who, combatant in fight.roster.items() if seat.sees(fight, combatant)}
    camps = list(dict.fromkeys(combatant.sheet.side for combatant in seen.values()))
    return {
        who: SeenCombatant(
            seat.name_of(combatant),
            sight.side_of(combatant),
            combatant.status,
            combatant.fighting,
            fight.arrived(combatant),
            combatant.removed,
            _numbers(combatant) if sight.knows(who) else None,
            combatant.wounds.dies_in if sight.knows(who) else 0,
            combatant.wounds.bleed if sight.knows(who) else 0,
            camps.index(combatant.sheet.side),
        )
        for who, combatant in seen.items()
    }


def seen_cast(fight: Fight, seat: Seat) -> dict[str, SeenCombatant]:
    """Return those who took part. Whoever was removed while standing was a mistake, or has left the story."""
    return {
        who: combatant
        for who, combatant in seen_roster(fight, seat).items()
        if combatant.arrived and not (combatant.removed and combatant.status == "active")
    }


def _numbers(combatant: Combatant) -> Numbers:
    sheet = combatant.sheet
    return Numbers(sheet.player, sheet.level, sheet.hits, combatant.wounds.hits)


def seen_names(fight: Fight, seat: Seat) -> dict[str, str]:
    return {who: combatant.name for who, combatant in seen_roster(fight, seat).items()}


def seen_morale(fight: Fight, seat: Seat) -> dict[str, side_morale.SideMorale]:
    """Return each side's morale, which only the GM sees."""
    return side_morale.morale_by_side(fight) if knows_secrets(seat) else {}


def seen_date(history: History, seat: Seat) -> date | None:
    """Return the day of the first record to the GM alone, since that record can be a secret one."""
    return history.records[0].time.date() if history.records and knows_secrets(seat) else None


def seen_rolls(
    event: events.Event, learned: Callable[[Seat], list[facts.Fact]], seat: Seat
) -> Iterator[tuple[str, Roll]]:
    """Yield an event's rolls with the id of whose they were. Players see only the party's attack rolls."""
    if knows_secrets(seat):
        yield from ((recorded.who, recorded.roll) for recorded in events.rolls_of(event))
    elif isinstance(event, events.Attacked):
        for fact in learned(seat):
            if isinstance(fact, facts.Attack) and fact.roll:
                yield fact.result.attacker, fact.roll
