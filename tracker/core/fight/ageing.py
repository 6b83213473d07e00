"""What the end of a round does to a combatant's injuries."""

from collections.abc import Sequence

from attrs import evolve

from tracker.core.fight.state import Injury
from tracker.core.rules.upkeep import after_a_round, runs_on, worst_condition


def after_upkeep(injuries: Sequence[Injury], round_: int) -> list[Injury]:
    """Return all the injuries as they are after this round."""
    aged = aged_by_upkeep(injuries, round_)
    return [aged.get(index, injury) for index, injury in enumerate(injuries)]


def aged_by_upkeep(injuries: Sequence[Injury], round_: int) -> dict[int, Injury]:
    """Return by index the injuries that bleed or count down in this round, or whose condition wears off."""
    counting = [
        index
        for index, old in enumerate(injuries)
        if runs_on(old.wound) and (old.round < round_ or not old.spares_round)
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
