"""This module has moved."""

from tracker.core.rules.wounds import parse_any_shorthand, parse_typed_wound

__all__ = ["parse_any_shorthand", "parse_typed_wound"]
