"""The table's display."""
