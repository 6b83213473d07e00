"""This module has moved."""

from tracker.core.fight.names import find, find_all, matches, name_length

__all__ = ["find", "find_all", "matches", "name_length"]
