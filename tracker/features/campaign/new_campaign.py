"""This module has moved."""

from tracker.features.campaign.campaigns import begin_campaign

__all__ = ["begin_campaign"]
