"""This module has moved."""

from tracker.core.fight.upkeep import after_upkeep, aged_by_upkeep

__all__ = ["after_upkeep", "aged_by_upkeep"]
