"""Resolving a command step by step: asking for each die, showing the work, and letting the GM overrule it."""
