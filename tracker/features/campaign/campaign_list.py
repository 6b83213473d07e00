"""This module has moved."""

from tracker.features.campaign.campaigns import summarise_campaigns

__all__ = ["summarise_campaigns"]
