"""What the board's panes show, as plain data."""
