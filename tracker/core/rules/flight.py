"""This module has moved."""

from tracker.core.rules.movement import Flight, flight

__all__ = ["Flight", "flight"]
