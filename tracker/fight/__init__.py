"""A fight: its state, the commands, and the records that lead from one state to the next."""
