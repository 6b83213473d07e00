"""What the end of a round does to a combatant's injuries."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from attrs import evolve

from tracker.core.fight.state import Injury
from tracker.core.rules.wounds import CONDITIONS, Passing, Wound


def after_upkeep(injuries: Sequence[Injury], round_: int) -> list[Injury]:
    """Return all the injuries as they are after this round."""
    aged = aged_by_upkeep(injuries, round_)
    return [aged.get(index, injury) for index, injury in enumerate(injuries)]


def aged_by_upkeep(injuries: Sequence[Injury], round_: int) -> dict[int, Injury]:
    """Return by index the injuries that bleed or count down in this round, or whose condition wears off."""
    counting = [
        index
        for index, old in enumerate(injuries)
        if _changes_with_time(old.wound) and (old.round < round_ or not old.spares_round)
    ]
    if not counting:
        return {}
    worst, condition = worst_condition([injuries[index].wound for index in counting])
    aged = {}
    for place, index in enumerate(counting):
        injury = injuries[index]
        wound = after_a_round(injury.wound, condition if place == worst else "", fresh=injury.round == round_)
        if wound != injury.wound:
            aged[index] = evolve(injury, wound=wound)
    return aged


def _changes_with_time(wound: Wound) -> bool:
    """Tell whether a round changes the wound at all. Most are only hits."""
    conditions = wound.down or wound.no_parry or wound.stunned or wound.must_parry
    return bool(conditions or wound.bleed or wound.dies_in or wound.passing)


def worst_condition(wounds: Sequence[Wound]) -> tuple[int, str]:
    """Return the index of the wound and the condition of which a round wears off, or (-1, "")."""
    for condition in CONDITIONS:
        for index, wound in enumerate(wounds):
            if getattr(wound, condition):
                return index, condition
    return -1, ""


@lru_cache(maxsize=4096)
def after_a_round(wound: Wound, wears_off: str, *, fresh: bool) -> Wound:
    """Return the wound one round later. `wears_off` names the condition that loses a round, if any.

    A `fresh` wound, which is one of this round, does not yet bleed or count down toward death.
    """
    values: dict[str, Any] = {wears_off: getattr(wound, wears_off) - 1} if wears_off else {}
    if wound.passing:
        values["passing"] = tuple(
            Passing(temporary.rounds - 1, temporary.penalty)
            for temporary in wound.passing
            if temporary.rounds > 1
        )
    if wound.bleed and not fresh:
        values["hits"] = wound.hits + wound.bleed
    if wound.dies_in and not fresh:
        values |= {"dies_in": wound.dies_in - 1, "dead": wound.dead or wound.dies_in == 1}
    return evolve(wound, **values) if values else wound
