"""Playing a fight many times in memory, with the real engine and everyone's tactics."""
