"""This module has moved."""

from tracker.core.rules.attacks import diverted, picked_partner

__all__ = ["diverted", "picked_partner"]
