"""The screens for preparing: the party and the creatures, the encounter builder and the tables."""
