"""The resolver on the screen: it asks for each die and lookup, shows its work, and applies the result."""

from tracker.ui.resolver.modal import prepare_resolver, resolve, show_resolver

__all__ = ["prepare_resolver", "resolve", "show_resolver"]
