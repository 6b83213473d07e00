"""This module has moved."""

from tracker.core.engine.sheets import (
    aliases,
    edit,
    edit_spell,
    edit_weapon,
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
    "edit_spell",
    "edit_weapon",
    "known_side",
    "on_known_side",
    "with_command_values",
    "with_item",
]
