"""How a fight is likely to end, found by playing it many times with the real engine."""
