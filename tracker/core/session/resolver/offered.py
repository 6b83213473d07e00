"""This module has moved."""

from tracker.core.session.resolver.offers import forbidden_offer, may_roll, needs_resolver, offers_for

__all__ = ["forbidden_offer", "may_roll", "needs_resolver", "offers_for"]
