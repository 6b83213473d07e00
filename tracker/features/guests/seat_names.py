"""This module has moved."""

from tracker.core.session.seating import WholeName, names_in, seat_of

__all__ = ["WholeName", "names_in", "seat_of"]
