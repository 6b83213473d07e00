"""A fight or a tally as a document, or as data for scripts."""
