"""What can be worked out from a fight: odds, statistics and tallies."""
