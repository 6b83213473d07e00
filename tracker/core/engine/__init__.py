"""Deciding what a command does. Only this package rolls dice, reads tables and applies rules."""
