"""Overroll's own tables, which are generated from a few figures."""
