"""What a review may tell its reader."""

from tracker.fight.seats import Seat
from tracker.fight.state import Fight
from tracker.fight.views import Sight


class _Omniscience(Sight):
    """The GM's, who sees even those that were removed."""

    def __init__(self, fight: Fight, seat: Seat) -> None:
        self.fight, self.seat = fight, seat

    def sees(self, who: str) -> bool:
        return who in self.fight.roster

    def knows(self, who: str) -> bool:
        return self.sees(who)


def sight_of(fight: Fight, seat: Seat) -> Sight:
    return _Omniscience(fight, seat) if seat.role == "gm" else Sight(fight, seat)


def open_names(fight: Fight, seat: Seat) -> dict[str, str]:
    """By id. One who was removed in plain sight keeps its name, since a GM clears the dead away."""
    return {one.id: one.name for one in fight.roster.values() if seat.sees(fight, one)}
