"""What the panes need of one state, each worked out once."""

from collections.abc import Mapping
from functools import cached_property
from itertools import chain

from tracker.fight import order, spirits
from tracker.fight.order import Slot
from tracker.fight.spirits import Spirit
from tracker.fight.state import Combatant, Fight


class Outlook:
    """`veiled` has, for each combatant whose numbers this seat may not see, its health in words.

    A command changes few combatants, so the others' actions are taken from the outlook `before` it.
    """

    def __init__(
        self,
        fight: Fight,
        veiled: Mapping[str, str] | None = None,
        *,
        morale: bool = True,
        before: "Outlook | None" = None,
    ) -> None:
        self.fight = fight
        self.veiled = veiled or {}
        self.morale = morale
        self._slots: dict[str, list[Slot]] = order.slots_by_id(
            fight, *((before.fight, before._slots) if before else (fight, {}))
        )

    @cached_property
    def order(self) -> list[Slot]:
        return order.in_order(chain.from_iterable(self._slots.values()))

    @cached_property
    def free_strikes(self) -> list[Slot]:
        owing = (one for one in self.fight.combatants if one.turn.free_strikes)
        return [slot for one in owing for slot in order.free_strikes(self.fight, one)]

    @cached_property
    def waiting(self) -> list[Slot]:
        step = self.fight.step
        return (
            []
            if self.fight.ended
            else [s for s in (*self.free_strikes, *self.order) if s.step == step and s.open]
        )

    @cached_property
    def spirits(self) -> dict[str, Spirit]:
        return spirits.spirits(self.fight) if self.morale else {}

    @cached_property
    def camps(self) -> tuple[list[Combatant], list[Combatant]]:
        """The sides that have players, and the others; each side together, and its fallen last."""
        sides: dict[str, list[Combatant]] = {}
        for one in self.fight.combatants:
            sides.setdefault(one.sheet.side, []).append(one)
        ours = [side for side, members in sides.items() if any(one.sheet.player for one in members)]
        camps: tuple[list[Combatant], list[Combatant]] = ([], [])
        for side, members in sides.items():
            camp = camps[side not in (ours or list(sides)[:1])]
            camp += sorted(members, key=lambda one: not (one.sheet.player or one.fighting))
        return camps
