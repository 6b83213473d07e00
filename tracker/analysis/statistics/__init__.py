"""What a fight's log adds up to: hits, credit, dice and progress."""
