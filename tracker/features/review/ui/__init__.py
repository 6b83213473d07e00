"""The replay and the statistics on the screen."""
