"""This module has moved."""

from tracker.core.fight.sides import similar_side_warnings

__all__ = ["similar_side_warnings"]
