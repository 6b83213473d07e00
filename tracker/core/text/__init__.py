"""Records and sums in words."""
