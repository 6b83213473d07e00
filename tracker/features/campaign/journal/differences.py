"""Giving a character what changed between two states, when it may be in neither of them."""

from collections.abc import Sequence

from attrs import evolve, fields_dict

from tracker.core.base.limits import MOST_EXPERIENCE
from tracker.core.rules.rest import LastingWound
from tracker.core.rules.wounds import UNHURT, Wound
from tracker.features.campaign.journal.entries import CharacterState

_NO_WOUND = LastingWound(UNHURT)


def with_difference(state: CharacterState, before: CharacterState, after: CharacterState) -> CharacterState:
    """Return the state with all that was taken, healed, spent and earned between `before` and `after`."""
    if state == before:
        return after
    # New hits start a death count again, unless it was stopped after them.
    is_decided = after.stabilised != before.stabilised or after.total.hits > before.total.hits
    return CharacterState(
        wounds=_wounds_with_difference(state.wounds, before.wounds, after.wounds),
        stabilised=after.stabilised if is_decided else state.stabilised,
        power_spent=max(0, state.power_spent + after.power_spent - before.power_spent),
        experience=with_points(state, after.experience - before.experience).experience,
    )


def with_points(state: CharacterState, points: int) -> CharacterState:
    return evolve(state, experience=max(0, min(MOST_EXPERIENCE, state.experience + points)))


def counterpart(lasting: LastingWound, wounds: Sequence[LastingWound]) -> int | None:
    """Return the index of the wound that is most likely the same one, a while earlier or later."""

    def likeness(index: int) -> tuple[bool, ...]:
        wound, other = lasting.wound, wounds[index].wound
        return (
            wound == other,
            evolve(wound, hits=0) == evolve(other, hits=0),
            bool(wound.penalty and other.penalty),
            wound.lethal == other.lethal,
            bool(wound.bleed) == bool(other.bleed),
        )

    in_its_place = (index for index, other in enumerate(wounds) if other.place == lasting.place)
    return max(in_its_place, key=likeness, default=None)


def _wounds_with_difference(
    wounds: Sequence[LastingWound], before: Sequence[LastingWound], after: Sequence[LastingWound]
) -> tuple[LastingWound, ...]:
    changed, taken = [], list(after)
    for old in before:
        if old in taken:
            taken.remove(old)
        else:
            changed.append(old)
    result = list(wounds)
    for old in changed:
        new = _NO_WOUND if (index := counterpart(old, taken)) is None else taken.pop(index)
        if (index := counterpart(old, result)) is None:  # it has healed meanwhile
            result.append(_changed(LastingWound(UNHURT, old.place), old, new))
        else:
            result[index] = _changed(result[index], old, new)
    return _with_spare_healing_used([*result, *taken])


def _changed(now: LastingWound, old: LastingWound, new: LastingWound) -> LastingWound:
    """Return a wound after the change from `old` to `new`. Its hits are negative if healing is left over."""
    values = {name: getattr(new.wound, name) for name in fields_dict(Wound)}
    values = {name: value for name, value in values.items() if value != getattr(old.wound, name)}
    values |= {
        "hits": now.wound.hits + new.wound.hits - old.wound.hits,
        "bleed": max(0, now.wound.bleed + new.wound.bleed - old.wound.bleed),
        "penalty": min(0, now.wound.penalty + new.wound.penalty - old.wound.penalty),
    }
    if old.wound.dies_in and not now.wound.dies_in:
        values["dies_in"] = 0  # a dying that was stopped does not begin again
    timed = now if (new.days, new.hours) == (old.days, old.hours) else new
    return LastingWound(evolve(now.wound, **values), now.place, timed.days, timed.hours)


def _with_spare_healing_used(wounds: Sequence[LastingWound]) -> tuple[LastingWound, ...]:
    """Let the healing that one wound had no use for go to the others, the oldest first."""
    spare, healed = -sum(min(0, lasting.wound.hits) for lasting in wounds), []
    for lasting in wounds:
        hits = max(0, lasting.wound.hits)
        healed.append(evolve(lasting, wound=evolve(lasting.wound, hits=max(0, hits - spare))))
        spare = max(0, spare - hits)
    return tuple(lasting for lasting in healed if lasting.wound)
