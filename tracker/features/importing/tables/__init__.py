"""Bringing a group's own table files into the library."""
