"""Who has the credit for one who is dead or unconscious. It is read from the wounds that stand."""

from collections import Counter

from tracker.fight.changes import Set
from tracker.fight.history import History
from tracker.fight.state import SHOCK, Combatant, Injury


def fallen(history: History) -> dict[str, str]:
    """For each who fell in this fight and has not got up, the id of who felled it, or nobody's."""
    opening = history.opening
    fell_in = {
        change.who: record.n
        for record in history.in_force
        for change in record.changes
        if isinstance(change, Set) and change.health
    }
    return {
        one.id: by if (by := _feller(one, _wounds_by(history, one, fell_in.get(one.id, 0)))) != one.id else ""
        for one in history.fight.roster.values()
        if one.health != "conscious"
        and (one.id not in opening.roster or opening[one.id].health != one.health)
    }


def _wounds_by(history: History, one: Combatant, n: int) -> list[Injury]:
    """Those that it had by record n. One that was entered anew keeps its first place."""
    return [
        each
        for each in one.injuries
        if not each.pending
        and (not 0 < each.record <= len(history) or history.entries(history[each.record])[-1].n <= n)
    ]


def _feller(one: Combatant, before_its_fall: list[Injury]) -> str:
    """Nothing that befalls one who lies unconscious changes who knocked it out."""
    held = [each for each in one.injuries if not each.pending] if one.health == "dead" else before_its_fall
    decisive = next(
        (each for each in held if (each.wound.dead if one.health == "dead" else each.wound.out)), None
    )
    if decisive and decisive.id != SHOCK:
        return decisive.by
    wounds = [each for each in held if each.by and each.wound.hits]
    shock = next((each for each in held if each.id == SHOCK), None)
    return _overwhelmer(wounds, shock) if shock and one.health == "dead" else _last(wounds)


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
