"""This module has moved."""

from tracker.core.library.suggestions import Suggestions

__all__ = ["Suggestions"]
