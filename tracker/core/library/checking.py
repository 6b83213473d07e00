"""This module has moved."""

from tracker.core.library.file_checks import check_all

__all__ = ["check_all"]
