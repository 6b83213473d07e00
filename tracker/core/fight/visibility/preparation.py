"""This module has moved."""

from tracker.core.fight.visibility.log import Preparation

__all__ = ["Preparation"]
