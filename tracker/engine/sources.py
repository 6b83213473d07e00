"""What deciding needs from outside the fight. `store` provides it from files."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from tracker.fight.sheet import Sheet
from tracker.fight.state import Setup
from tracker.rules.ruleset import Ruleset
from tracker.rules.wounds import UNHURT, Wound
from tracker.tables.table_set import TableSet


class Template(NamedTuple):
    """A sheet to copy, and what a member of the party brings along from earlier fights."""

    sheet: Sheet
    wounds: Wound = UNHURT
    power_spent: int = 0


class Sources(Protocol):
    def tables(self, setup: Setup) -> TableSet:
        """The fight's tables."""

    def learned(self) -> TableSet:
        """What was typed from the printed book in earlier attacks."""

    def folder(self, path: str) -> str:
        """A folder of tables as a save remembers it; refused if there is none."""

    def ruleset(self, name: str) -> Ruleset:
        """A ruleset by its name or its file."""

    def creatures(self) -> Sequence[Sheet]:
        """The library."""

    def model(self, name: str) -> Template | None:
        """The one in the library with this whole name, in any language."""

    def faults(self) -> Sequence[str]:
        """What is left out of the library, and why."""
