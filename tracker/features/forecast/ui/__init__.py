"""The forecast on the screen."""
