"""Who has the credit for one who is dead or unconscious. It is read from the wounds that stand."""

from collections import Counter

from tracker.fight.state import SHOCK, Combatant, Fight, Injury


def fallen(opening: Fight, fight: Fight) -> dict[str, str]:
    """For each who fell in this fight and has not got up, the id of who felled it, or nobody's."""
    return {
        one.id: by if (by := _feller(one)) != one.id else ""
        for one in fight.roster.values()
        if one.health != "conscious"
        and (one.id not in opening.roster or opening[one.id].health != one.health)
    }


def _feller(one: Combatant) -> str:
    held = [each for each in one.injuries if not each.pending]
    decisive = next(
        (each for each in held if (each.wound.dead if one.health == "dead" else each.wound.out)), None
    )
    if decisive and decisive.id != SHOCK:
        return decisive.by
    wounds = [each for each in held if each.by and each.wound.hits]
    shock = next((each for each in held if each.id == SHOCK), None)
    return _overwhelmer(wounds, shock) if shock else _last(wounds)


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
