"""The user's data folder: the party, creatures, encounters, rulesets and settings."""
