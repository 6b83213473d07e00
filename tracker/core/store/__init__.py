"""The save file: its schema, reading it, appending to it and repairing it."""
