"""The campaign's journal: all that has happened to the party, from fight to fight."""
