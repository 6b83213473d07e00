"""This module has moved."""

from tracker.core.engine.attack.sequence import as_declared, declared_options

__all__ = ["as_declared", "declared_options"]
