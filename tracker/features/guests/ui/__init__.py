"""The guests' screens, and what the GM's screen shows of them."""
