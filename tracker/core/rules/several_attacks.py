"""This module has moved."""

from tracker.core.rules.attacks import highest_severity, may_open, share_of, table_cap

__all__ = ["highest_severity", "may_open", "share_of", "table_cap"]
