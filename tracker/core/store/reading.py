"""This module has moved."""

from tracker.core.store.reader import (
    LARGEST_SAVE,
    Contents,
    Damaged,
    damaged_record,
    read_more,
    read_save,
    whole_length,
)

__all__ = ["LARGEST_SAVE", "Contents", "Damaged", "damaged_record", "read_more", "read_save", "whole_length"]
