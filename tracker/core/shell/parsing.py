"""This module has moved."""

from tracker.core.shell.arguments import MESSAGES

__all__ = ["MESSAGES"]
