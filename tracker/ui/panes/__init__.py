"""The panes of a fight. They draw its state, and own only their cursor and scroll position."""
