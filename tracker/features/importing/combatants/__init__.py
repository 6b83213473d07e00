"""Importing a party or creatures from a spreadsheet, from JSON, or from lines of text."""
