"""The course of a round: declarations, conflicts, turns, flight and upkeep."""
