"""What the cards, the declarations, the status line and the command bar show, as plain data."""
