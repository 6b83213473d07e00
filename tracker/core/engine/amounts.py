"""This module has moved."""

from tracker.core.engine.wounds import roll_shorthand
from tracker.core.rules.wound_dice import asking_for

__all__ = ["asking_for", "roll_shorthand"]
