"""This module has moved."""

from tracker.core.fight.names import copy_names, fresh_id, singular, singulars, unnumbered

__all__ = ["copy_names", "fresh_id", "singular", "singulars", "unnumbered"]
