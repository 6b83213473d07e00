"""The board's panes: the cards, the order, the morale and the log."""
