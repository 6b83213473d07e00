"""Puts records, sums and states into words, in the reader's language."""
