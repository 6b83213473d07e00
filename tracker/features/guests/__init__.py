"""The players' seats and the table's display, and serving them over SSH."""
