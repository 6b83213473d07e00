"""Folding copies that are alike, such as six unhurt orcs, into one card."""

from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter

from attrs import fields

from tracker.core.fight.names import unnumbered
from tracker.core.fight.sheet import Sheet
from tracker.core.fight.state import Combatant

Copies = tuple[Combatant, ...]

# What only tells whom a copy fights, or how it came to be as it is. Any other difference keeps copies apart.
_INCIDENTAL = {"id", "sheet", "declaration", "turn", "positions", "opponent", "struck", "reason", "injuries"}
_state = attrgetter(
    *(field.name for field in fields(Combatant) if field.name not in _INCIDENTAL),
    *("wounds", "declaration.action", "declaration.weapons", "declaration.spell", "declaration.attacks"),
    *("turn.surprised", "turn.lost_actions", "turn.running", "turn.changed_from", "turn.closing_in"),
)
_values = attrgetter(*(field.name for field in fields(Sheet) if field.name != "name"))


def fold(members: Sequence[Combatant]) -> list[Copies]:
    """Return the members in their order, with neighbours together who are alike."""
    return [tuple(copies) for _likeness, copies in groupby(members, _likeness_of)]


def _likeness_of(combatant: Combatant) -> object:
    if combatant.sheet.player:
        return combatant.id
    if not combatant.fighting and combatant.status in ("dead", "fled"):  # their cards say no more than that
        return unnumbered(combatant.name), combatant.status
    return unnumbered(combatant.name), _state(combatant), _values(combatant.sheet)


def name_of(copies: Copies) -> str:
    """Return one name for all, such as “Orc 2–5”, or “3 × Orc” if there are gaps in their numbers."""
    kind = unnumbered(copies[0].name)
    numbers = [int(copy.name.removeprefix(kind) or 0) for copy in copies]
    if numbers[0] and numbers == list(range(numbers[0], numbers[0] + len(copies))):
        return f"{copies[0].name}–{numbers[-1]}"
    return f"{len(copies)} × {kind}"
