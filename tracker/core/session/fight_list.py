"""This module has moved."""

from tracker.core.library.saved_fights import FightList, outcome

__all__ = ["FightList", "outcome"]
