"""What Overroll does beside playing one fight. No feature imports another."""
