"""What a round does to a wound."""

from collections.abc import Sequence

from attrs import evolve

from tracker.rules.wounds import CONDITIONS, Passing, Wound, with_amounts


def worst_condition(wounds: Sequence[Wound]) -> tuple[int, str]:
    """The one round that wears off: the place of its wound, and the condition. (-1, "") for none."""
    found = (
        (place, name) for name in CONDITIONS for place, wound in enumerate(wounds) if getattr(wound, name)
    )
    return next(found, (-1, ""))


def after_a_round(wound: Wound, wears_off: str, *, fresh: bool) -> Wound:
    """A `fresh` wound, one of this round, does not yet bleed or count toward death."""
    if wears_off:
        wound = with_amounts(wound, {wears_off: getattr(wound, wears_off) - 1})
    if wound.passing:
        passing = (Passing(each.rounds - 1, each.penalty) for each in wound.passing if each.rounds > 1)
        wound = evolve(wound, passing=tuple(passing))
    if fresh or not (wound.bleed or wound.dies_in):
        return wound
    dead = wound.dead or wound.dies_in == 1
    return evolve(wound, hits=wound.hits + wound.bleed, dies_in=max(0, wound.dies_in - 1), dead=dead)
