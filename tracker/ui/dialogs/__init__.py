"""The dialogs that build commands for a fight."""
