"""Attack and critical tables: what they are, the built-in set, and a group's own."""
