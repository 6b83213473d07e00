"""Bringing a group's own tables, characters and creatures into the library."""
