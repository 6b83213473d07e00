"""Overroll, a terminal combat tracker for Rolemaster."""
