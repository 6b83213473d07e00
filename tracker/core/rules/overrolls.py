"""This module has moved."""

from tracker.core.rules.attacks import totals_to_read

__all__ = ["totals_to_read"]
