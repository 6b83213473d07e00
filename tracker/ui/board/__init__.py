"""The board of a live fight, and the GM's screen around it."""
