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

    def sees(self, fight: Fight, combatant: Combatant) -> bool:
        """Return whether the seat may know of the combatant at all. `visibility` builds on this rule."""
        if self.role == "gm" or combatant.id in self.characters:
            return True
        return not combatant.sheet.hidden and fight.arrived(combatant)

    def is_deceived_by(self, combatant: Combatant) -> bool:
        """Return whether the seat knows the combatant only by an alias."""
        return bool(combatant.sheet.alias) and self.role != "gm" and combatant.id not in self.characters

    def name_of(self, combatant: Combatant) -> str:
        """Return the name by which the seat knows the combatant."""
        return combatant.sheet.alias if self.is_deceived_by(combatant) else combatant.name

    def with_known_names(self, fight: Fight) -> Fight:
        """Return the fight with each alias in place of the name that it hides from this seat."""
        renamed = {
            combatant.id: evolve(combatant, sheet=evolve(combatant.sheet, name=name, alias=""))
            for combatant in fight.roster.values()
            if (name := self.name_of(combatant)) != combatant.name
        }
        return evolve(fight, roster=fight.roster | renamed) if renamed else fight


GAME_MASTER = Seat("gm")
TABLE = Seat("table")
