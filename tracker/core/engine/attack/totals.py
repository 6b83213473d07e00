"""This module has moved."""

from tracker.core.engine.attack.sequence import current_db, next_ob

__all__ = ["current_db", "next_ob"]
