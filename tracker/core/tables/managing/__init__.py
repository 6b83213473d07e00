"""Listing, editing, checking and exporting a group's tables."""
