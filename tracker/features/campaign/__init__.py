"""The party from fight to fight: booking, resting, healing, the journal and the chronicle."""
