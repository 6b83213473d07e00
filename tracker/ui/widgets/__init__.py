"""The widgets of the game, and the few that all screens share."""
