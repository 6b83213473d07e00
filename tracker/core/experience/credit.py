"""Works out who has the credit for a death or a knockout, from the wounds that are still in force."""

from collections import Counter
from functools import partial
from math import inf

from attrs import evolve

from tracker.core.fight.changes import Put, Set
from tracker.core.fight.events import Advanced, Cast, Ended
from tracker.core.fight.history import History
from tracker.core.fight.state import SHOCK, Combatant, Effect, Injury


def credits_for_fallen(history: History) -> dict[str, str]:
    """Return who felled each of those who fell in this fight and are still down, by id. Nobody is ""."""
    opening = history.opening
    fell_in_record, shock_in_record = dict[str, int](), dict[tuple[str, int], int]()
    for record in history.in_force:
        for change in record.changes:
            if isinstance(change, Set) and change.health == "unconscious":
                fell_in_record[change.who] = record.n
            elif isinstance(change, Put) and change.injury and change.injury.id == SHOCK:
                shock_in_record.setdefault((change.who, change.injury.round), record.n)
    credits = {}
    for who, combatant in history.fight.roster.items():
        if combatant.health == "conscious" or (
            who in opening.roster and opening[who].health == combatant.health
        ):
            continue
        injuries = [injury for injury in combatant.injuries if not injury.pending]
        fatal = next((injury for injury in injuries if injury.wound.dead), None)
        by = _knocked_out_by(history, combatant, fell_in_record.get(who, 0))
        if fatal and fatal.id != SHOCK:
            by = fatal.by
        elif fatal:
            cause = _felled_without_blow(history, who, shock_in_record.get((who, fatal.round), 0))
            by = _shock_caused_by(_hits_dealt(injuries), fatal) if cause is None else cause or by
        credits[who] = by if by != who else ""
    return credits


def credits_for_helpless(history: History) -> dict[str, str]:
    """Return who left each of those helpless who are conscious but down or asleep, by id. Nobody is ""."""
    credits = {}
    for who, combatant in history.fight.roster.items():
        if combatant.health == "conscious" and combatant.helpless:
            causers = [
                _caused_by(history, effect) for effect in combatant.effects if effect.influence.helpless
            ]
            causers += [
                injury.by for injury in combatant.injuries if injury.wound.down and not injury.pending
            ]
            credits[who] = next((by for by in causers if by and by != who), "")
    return credits


def _caused_by(history: History, effect: Effect) -> str:
    event = history[effect.record].event if 0 < effect.record <= len(history) else None
    return event.who if isinstance(event, Cast) else effect.caster


def _first_record(history: History, injury: Injury) -> int:
    """Return the number of the record that first entered a wound, or 0 if it is from an earlier fight."""
    return history.entries(history[injury.record])[-1].n if 0 < injury.record <= len(history) else 0


def _knocked_out_by(history: History, victim: Combatant, fall: int) -> str:
    """Return who knocked out a victim who fell in record number `fall`. Later wounds do not change that."""
    injuries = _injuries_until(history, victim, fall)
    if decisive := next((injury for injury in injuries if injury.wound.out), None):
        return decisive.by
    by = _felled_without_blow(history, victim.id, fall, victim.sheet.hits)
    return _last_dealer(_hits_dealt(injuries)) if by is None else by


def _injuries_until(history: History, victim: Combatant, n: int) -> list[Injury]:
    return [
        injury for injury in victim.injuries if not injury.pending and _first_record(history, injury) <= n
    ]


def _felled_without_blow(history: History, who: str, n: int, limit: float = inf) -> str | None:
    """Return who felled someone in record n without a wound of their own, or None if a wound has the credit.

    That is the caster of a draining spell, or "" for hits that nobody dealt. The latest wound decides, or the
    one that reached the `limit`, which after a correction can be an earlier one.
    """
    if not n:
        return None
    injuries = sorted(_injuries_until(history, history.at(n)[who], n), key=partial(_first_record, history))
    # The hits are those of that time, but a later correction may have named another dealer.
    dealers = {injury.id: injury.by for injury in history.fight[who].injuries}
    injuries = [evolve(injury, by=dealers.get(injury.id, injury.by)) for injury in injuries]
    if isinstance(history[n].event, Advanced | Ended):
        return _drained_by(history, history.at(n - 1)[who], injuries)
    hits, by = 0, None
    for injury in injuries:
        if injury.wound.hits and hits < limit:
            hits, by = hits + injury.wound.hits, injury.by
    return "" if by == "" else None


def _drained_by(history: History, before: Combatant, injuries: list[Injury]) -> str | None:
    """Like `_felled_without_blow`, for a fall at a step's end. What costs the most hits a round decides."""
    if before.deliveries or before.wounds.hits > before.held.hits:
        return None  # a blow or a spell has taken hold
    drains = Counter[str]()
    for effect in before.effects:
        drains[_caused_by(history, effect)] += max(0, -effect.influence.hits)
    worst = _most(drains + _bleeding(injuries))
    return worst if not worst or drains[worst] else None


def _bleeding(injuries: list[Injury]) -> Counter[str]:
    """Return the hits bled each round, by who dealt the wounds."""
    return sum((Counter({injury.by: injury.wound.bleed}) for injury in injuries), Counter())


def _most(hits: Counter[str]) -> str | None:
    return max(hits, key=hits.__getitem__, default=None)


def _hits_dealt(injuries: list[Injury]) -> list[Injury]:
    return [injury for injury in injuries if injury.by and injury.wound.hits]


def _shock_caused_by(injuries: list[Injury], shock: Injury) -> str:
    """Return whose attack began the death count from too many hits, or else whose wounds bled the most."""
    injuries = [injury for injury in injuries if injury.round <= shock.round]
    if any(injury.round == shock.round and injury.by == shock.by for injury in injuries):
        return shock.by
    return _most(_bleeding(injuries)) or _last_dealer(injuries)


def _last_dealer(injuries: list[Injury]) -> str:
    # The round decides, since a correction can put an old wound at the end of the list.
    return max(reversed(injuries), key=lambda injury: injury.round).by if injuries else ""
