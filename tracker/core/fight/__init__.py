"""What a fight is: sheets, state, events, changes, history, and what each seat may see."""
