"""Who is at a terminal: the GM, a player or the table's display."""

from typing import Literal, NamedTuple

from attrs import evolve

from tracker.core.fight.events import GM
from tracker.core.fight.state import Combatant, Fight


class Seat(NamedTuple):
    """A place at the table. `characters` holds the ids of a player's own characters."""

    role: Literal["gm", "player", "table"]
    characters: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        """The name under which records store this seat."""
        return GM if self.role == "gm" else "player:" + ",".join(self.characters)

    def sees(self, fight: Fight, one: Combatant) -> bool:
        """Return whether the seat may know of the combatant at all. `visibility` builds on this rule."""
        if self.role == "gm" or one.id in self.characters:
            return True
        return not one.sheet.hidden and fight.arrived(one)

    def is_deceived_by(self, one: Combatant) -> bool:
        """Return whether the seat knows the combatant only by an alias."""
        return bool(one.sheet.alias) and self.role != "gm" and one.id not in self.characters

    def name_of(self, one: Combatant) -> str:
        """Return the name by which the seat knows the combatant."""
        return one.sheet.alias if self.is_deceived_by(one) else one.name

    def with_known_names(self, fight: Fight) -> Fight:
        """Return the fight with each alias in place of the name that it hides from this seat."""
        renamed = {
            one.id: evolve(one, sheet=evolve(one.sheet, name=name, alias=""))
            for one in fight.roster.values()
            if (name := self.name_of(one)) != one.name
        }
        return evolve(fight, roster=fight.roster | renamed) if renamed else fight


GAME_MASTER = Seat("gm")
TABLE = Seat("table")
