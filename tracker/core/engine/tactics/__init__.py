"""Declaring for the combatants that the tracker plays, and carrying their declarations out."""
