"""This module has moved."""

from tracker.core.library.encounter_files import translated_example

__all__ = ["translated_example"]
