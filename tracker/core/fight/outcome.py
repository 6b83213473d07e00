"""This module has moved."""

from tracker.core.fight.sides import fighting_sides, is_decided, is_party_beaten, party_side, party_sides

__all__ = ["fighting_sides", "is_decided", "is_party_beaten", "party_side", "party_sides"]
