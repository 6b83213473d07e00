"""A fight as a document, or as data for scripts."""
