"""What the panes need of one state, each worked out once."""

from collections.abc import Mapping
from functools import cached_property
from itertools import chain
from operator import attrgetter

from tracker.fight import order, side_morale
from tracker.fight.order import Slot
from tracker.fight.side_morale import SideMorale
from tracker.fight.state import Combatant, Fight


class Outlook:
    """`veiled` has, for each combatant whose numbers this seat may not see, its health in words.

    A command changes few combatants, so what it has left alone is taken from the outlook `before` it.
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
        if before and before.morale == morale and _stand_alike(fight, before.fight):
            ours, theirs = before.camps
            self.camps = self._as_now(ours), self._as_now(theirs)
            self.spirits = {
                side: each._replace(checkers=self._as_now(each.checkers))
                for side, each in before.spirits.items()
            }

    def _as_now(self, those: list[Combatant]) -> list[Combatant]:
        roster = self.fight.roster
        return [roster[one.id] for one in those]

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
    def spirits(self) -> dict[str, SideMorale]:
        return side_morale.morale_by_side(self.fight) if self.morale else {}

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

    @cached_property
    def decided(self) -> bool:
        """Whether all of one camp are out of the fight."""
        return all(self.camps) and not all(any(one.fighting for one in camp) for camp in self.camps)


def _stand_alike(fight: Fight, other: Fight) -> bool:
    """Whether both have the same camps and the same morale."""
    if fight.round != other.round or fight.rules is not other.rules or len(fight.roster) != len(other.roster):
        return False
    pairs = zip(fight.roster.values(), other.roster.values(), strict=True)
    return all(_standing(one) == _standing(was) for one, was in pairs if one is not was)


_standing = attrgetter("id", "sheet", "nerve", "fighting", "removed")
