"""What deciding a command needs from outside the fight. `Library` provides it from files."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from tracker.core.fight.sheet import Sheet
from tracker.core.fight.state import Setup
from tracker.core.rules.rest import LastingWound
from tracker.core.rules.ruleset import Ruleset
from tracker.core.rules.wounds import UNHURT, Wound
from tracker.core.tables.table_set import TableSet


class Template(NamedTuple):
    """A sheet to copy, with the wounds and spent power that a party member brings from earlier fights."""

    sheet: Sheet
    wounds: Wound = UNHURT
    power_spent: int = 0
    most_hits: int = 0  # if set, each copy has hits from the sheet's up to these
    copies: int = 1  # how many there are of it in an encounter
    parts: tuple[LastingWound, ...] = ()  # the `wounds`, one by one
    stabilised: bool = False  # a healer has stopped its death from too many hits


class Sources(Protocol):
    def tables(self, setup: Setup) -> TableSet:
        """Return the tables that a fight with this setup uses."""

    def learned(self) -> TableSet:
        """Return the results that the GM has typed from the printed book in earlier attacks."""

    def folder(self, path: str) -> str:
        """Return the path of a folder of tables as a save stores it, or refuse if there is no such folder."""

    def ruleset(self, name: str) -> Ruleset:
        """Return the ruleset with this name or in this file."""

    def creatures(self) -> Sequence[Sheet]:
        """Return the sheets of all creatures and characters in the library."""

    def model(self, name: str) -> Template | None:
        """Return the library's template with exactly this name, in any language."""

    def described(self, line: str, setup: Setup) -> Template:
        """Return the combatant in a line such as `Orc, 60 hits, AT 9(15), scimitar 55`, or refuse."""

    def reinforcements(self, encounter: str, setup: Setup) -> Sequence[Template]:
        """Return those of a saved encounter who are no player characters."""

    def faults(self) -> Sequence[str]:
        """Return a message for each file or entry that could not be read into the library."""
