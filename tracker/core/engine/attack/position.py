"""This module has moved."""

from tracker.core.engine.attack.setup import in_position, out_of_range, remembered_position

__all__ = ["in_position", "out_of_range", "remembered_position"]
