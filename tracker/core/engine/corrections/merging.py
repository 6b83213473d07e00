"""A three-way merge of a combatant: apply a past change to the present, keeping what has changed since.

Throughout, the past change went from `old` to `new`, and `now` is the present. Swap `old` and `new` to
reverse a change.
"""

from collections.abc import Iterable
from typing import Any, TypeVar

from attrs import evolve, fields_dict

from tracker.core.fight.changes import SETTABLE, Set
from tracker.core.fight.order import FREE
from tracker.core.fight.sheet import Sheet
from tracker.core.fight.state import Combatant, MoraleState, Turn

T = TypeVar("T")


def merge_change(now: Combatant, old: Combatant, new: Combatant, *, same_round: bool) -> Set | None:
    """Return the change that merges the past one into `now`, or None if nothing would change.

    Health is left alone, since it follows from the wounds. The turn is merged only within the same round.
    """
    values: dict[str, Any] = _new_where_unchanged(now, old, new, SETTABLE) | {
        "health": now.health,
        "sheet": evolve(
            now.sheet, **_new_where_unchanged(now.sheet, old.sheet, new.sheet, fields_dict(Sheet))
        ),
        "morale": _merge_morale(now.morale, old.morale, new.morale),
        "power_spent": now.power_spent + new.power_spent - old.power_spent,
        "turn": _merge_turn(now.turn, old.turn, new.turn) if same_round else now.turn,
    }
    values = {name: value for name, value in values.items() if value != getattr(now, name)}
    return Set(now.id, **values) if values else None


def _new_where_unchanged(now: object, old: object, new: object, names: Iterable[str]) -> dict[str, Any]:
    """Return the new values of those fields that still have their old ones."""
    return {name: getattr(new, name) for name in names if getattr(now, name) == getattr(old, name)}


def _merge_morale(now: MoraleState, old: MoraleState, new: MoraleState) -> MoraleState:
    """Take the new morale, unless a later check has changed it. Then correct only the count of checks."""
    got_away = old.standing == "fleeing" and now == evolve(old, standing="fled")
    if new != old and (now == old or got_away):
        return new
    return evolve(now, checks=max(0, now.checks + new.checks - old.checks))


def _merge_turn(now: Turn, old: Turn, new: Turn) -> Turn:
    """Merge the turn, without giving back a free strike that has been made since."""
    actions = _merge_items(now.actions, old.actions, new.actions)
    struck = {action.target for action in actions if action.slot == FREE}
    strikes = _merge_items(now.free_strikes, old.free_strikes, new.free_strikes)
    return evolve(
        evolve(now, **_new_where_unchanged(now, old, new, fields_dict(Turn))),
        actions=actions,
        passed=_merge_items(now.passed, old.passed, new.passed),
        free_strikes=tuple(
            strike for strike in strikes if strike in now.free_strikes or strike.target not in struck
        ),
    )


def _merge_items(now: tuple[T, ...], old: tuple[T, ...], new: tuple[T, ...]) -> tuple[T, ...]:
    """Return the present items, less those that the change removed, plus those that it added."""
    remaining, added = list(now), list(new)
    for item in old:
        if item in added:
            added.remove(item)
        elif item in remaining:
            remaining.remove(item)
    return (*remaining, *added)
