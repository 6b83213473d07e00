"""Who has the credit for one who is dead or unconscious. It is read from the wounds that stand."""

from collections import Counter

from tracker.fight.changes import Set
from tracker.fight.history import History
from tracker.fight.state import SHOCK, Injury


def fallen(history: History) -> dict[str, str]:
    """For each who fell in this fight and has not got up, the id of who felled it, or nobody's."""
    opening = history.opening
    fell_in = {
        change.who: record.n
        for record in history.in_force
        for change in record.changes
        if isinstance(change, Set) and change.health
    }
    credits = {}
    for one in history.fight.roster.values():
        if one.health == "conscious" or (one.id in opening.roster and opening[one.id].health == one.health):
            continue
        held = [each for each in one.injuries if not each.pending]
        if one.health == "dead":
            by = _killer(held)
        else:  # nothing that befalls it afterwards changes who knocked it out
            by = _knocker([each for each in held if _first_entry(history, each) <= fell_in.get(one.id, 0)])
        credits[one.id] = by if by != one.id else ""
    return credits


def _first_entry(history: History, injury: Injury) -> int:
    """A wound that was entered anew keeps its first place. One that was brought along has none."""
    return history.entries(history[injury.record])[-1].n if 0 < injury.record <= len(history) else 0


def _killer(held: list[Injury]) -> str:
    decisive = next((each for each in held if each.wound.dead), None)
    if decisive and decisive.id != SHOCK:
        return decisive.by
    shock = next((each for each in held if each.id == SHOCK), None)
    return _overwhelmer(_dealt(held), shock) if shock else _last(_dealt(held))


def _knocker(held: list[Injury]) -> str:
    decisive = next((each for each in held if each.wound.out), None)
    return decisive.by if decisive else _last(_dealt(held))


def _dealt(held: list[Injury]) -> list[Injury]:
    return [each for each in held if each.by and each.wound.hits]


def _overwhelmer(wounds: list[Injury], shock: Injury) -> str:
    """Whose blow began the count of too many hits, or else whose wounds bled the most."""
    wounds = [each for each in wounds if each.round <= shock.round]
    if any(each.round == shock.round and each.by == shock.by for each in wounds):
        return shock.by
    bleeding = Counter[str]()
    for each in wounds:
        bleeding[each.by] += each.wound.bleed
    return next((by for by, bleed in bleeding.most_common(1) if bleed), _last(wounds))


def _last(wounds: list[Injury]) -> str:
    """By round, since a correction puts an old wound at the end."""
    return max(reversed(wounds), key=lambda each: each.round).by if wounds else ""
