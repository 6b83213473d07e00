"""This module has moved."""

from tracker.core.library.entry_edits import EntryEditing, carrying

__all__ = ["EntryEditing", "carrying"]
