"""This module has moved."""

from tracker.core.fight.topics import (
    MARKS,
    Mark,
    Topic,
    begins_round,
    involved,
    is_about,
    is_overruled,
    mark_of,
)

__all__ = ["MARKS", "Mark", "Topic", "begins_round", "involved", "is_about", "is_overruled", "mark_of"]
