"""This module has moved."""

from tracker.core.rules.attacks import can_soften, softened

__all__ = ["can_soften", "softened"]
