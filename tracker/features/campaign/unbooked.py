"""This module has moved."""

from tracker.features.campaign.booking import unbooked_fight

__all__ = ["unbooked_fight"]
