"""Who has the credit for a death or a knockout. It is read from the wounds that stand."""

from collections import Counter

from tracker.fight.changes import Set
from tracker.fight.events import Cast
from tracker.fight.history import History
from tracker.fight.state import SHOCK, Effect, Injury


def credits_for_fallen(history: History) -> dict[str, str]:
    """Map the id of all who fell in this fight and are still down to that of who felled them, or to ""."""
    opening = history.opening
    fell_in_record = {
        change.who: record.n
        for record in history.in_force
        for change in record.changes
        if isinstance(change, Set) and change.health
    }
    credits = {}
    for who, combatant in history.fight.roster.items():
        if combatant.health == "conscious" or (
            who in opening.roster and opening[who].health == combatant.health
        ):
            continue
        injuries = [injury for injury in combatant.injuries if not injury.pending]
        if combatant.health == "dead":
            by = _killed_by(injuries)
        else:  # later wounds do not change who knocked it out
            fall = fell_in_record.get(who, 0)
            by = _knocked_out_by([injury for injury in injuries if _first_record(history, injury) <= fall])
        credits[who] = by if by != who else ""
    return credits


def credits_for_helpless(history: History) -> dict[str, str]:
    """Map the id of all who are conscious but down, asleep or the like to that of who did it, or to ""."""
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


def _killed_by(injuries: list[Injury]) -> str:
    fatal = next((injury for injury in injuries if injury.wound.dead), None)
    if fatal and fatal.id != SHOCK:
        return fatal.by
    shock = next((injury for injury in injuries if injury.id == SHOCK), None)
    return _shock_caused_by(_hits_dealt(injuries), shock) if shock else _last_dealer(_hits_dealt(injuries))


def _knocked_out_by(injuries: list[Injury]) -> str:
    decisive = next((injury for injury in injuries if injury.wound.out), None)
    return decisive.by if decisive else _last_dealer(_hits_dealt(injuries))


def _hits_dealt(injuries: list[Injury]) -> list[Injury]:
    return [injury for injury in injuries if injury.by and injury.wound.hits]


def _shock_caused_by(injuries: list[Injury], shock: Injury) -> str:
    """Return whose attack began the death count from too many hits, or else whose wounds bled the most."""
    injuries = [injury for injury in injuries if injury.round <= shock.round]
    if any(injury.round == shock.round and injury.by == shock.by for injury in injuries):
        return shock.by
    bleeding = Counter[str]()
    for injury in injuries:
        bleeding[injury.by] += injury.wound.bleed
    return bleeding.most_common(1)[0][0] if bleeding.total() else _last_dealer(injuries)


def _last_dealer(injuries: list[Injury]) -> str:
    # The round decides, since a correction can put an old wound at the end of the list.
    return max(reversed(injuries), key=lambda injury: injury.round).by if injuries else ""
