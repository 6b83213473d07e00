"""The two questions that all visibility rests on: whom a seat sees, and whose numbers it knows."""

from functools import cached_property

from tracker.fight.seats import Seat
from tracker.fight.state import Fight


class Sight:
    """What a player or the table's display sees in one state of a fight.

    For a correction, `then` is the state in which the record was first entered. Whoever was unseen then
    stays so, or editing the record would tell what a foe did before it was revealed.
    """

    def __init__(self, fight: Fight, seat: Seat, then: Fight | None = None) -> None:
        self.fight, self.seat, self._then = fight, seat, then

    def sees(self, who: str) -> bool:
        """Return whether the seat sees the combatant with this id."""
        if self._then and who in self._then.roster and not self.seat.sees(self._then, self._then[who]):
            return False
        combatant = self.fight.roster.get(who)
        return combatant is not None and not combatant.removed and self.seat.sees(self.fight, combatant)

    def knows(self, who: str) -> bool:
        """Return whether the seat also knows the combatant's numbers and plans, as it does its party's."""
        if not self.sees(who):
            return False
        sheet = self.fight[who].sheet
        return who in self.seat.characters or (sheet.player and sheet.side in self._party_sides)

    def id_if_seen(self, who: str) -> str:
        """Return the id, or an empty one if the seat does not see the combatant."""
        return who if self.sees(who) else ""

    @cached_property
    def _party_sides(self) -> set[str]:
        if self.seat.role == "player":
            return {self.fight[who].sheet.side for who in self.seat.characters if who in self.fight.roster}
        sides = {
            combatant.sheet.side
            for combatant in self.fight.combatants
            if combatant.sheet.player and self.sees(combatant.id)
        }
        # A display that players of two sides look at may show the numbers of neither.
        return sides if len(sides) == 1 else set()


class GameMasterSight(Sight):
    """The GM sees and knows everyone, even those who were removed."""

    def sees(self, who: str) -> bool:
        return who in self.fight.roster

    def knows(self, who: str) -> bool:
        return self.sees(who)


def knows_secrets(seat: Seat) -> bool:
    return seat.role == "gm"


def sight_of(fight: Fight, seat: Seat, then: Fight | None = None) -> Sight:
    return GameMasterSight(fight, seat) if knows_secrets(seat) else Sight(fight, seat, then)
