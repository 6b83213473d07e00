"""What the end of a round does to a combatant's injuries."""

from collections.abc import Sequence

from attrs import evolve

from tracker.fight.state import Injury
from tracker.rules.upkeep import after_a_round, runs_on, worst_condition


def after_upkeep(injuries: Sequence[Injury], round_: int) -> list[Injury]:
    """Return the injuries after this round: they bleed and count down, and the worst condition wears off."""
    aged = list(injuries)
    counting = [
        index
        for index, old in enumerate(injuries)
        if runs_on(old.wound) and (old.round < round_ or not old.spares_round)
    ]
    if not counting:
        return aged
    worst, condition = worst_condition([injuries[index].wound for index in counting])
    for place, index in enumerate(counting):
        injury = injuries[index]
        wound = after_a_round(injury.wound, condition if place == worst else "", fresh=injury.round == round_)
        if wound != injury.wound:
            aged[index] = evolve(injury, wound=wound)
    return aged
