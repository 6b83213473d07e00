"""This module has moved."""

from tracker.core.rules.movement import FULL_MANOEUVRE, cheapest_pace, pace_penalty, reach, walk_penalty

__all__ = ["FULL_MANOEUVRE", "cheapest_pace", "pace_penalty", "reach", "walk_penalty"]
