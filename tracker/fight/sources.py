"""What deciding needs from outside the fight. `store` provides it from files."""

from collections.abc import Sequence
from typing import Protocol

from tracker.fight.sheet import Sheet
from tracker.fight.state import Setup
from tracker.rules.ruleset import Ruleset
from tracker.tables.shelf import Shelf


class Sources(Protocol):
    def tables(self, setup: Setup) -> Shelf:
        """The fight's tables."""

    def learned(self, setup: Setup) -> Shelf:
        """What was typed from the printed book in earlier attacks."""

    def folder(self, path: str) -> str:
        """A folder of tables as a save remembers it; refused if there is none."""

    def ruleset(self, name: str) -> Ruleset:
        """A ruleset by its name or its file."""

    def creatures(self) -> Sequence[Sheet]:
        """The library."""
