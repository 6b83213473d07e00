"""Listing and editing a group's tables, and confirming their criticals."""
