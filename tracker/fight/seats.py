"""Who is at a terminal, and whom they can see."""

from typing import Literal, NamedTuple

from tracker.fight.events import GM
from tracker.fight.state import Combatant, Fight


class Seat(NamedTuple):
    """`characters` are the ids of a player's own."""

    role: Literal["gm", "player", "table"]
    characters: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        """As records have it."""
        return GM if self.role == "gm" else "player:" + ",".join(self.characters)

    def sees(self, fight: Fight, one: Combatant) -> bool:
        if self.role == "gm" or one.id in self.characters:
            return True
        return not one.sheet.hidden and fight.arrived(one)


GAME_MASTER = Seat("gm")
TABLE = Seat("table")
