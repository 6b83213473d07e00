"""This module has moved."""

from tracker.core.fight.targeting import Purpose, declared_purpose, possible_targets

__all__ = ["Purpose", "declared_purpose", "possible_targets"]
