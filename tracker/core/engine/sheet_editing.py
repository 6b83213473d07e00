"""This module has moved."""

from tracker.core.engine.sheets import (
    aliases,
    edit,
    on_known_side,
    with_command_values,
    with_item,
)
from tracker.core.fight.sides import FOES, PARTY, known_side

__all__ = [
    "FOES",
    "PARTY",
    "aliases",
    "edit",
    "known_side",
    "on_known_side",
    "with_command_values",
    "with_item",
]
