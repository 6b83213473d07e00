"""The party and the creatures, and the files that hold them."""
