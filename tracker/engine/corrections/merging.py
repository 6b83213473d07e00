"""Making an earlier change to a combatant again, or unmaking it, around what has changed since."""

from collections.abc import Iterable
from typing import Any, TypeVar

from attrs import evolve, fields_dict

from tracker.fight.changes import SETTABLE, Set
from tracker.fight.order import FREE
from tracker.fight.sheet import Sheet
from tracker.fight.state import Combatant, MoraleState, Turn

T = TypeVar("T")


def carried(now: Combatant, old: Combatant, new: Combatant, *, same_round: bool) -> Set | None:
    """The change from `old` to `new`, made to `now`. Health is left to follow from the wounds."""
    values: dict[str, Any] = _untouched(now, old, new, SETTABLE) | {
        "health": now.health,
        "sheet": evolve(now.sheet, **_untouched(now.sheet, old.sheet, new.sheet, fields_dict(Sheet))),
        "nerve": _nerve(now.nerve, old.nerve, new.nerve),
        "power_spent": now.power_spent + new.power_spent - old.power_spent,
        "turn": _turn(now.turn, old.turn, new.turn) if same_round else now.turn,
    }
    values = {name: value for name, value in values.items() if value != getattr(now, name)}
    return Set(now.id, **values) if values else None


def _untouched(now: object, old: object, new: object, names: Iterable[str]) -> dict[str, Any]:
    return {name: getattr(new, name) for name in names if getattr(now, name) == getattr(old, name)}


def _nerve(now: MoraleState, old: MoraleState, new: MoraleState) -> MoraleState:
    got_away = old.standing == "fleeing" and now == evolve(old, standing="fled")
    if new != old and (now == old or got_away):
        return new
    return evolve(now, checks=max(0, now.checks + new.checks - old.checks))


def _turn(now: Turn, old: Turn, new: Turn) -> Turn:
    deeds = _shifted(now.deeds, old.deeds, new.deeds)
    struck = {deed.target for deed in deeds if deed.slot == FREE}
    owed = _shifted(now.free_strikes, old.free_strikes, new.free_strikes)
    return evolve(
        evolve(now, **_untouched(now, old, new, fields_dict(Turn))),
        deeds=deeds,
        passed=_shifted(now.passed, old.passed, new.passed),
        free_strikes=tuple(each for each in owed if each in now.free_strikes or each.target not in struck),
    )


def _shifted(now: tuple[T, ...], old: tuple[T, ...], new: tuple[T, ...]) -> tuple[T, ...]:
    """Without the items that went, and with those that came."""
    kept, came = list(now), list(new)
    for each in old:
        if each in came:
            came.remove(each)
        elif each in kept:
            kept.remove(each)
    return (*kept, *came)
