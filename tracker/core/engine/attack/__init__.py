"""Resolving an attack, from its OB and DB to its wound."""
