"""The dialogs that make and change a combatant's sheet."""
