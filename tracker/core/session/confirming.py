"""This module has moved."""

from tracker.core.session.confirmations import (
    as_correction,
    command_to_edit,
    continued_slide,
    forced,
    is_late_change,
    news_in,
)

__all__ = ["as_correction", "command_to_edit", "continued_slide", "forced", "is_late_change", "news_in"]
