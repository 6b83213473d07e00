"""This module has moved."""

from tracker.features.guests.spectator import Blow

__all__ = ["Blow"]
