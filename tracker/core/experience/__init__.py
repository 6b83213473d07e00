"""Who has the credit for what in a fight's log, and the experience that this earns."""
