"""Undoing, voiding and editing earlier records."""
